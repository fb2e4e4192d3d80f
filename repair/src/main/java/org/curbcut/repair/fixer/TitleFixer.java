package org.curbcut.repair.fixer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.repair.source.Edit;

/** Titles a page after its main heading. */
final class TitleFixer implements Fixer {

  @Override
  public String name() {
    return "title";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    List<Fault> faults =
        marked.spots(fault -> fault.criterion().equals("2.4.2")).stream()
            .flatMap(spot -> spot.faults().stream())
            .toList();
    JsonNode page =
        marked.askPage(
            "titleFacts",
            marked.spots(HeadingFixer.CHECKS).stream()
                .map(spot -> spot.subject().selector())
                .toList());
    String heading = page.path("heading").asText();
    if (faults.isEmpty() || heading.isEmpty()) {
      return List.of();
    }
    Optional<PageElement> title = marked.subject(page.path("title").asText());
    return List.of(
        new Proposal(
            title.or(() -> marked.subject("html")).orElseThrow(),
            "title",
            page.path("old").textValue(),
            heading,
            "It is the page's main heading.",
            page.path("top").asBoolean() ? 0.9 : 0.6,
            List.of(
                title
                    .<Edit>map(own -> new Edit.Text(own.mark(), heading))
                    .orElseGet(() -> new Edit.Addition(true, "title", Map.of(), heading))),
            faults,
            List.of()));
  }
}
