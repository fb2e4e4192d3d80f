package org.curbcut.repair.fixer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.curbcut.repair.source.Edit;

/**
 * Marks text that looks like a heading as one, and closes gaps between levels. No tag changes, so
 * no style does.
 */
final class HeadingFixer implements Fixer {

  static final String CHECKS = "visual-heading|p-as-heading";

  @Override
  public String name() {
    return "headings";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    List<Proposal> proposals = new ArrayList<>();
    List<MarkedPage.Spot> spots = marked.spots(CHECKS);
    List<String> all = spots.stream().map(spot -> spot.subject().selector()).toList();
    for (MarkedPage.Spot spot : spots) {
      PageElement text = spot.subject();
      int level = marked.askPage("headingLevel", text.selector(), all).asInt(2);
      List<Edit> edits =
          text.tag().matches("p|div|span|font|b|strong|big|center|u|i|em")
                  && text.attribute("role").isEmpty()
              ? List.of(
                  text.setting("role", "heading"),
                  text.setting("aria-level", String.valueOf(level)))
              : List.of(new Edit.Heading(text.mark(), level));
      proposals.add(
          new Proposal(
              text,
              "role",
              text.attributes().get("role"),
              "heading, level " + level,
              "It looks like a heading. Its level follows from its size beside the headings before"
                  + " it.",
              0.75,
              edits,
              spot.faults(),
              List.of()));
    }
    for (JsonNode gap : marked.askPage("skippedLevels")) {
      marked
          .subject(gap.path("selector").asText())
          .ifPresent(
              heading ->
                  proposals.add(
                      Proposal.setting(
                          new MarkedPage.Spot(heading, List.of()),
                          "aria-level",
                          gap.path("level").asText(),
                          0.7,
                          "The outline skipped a level.")));
    }
    return proposals;
  }
}
