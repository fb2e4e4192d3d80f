package org.curbcut.core.secret;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The values of one page that may be tokens. A value is a token by its name, or by its place and
 * its shape, since no list of names is whole.
 */
final class Candidates {
  private static final int MAX_JOINED = 50;
  private static final int MIN_FIELD = 16;
  private static final int MIN_DATA = 20;

  /** A longer value in a script is more likely a picture or a program. */
  private static final int MAX_DATA = 256;

  /** Where a value stands, from the likeliest place for a token to the least. */
  enum Place {
    /** A hidden field or a meta tag. */
    FIELD,
    /** An address's query. */
    QUERY,
    /** Another attribute, an inline script or JSON. */
    DATA,
    /** A script or style sheet in a file of its own, or text. */
    CODE
  }

  private record Candidate(String name, String value, Place place) {}

  private final boolean live;
  private final Set<Candidate> candidates = new LinkedHashSet<>();
  private final Set<String> signatures = new LinkedHashSet<>();
  private final Set<String> identifiers = new HashSet<>();
  private final Set<String> inIdentifiers = new HashSet<>();
  private final Set<String> inPaths = new HashSet<>();

  Candidates(boolean live) {
    this.live = live;
  }

  /** Notes the value of an attribute such as {@code id} or {@code class}. */
  void noteIdentifiers(String value) {
    identifiers.addAll(List.of(value.split(" ", -1)));
    TokenShapes.runs(value).forEach(inIdentifiers::add);
  }

  void notePath(String path) {
    TokenShapes.runs(path).forEach(inPaths::add);
  }

  /** Notes the last part of a JSON Web Token. */
  void noteSignature(String signature) {
    signatures.add(signature);
  }

  void note(String name, String value, Place place) {
    if (TokenShapes.isPossible(value)) {
      candidates.add(new Candidate(name, value, place));
    } else if (place != Place.CODE && !value.contains("eyJ") && TokenNames.isSecret(name)) {
      // Such as a token after the word Bearer, or one that ends in a backslash.
      TokenShapes.runs(value)
          .filter(run -> run.length() >= MIN_FIELD && TokenShapes.isPossible(run))
          .forEach(run -> candidates.add(new Candidate(name, run, Place.CODE)));
    }
  }

  /** In the order in which they were met. */
  List<String> tokens() {
    List<String> found = new ArrayList<>(signatures);
    found.removeIf(signature -> !TokenShapes.isPossible(signature));
    List<Candidate> tokens = candidates.stream().filter(this::isToken).toList();
    tokens.forEach(token -> found.add(token.value()));
    // A script that joins a field's token from parts would make it again in the replay.
    String inFields =
        tokens.stream()
            .filter(token -> token.place() == Place.FIELD && token.value().length() <= MAX_DATA)
            .map(Candidate::value)
            .limit(MAX_JOINED)
            .collect(joining(" "));
    candidates.stream()
        .map(Candidate::value)
        .filter(part -> live && inFields.contains(part) && TokenShapes.isRandom(part))
        .forEach(found::add);
    return found;
  }

  /** Only those whose names leave no doubt. */
  List<String> tokensOfSession() {
    return candidates.stream()
        .filter(candidate -> TokenNames.isOfSession(candidate.name()) && isToken(candidate))
        .map(Candidate::value)
        .toList();
  }

  private boolean isToken(Candidate candidate) {
    String value = candidate.value();
    Place place = candidate.place();
    boolean random = TokenShapes.isRandom(value);
    if (TokenNames.isSecret(candidate.name())) {
      return random
          ? place != Place.CODE || value.length() >= 10
          : place != Place.CODE
              && !identifiers.contains(value)
              && !TokenShapes.isPath(value)
              && !mayBeInOtherFiles(candidate)
              && (TokenShapes.DIGIT_OR_LONG_RUN.matcher(value).find()
                  || (place == Place.FIELD && value.length() >= 12)
                  || (TokenNames.isOfSession(candidate.name())
                      && TokenShapes.MIXED_CASE.matcher(value).matches()
                      && !TokenNames.isSecret(value)));
    }
    String run = TokenShapes.longestRun(value);
    if (!random || TokenShapes.isPath(value) || inIdentifiers.contains(run)) {
      return false;
    }
    if ((place == Place.FIELD || place == Place.QUERY)
        && TokenNames.isSignature(candidate.name())) {
      return value.length() >= 10;
    }
    return switch (place) {
      case FIELD ->
          (value.length() >= MIN_FIELD || TokenShapes.SHORT_NONCE.matcher(value).matches())
              && (!TokenNames.isPublic(candidate.name()) || isFormHash(candidate))
              && !(TokenShapes.isRecordId(value) && inPaths.contains(run));
      case QUERY, DATA ->
          live
              && value.length() >= MIN_DATA
              && value.length() <= MAX_DATA
              && !TokenNames.isPublic(candidate.name())
              && !TokenShapes.isRecordId(value)
              && !TokenShapes.isEncodedText(value)
              && !inPaths.contains(run);
      case CODE -> false;
    };
  }

  /**
   * Such as {@code data-token="blue-500"}, which a saved page's style sheet would still ask for.
   */
  private boolean mayBeInOtherFiles(Candidate named) {
    return !live
        && named.place() == Place.DATA
        && named.value().matches("[a-z][a-z\\d]*+[-_.][a-z\\d_.-]++")
        && !named.name().matches("(?is).*(csrf|xsrf|nonce).*");
  }

  /** A hash or a check that a form sends back proves who was given the form. */
  private static boolean isFormHash(Candidate field) {
    return field
        .name()
        .matches("(?i)_*(form|post|sec\\w*|user)?_?(h|hash|v|verify|verification|checksum)");
  }
}
