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

  private final TextWriter writer;

  ImageFixer(TextWriter writer) {
    this.writer = writer;
  }

  @Override
  public String name() {
    return "images";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    Map<String, List<Fault>> unnamed = new HashMap<>();
    marked
        .spots(NameFixer::isUnnamed)
        .forEach(control -> unnamed.put(control.subject().selector(), control.faults()));
    List<Proposal> proposals = new ArrayList<>();
    for (MarkedPage.Spot spot : marked.spots(CHECKS)) {
      PageElement image = spot.subject();
      JsonNode facts = marked.ask("imageFacts", image);
      boolean functional = facts.path("functional").asBoolean();
      List<Fault> targets = new ArrayList<>(spot.faults());
      if (functional) {
        targets.addAll(unnamed.getOrDefault(facts.path("control").asText(), List.of()));
      }
      List<Integer> sources =
          marked.subject(facts.path("holder").asText()).map(PageElement::mark).stream().toList();
      for (ProposedText wording : wordings(marked, image, facts)) {
        proposals.add(
            proposal(new MarkedPage.Spot(image, targets), wording, functional)
                .relyingOn(wording.text().isEmpty() ? List.of() : sources));
      }
    }
    return proposals;
  }

  /**
   * The best first. What the page itself says stands by, in case a model's text fails the proof.
   */
  private List<ProposedText> wordings(MarkedPage marked, PageElement image, JsonNode facts) {
    Optional<ProposedText> plain =
        facts.path("functional").asBoolean() ? Optional.empty() : decoration(facts);
    if (plain.isPresent()) {
      return List.of(plain.get());
    }
    ProposedText written = written(marked, image, facts).orElse(null);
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
                            new ProposedText(
                                spare.text(),
                                Math.min(
                                    spare.confidence(),
                                    Math.max(written.confidence(), Fixing.SURE)),
                                spare.reason()))
                    .stream())
            .toList();
  }

  private static Proposal proposal(MarkedPage.Spot spot, ProposedText wording, boolean functional) {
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

  private static Optional<ProposedText> decoration(JsonNode facts) {
    return Optional.ofNullable(
        switch (facts.path("shape").asText()) {
          case "clear" -> new ProposedText("", 0.95, "It paints nothing.");
          case "line" -> new ProposedText("", 0.9, "It is a thin line.");
          case "edge" ->
              new ProposedText(
                  "", 0.7, "It is a narrow strip, with no figure or the same as its background.");
          case "icon" ->
              new ProposedText("", 0.7, "It is an icon beside the text of its link or button.");
          default -> null;
        });
  }

  private Optional<ProposedText> written(MarkedPage marked, PageElement image, JsonNode facts) {
    if (!writer.isPresent() || !facts.path("loaded").asBoolean()) {
      return Optional.empty();
    }
    boolean functional = facts.path("functional").asBoolean();
    Map<String, String> told =
        new HashMap<>(
            Map.of(
                "language",
                marked.language(),
                "only_content_of_a_control",
                String.valueOf(functional)));
    Stream.of("file", "size", "caption", "heading", "context", "control_text", "address")
        .forEach(name -> told.put(name, facts.path(name).asText()));
    told.values().removeIf(String::isEmpty);
    return marked
        .picture(image)
        .flatMap(picture -> writer.ask("alternative", told, List.of(picture)))
        .flatMap(
            answer -> {
              boolean decorative = answer.path("role").asText().equals("decorative");
              String text = decorative ? "" : TextWriter.text(answer);
              // A control must have a name, and only decoration may have none.
              boolean usable =
                  text.isEmpty() ? decorative && !functional : text.length() <= MAX_LENGTH;
              return usable
                  ? Optional.of(
                      new ProposedText(
                          text,
                          TextWriter.confidence(answer),
                          "A model looked at the picture and its context."))
                  : Optional.empty();
            });
  }

  private static Optional<ProposedText> offline(JsonNode facts) {
    return (facts.path("functional").asBoolean()
            ? ProposedText.ofDestination(facts.path("destination"))
            : Optional.<ProposedText>empty())
        .or(() -> ProposedText.of(facts.path("caption"), 0.7, "It is the figure's caption."))
        .or(() -> ProposedText.ofFile(facts.path("file").asText()))
        .or(
            () ->
                ProposedText.of(
                    facts.path("control_text"),
                    Proposal.GUESS,
                    "A guess from the text of its link."));
  }
}
