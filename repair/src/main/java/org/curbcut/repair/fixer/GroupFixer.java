package org.curbcut.repair.fixer;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.curbcut.repair.source.Edit;

/** Ties choices to their question, and a table's cells to its first row. */
final class GroupFixer implements Fixer {
  private static final Pattern QUESTION = Pattern.compile("follow \"([^…]+)\", and ");

  @Override
  public String name() {
    return "groups";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    List<Proposal> proposals = new ArrayList<>();
    for (MarkedPage.Spot spot : marked.spots("choice-group")) {
      PageElement group = spot.subject();
      String question =
          QUESTION
              .matcher(spot.faults().get(0).item().message())
              .results()
              .map(quoted -> quoted.group(1))
              .findFirst()
              .orElse("");
      if (!question.isEmpty()
          && group.tag().matches("div|span|p|nobr|fieldset")
          && group.attribute("role").isEmpty()) {
        proposals.add(
            Proposal.setting(
                    spot,
                    "aria-label",
                    question,
                    0.7,
                    "It is the text before the choices, which now form a group.")
                .and(group.setting("role", "group")));
      }
    }
    for (MarkedPage.Spot spot : marked.spots("table-headers")) {
      List<Edit> edits =
          marked
              .ask("titleCells", spot.subject())
              .valueStream()
              .flatMap(
                  cell ->
                      marked
                          .subject(cell.path("selector").asText())
                          .map(found -> found.setting("role", cell.path("role").asText()))
                          .stream())
              .toList();
      if (!edits.isEmpty()) {
        boolean plain = marked.ask("isPlainGrid", spot.subject()).asBoolean();
        proposals.add(
            new Proposal(
                spot.subject(),
                "role of its title cells",
                null,
                "columnheader",
                plain
                    ? "The first row holds the columns' titles."
                    : "The table has merged cells or titles in several rows, so the first row may"
                        + " not be all of its headers.",
                plain ? 0.7 : Proposal.GUESS,
                edits,
                spot.faults(),
                List.of()));
      }
    }
    return proposals;
  }
}
