package org.curbcut.core.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.core.page.Addresses;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;

/**
 * Finds a session's tokens in the files of one page. A value is a token by its name, or by its
 * place and its shape, since no list of names is whole.
 */
public final class PageTokens {
  private static final int MAX_NESTING = 2;
  private static final int NAME_REACH = 80;
  private static final int MAX_JOINED = 50;
  private static final int MIN_FIELD = 16;
  private static final int MIN_DATA = 20;

  /** A longer value in a script is more likely a picture or a program. */
  private static final int MAX_DATA = 256;

  private static final String VALUE = "(" + TokenShapes.CHARACTERS + ")";
  private static final Pattern QUOTED =
      Pattern.compile("[\"'`]((?i:bearer|token) )?" + VALUE + "(?=[\"'`](?!:))");
  private static final Pattern NAME_BEFORE =
      Pattern.compile("(?<![\\w$-])([\\w$-]++)[\"'`\\]]*+\\s*+([:=,(])[\\s\\[]*+\\z");
  private static final Pattern PARAMETER = Pattern.compile("[?&;#]([\\w.\\[\\]-]{1,60}+)=" + VALUE);
  private static final Pattern IN_PATH =
      Pattern.compile(
          "/(?:\\(S\\(|(?:\\w{0,12}token|(?:form_)?key|sid|session|csrf|nonce|invite|(?:password.)?reset(?:/\\w{1,8})?)/)([\\w-]{16,}+)(?!\\.)");
  private static final Pattern FIELD_TAG = Pattern.compile("(?i)<(?:input|meta)\\s");
  private static final Pattern DIGIT_OR_LONG_RUN = Pattern.compile("\\d|[a-z]{20}|[A-Z]{20}");

  /** As WordPress makes them. */
  private static final Pattern SHORT_NONCE = Pattern.compile("[\\da-f]{10}");

  /** A short token may have no digit, and happen to look like a word or two. */
  private static final Pattern MIXED_CASE = Pattern.compile("(?=.+[A-Z])(?=.*[a-z])[a-zA-Z]{8,20}");

  /** Joomla's token is the name of a hidden field, whose value is 1. */
  private static final Pattern TOKEN_AS_NAME = Pattern.compile("[\\da-f]{32,64}");

  /** Where a value stands, from the likeliest place for a token to the least. */
  private enum Place {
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

  private PageTokens(boolean live) {
    this.live = live;
  }

  /** For a recording, in which a value is replaced in every file alike, so that doubt is cheap. */
  public static PageTokens ofLivePage() {
    return new PageTokens(true);
  }

  /** For a page whose files are changed one by one. Outside its fields, a token needs a name. */
  static PageTokens ofSavedPage() {
    return new PageTokens(false);
  }

  /** Whether files of this media type can hold a token as text. */
  public static boolean isText(String type) {
    return !type.matches("(?s)(audio|video|font)/.*|image/(?!svg).*|application/(wasm|.*font).*");
  }

  /** Reads a file of this media type, which may be empty. */
  public PageTokens read(String type, byte[] content) {
    if (!isText(type)) {
      return this;
    }
    String text = new String(content, ISO_8859_1);
    String start = text.stripLeading();
    if (type.contains("script") || type.contains("css")) {
      readData(text, Place.CODE, 0);
    } else if (start.startsWith("{") || start.startsWith("[") || type.contains("json")) {
      readData(text, Place.DATA, 0);
    } else if (type.contains("html") || start.startsWith("<")) {
      readMarkup(text, 0);
    } else {
      note("", text.strip(), Place.DATA);
      readData("&" + text, Place.CODE, 0);
    }
    return this;
  }

  /** Reads an address that a page asked for or was sent to. */
  public PageTokens readAddress(String url) {
    TokenShapes.runs(Addresses.withoutQuery(url).split(";", 2)[0]).forEach(inPaths::add);
    readAddresses(url, Place.QUERY);
    return this;
  }

  /** Reads a header of a response. */
  public PageTokens readHeader(String name, String value) {
    note(name, value, TokenNames.isSecret(name) ? Place.FIELD : Place.CODE);
    readAddresses(value, Place.QUERY);
    return this;
  }

  private void readMarkup(String markup, int nesting) {
    Jsoup.parse(markup)
        .traverse(
            (node, depth) -> {
              if (node instanceof Element element) {
                readElement(element, nesting);
              } else if (node instanceof DataNode data) {
                readData(
                    data.getWholeData(),
                    data.parentNameIs("style") ? Place.CODE : Place.DATA,
                    nesting);
              } else if (node instanceof Comment comment) {
                readData(comment.getData(), Place.CODE, nesting);
              }
            });
  }

