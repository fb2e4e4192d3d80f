package org.curbcut.repair.fixer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.Json;
import org.curbcut.repair.source.Edit;

/** Adds a skip link and landmarks, to get past the navigation. */
final class BypassFixer implements Fixer {
  private static final JsonNode WORDS = Json.resource(BypassFixer.class, "skip-link.json");
  private static final String LINK = "skip-to-content";
  private static final Edit STYLE =
      Edit.Addition.style(
          (".%1$s { position: absolute; top: 0; left: 0; z-index: 2147483647; padding: 8px;"
                  + " background: #fff; color: #000 !important; } .%1$s:not(:focus) { width: 1px;"
                  + " height: 1px; padding: 0; overflow: hidden; white-space: nowrap; clip-path:"
                  + " inset(50%%); }")
              .formatted(LINK));

  @Override
  public String name() {
    return "bypass";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    return marked.spots(fault -> fault.criterion().equals("2.4.1")).stream()
        .flatMap(spot -> propose(marked, spot).stream())
        .toList();
  }

  private static Optional<Proposal> propose(MarkedPage marked, MarkedPage.Spot spot) {
    JsonNode facts = marked.ask("bypassFacts", spot.subject());
    PageElement content = marked.subject(facts.path("content").asText()).orElse(null);
    if (content == null) {
      return Optional.empty();
    }
    String dangling = facts.path("dangling").asText();
    boolean hasId = facts.path("identified").asBoolean();
    String id =
        hasId
            ? content.attribute("id")
            : dangling.isEmpty() ? marked.askPage("freeId", "main-content").asText() : dangling;
    List<Edit> edits = new ArrayList<>();
    if (!hasId) {
      edits.add(content.setting("id", id));
    }
    if (dangling.isEmpty()) {
      String words = WORDS.path(marked.language()).textValue();
      Map<String, String> attributes = new HashMap<>(Map.of("href", "#" + id, "class", LINK));
      if (words == null) {
        attributes.put("lang", "en");
      }
      edits.add(
          new Edit.Addition(
              false, "a", attributes, requireNonNullElse(words, WORDS.path("en").asText())));
      edits.add(STYLE);
    } else if (hasId) {
      edits.add(spot.subject().setting("href", "#" + id));
    }
    boolean whole = facts.path("whole").asBoolean();
    if (whole) {
      edits.add(content.setting("role", "main"));
    }
    List<String> parts =
        new ArrayList<>(whole ? List.of("skip link", "main") : List.of("skip link"));
    for (Map.Entry<String, JsonNode> landmark : facts.path("landmarks").properties()) {
      marked
          .subject(landmark.getValue().asText())
          .ifPresent(
              block -> {
                edits.add(block.setting("role", landmark.getKey()));
                parts.add(landmark.getKey());
              });
    }
    return Optional.of(
        new Proposal(
            content,
            String.join(", ", parts),
            dangling.isEmpty() ? null : "#" + dangling,
            "#" + id,
            "The content after the navigation starts here.",
            0.8,
            edits,
            spot.faults(),
            List.of()));
  }
}
