package org.curbcut.repair.fixer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.curbcut.core.run.Fixing;

/** Tells decorative, functional and informative images apart, and writes their alternatives. */
final class ImageFixer implements Fixer {
  static final String CHECKS =
      "image-(alt|unnamed|placeholder|control)|(input-image|area|role-img|svg-img)-alt";
  private static final int MAX_LENGTH = 400;

  private final Author author;

  ImageFixer(Author author) {
    this.author = author;
  }

  @Override
  public String name() {
    return "images";
  }

  @Override
  public List<Proposal> propose(Draft draft) {
    Map<String, List<Fault>> unnamed = new HashMap<>();
    draft
        .spots(NameFixer::isUnnamed)
        .forEach(control -> unnamed.put(control.subject().selector(), control.faults()));
    List<Proposal> proposals = new ArrayList<>();
    for (Draft.Spot spot : draft.spots(CHECKS)) {
      Subject image = spot.subject();
      JsonNode facts = draft.ask("imageFacts", image);
      boolean functional = facts.path("functional").asBoolean();
      List<Fault> targets = new ArrayList<>(spot.faults());
      if (functional) {
        targets.addAll(unnamed.getOrDefault(facts.path("control").asText(), List.of()));
      }
      List<Integer> sources =
          draft.subject(facts.path("holder").asText()).map(Subject::mark).stream().toList();
      for (Wording wording : wordings(draft, image, facts)) {
        proposals.add(
            proposal(new Draft.Spot(image, targets), wording, functional)
                .relyingOn(wording.text().isEmpty() ? List.of() : sources));
      }
    }
    return proposals;
  }

  /**
   * The best first. What the page itself says stands by, in case a model's text fails the proof.
   */
  private List<Wording> wordings(Draft draft, Subject image, JsonNode facts) {
    Optional<Wording> plain =
        facts.path("functional").asBoolean() ? Optional.empty() : decoration(facts);
    if (plain.isPresent()) {
      return List.of(plain.get());
    }
    Wording written = written(draft, image, facts).orElse(null);
    return written == null
        ? offline(facts).stream().toList()
        : Stream.concat(
                Stream.of(written),
                offline(facts)
                    .filter(
                        spare ->
                            spare.confidence() > Proposal.GUESS
                                && !spare.text().equals(written.text()))
                    .map(
                        spare ->
                            new Wording(
                                spare.text(),
                                Math.min(
                                    spare.confidence(),
                                    Math.max(written.confidence(), Fixing.SURE)),
                                spare.reason()))
                    .stream())
            .toList();
  }

  private static Proposal proposal(Draft.Spot spot, Wording wording, boolean functional) {
    boolean empty = wording.text().isEmpty();
    String reason =
        (empty ? "Decorative. " : functional ? "Functional. " : "Informative. ") + wording.reason();
    return spot.subject().tag().matches("img|input|area")
        ? Proposal.setting(spot, "alt", wording.text(), wording.confidence(), reason)
        : Proposal.setting(
            spot,
            empty ? "aria-hidden" : "aria-label",
            empty ? "true" : wording.text(),
            wording.confidence(),
            reason);
  }

  private static Optional<Wording> decoration(JsonNode facts) {
    return Optional.ofNullable(
        switch (facts.path("shape").asText()) {
          case "clear" -> new Wording("", 0.95, "It paints nothing.");
          case "line" -> new Wording("", 0.9, "It is a thin line.");
          case "edge" ->
              new Wording(
                  "", 0.7, "It is a narrow strip, with no figure or the same as its background.");
          case "icon" ->
              new Wording("", 0.7, "It is an icon beside the text of its link or button.");
          default -> null;
        });
  }

  private Optional<Wording> written(Draft draft, Subject image, JsonNode facts) {
    if (!author.isPresent() || !facts.path("loaded").asBoolean()) {
      return Optional.empty();
    }
    boolean functional = facts.path("functional").asBoolean();
    Map<String, String> told =
        new HashMap<>(
            Map.of(
                "language",
                draft.language(),
                "only_content_of_a_control",
                String.valueOf(functional)));
    Stream.of("file", "size", "caption", "heading", "context", "control_text", "address")
        .forEach(name -> told.put(name, facts.path(name).asText()));
    told.values().removeIf(String::isEmpty);
    return draft
        .picture(image)
        .flatMap(picture -> author.ask("alternative", told, List.of(picture)))
        .flatMap(
            answer -> {
              boolean decorative = answer.path("role").asText().equals("decorative");
              String text = decorative ? "" : Author.text(answer);
              // A control must have a name, and only decoration may have none.
              boolean usable =
                  text.isEmpty() ? decorative && !functional : text.length() <= MAX_LENGTH;
              return usable
                  ? Optional.of(
                      new Wording(
                          text,
                          Author.confidence(answer),
                          "A model looked at the picture and its context."))
                  : Optional.empty();
            });
  }

  private static Optional<Wording> offline(JsonNode facts) {
    return (facts.path("functional").asBoolean()
            ? Wording.ofDestination(facts.path("destination"))
            : Optional.<Wording>empty())
        .or(() -> Wording.of(facts.path("caption"), 0.7, "It is the figure's caption."))
        .or(() -> Wording.ofFile(facts.path("file").asText()))
        .or(
            () ->
                Wording.of(
                    facts.path("control_text"),
                    Proposal.GUESS,
                    "A guess from the text of its link."));
  }
}