  private void readElement(Element element, int nesting) {
    String label = element.hasAttr("name") ? element.attr("name") : element.id();
    if (TokenNames.isSecret(element.id())) {
      label = element.id();
    }
    if (element.attr("type").equalsIgnoreCase("hidden") && TOKEN_AS_NAME.matcher(label).matches()) {
      note("token", label, Place.FIELD);
    }
    for (Attribute attribute : element.attributes()) {
      String name = attribute.getKey();
      String value = attribute.getValue();
      switch (name) {
        case "id", "class", "name", "for" -> {
          identifiers.addAll(List.of(value.split(" ", -1)));
          TokenShapes.runs(value).forEach(inIdentifiers::add);
        }
        case "href", "src", "srcset", "action", "poster" -> {
          if (value.startsWith("javascript:")) {
            readData(value, Place.DATA, nesting);
          } else if (!value.startsWith("data:")) {
            readAddress(value);
          }
        }
        case "value", "content" -> {
          boolean hidden =
              element.attr("type").equalsIgnoreCase("hidden")
                  || element.hasAttr("hidden")
                  || element.nameIs("meta");
          note(
              label.isEmpty() ? element.attr("property") : label,
              value,
              hidden ? Place.FIELD : element.nameIs("option") ? Place.CODE : Place.DATA);
          readData(value, Place.DATA, nesting);
        }
        default -> {
          note(
              name,
              value,
              name.startsWith("data-") || name.equals("nonce") ? Place.DATA : Place.CODE);
          readData(value, Place.DATA, nesting);
        }
      }
    }
    String text = element.ownText();
    note(label.isEmpty() ? element.normalName() : label, text, Place.CODE);
    readAddresses(text, Place.CODE);
  }

  /** Reads JSON or a script, with the addresses and the markup in its strings. */
  private void readData(String written, Place place, int nesting) {
    if (written.length() < 10) {
      return;
    }
    String text = Unescaped.plain(written);
    Matcher quoted = QUOTED.matcher(text);
    while (quoted.find()) {
      String value = quoted.group(2);
      if (!DIGIT_OR_LONG_RUN.matcher(value).find()
          && !TokenShapes.isRandom(value)
          && (place == Place.CODE || !MIXED_CASE.matcher(value).matches())) {
        continue;
      }
      String before = text.substring(Math.max(0, quoted.start() - NAME_REACH), quoted.start());
      Matcher named = NAME_BEFORE.matcher(before);
      boolean hasName = named.find();
      String name = hasName ? named.group(1) : "";
      if (quoted.group(1) != null
          || (SHORT_NONCE.matcher(value).matches() && before.contains("once"))) {
        name = "token";
      } else if (hasName && name.matches("val(ue)?|content")) {
        // Such as {"name": "csrf", "value": "…"}, or field.token.value = "…".
        name = before.substring(0, named.start());
      }
      // What follows a name in a list or a call need not be its value.
      boolean loose = hasName && ",(".contains(named.group(2)) && !TokenShapes.isRandom(value);
      note(loose ? "" : name, value, place);
    }
    readAddresses(written, place == Place.CODE ? Place.CODE : Place.QUERY);
    if (nesting < MAX_NESTING && FIELD_TAG.matcher(text).find()) {
      readMarkup(text, nesting + 1);
    }
  }

  /** Finds the tokens in any addresses in a text, and JSON Web Tokens. */
  private void readAddresses(String written, Place place) {
    if (written.length() < 10) {
      return;
    }
    for (Unescaped layer : Unescaped.layers(written)) {
      PARAMETER
          .matcher(layer.text)
          .results()
          // In code, this may be an assignment after a semicolon.
          .filter(found -> place != Place.CODE || TokenShapes.isRandom(found.group(2)))
          .filter(found -> !found.group().startsWith(";") || found.group(1).matches("(?i).*id"))
          .forEach(found -> note(found.group(1), Unescaped.plain(found.group(2)), place));
      IN_PATH
          .matcher(layer.text)
          .results()
          .forEach(found -> note("token", found.group(1), Place.CODE));
      if (layer.text.contains(".eyJ")) {
        // Pages read the other parts, which open nothing without the signature.
        TokenShapes.JWT.matcher(layer.text).results().forEach(jwt -> signatures.add(jwt.group(1)));
      }
    }
  }

  private void note(String name, String value, Place place) {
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
  List<String> found() {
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
  List<String> foundOfSession() {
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
              && (DIGIT_OR_LONG_RUN.matcher(value).find()
                  || (place == Place.FIELD && value.length() >= 12)
                  || (TokenNames.isOfSession(candidate.name())
                      && MIXED_CASE.matcher(value).matches()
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
          (value.length() >= MIN_FIELD || SHORT_NONCE.matcher(value).matches())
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
