package org.curbcut.probes.tool;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.browser.Tab;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.page.Snapshot;
import org.curbcut.probes.rule.Destinations;

/** The tool that shows where a link leads. It follows links only, and only to saved pages. */
final class LinkPreview {
  private LinkPreview() {}

  static Observation of(Tab tab, ToolArguments arguments) {
    Element link = arguments.matches(tab, 1).get(0);
    String url = tab.callAt(link.selector(), ReadingTools.SCRIPT, "destination").textValue();
    if (url == null) {
      throw new ToolRefusal(link.selector() + " is not a link with an address.");
    }
    Optional<Snapshot> target = tab.linked(url);
    if (target.isEmpty()) {
      String message = "The link does not lead to a saved page of this site.";
      return Observation.of(message, List.of(Notes.of(link, "link", message, Map.of())))
          .withGap("The link's target was not seen.");
    }
    try (Tab other = tab.beside(target.get(), url)) {
      Map<String, Object> facts = Destinations.gist(other, url, 1500);
      return new Observation(
          "The title, first headings, first text and first screen of the page that the link leads"
              + " to.",
          List.of(Notes.of(link, "link", "Leads to this page.", facts)),
          null,
          List.of(),
          List.of(other.camera().store(other.camera().png())),
          null);
    }
  }
}
