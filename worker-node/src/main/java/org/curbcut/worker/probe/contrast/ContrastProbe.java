package org.curbcut.worker.probe.contrast;

import java.util.List;
import java.util.Set;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.worker.browser.Tab;
import org.curbcut.worker.probe.Probe;

/** Measures the contrast of a page's text as it is painted. */
final class ContrastProbe implements Probe {
  @Override
  public String name() {
    return "probe_contrast";
  }

  @Override
  public String description() {
    return "Measures the contrast of all text at rest from painted pixels, and lists the images"
        + " that may hold text with their main colours.";
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Observation run(Tab tab) {
    Survey survey = new Survey(tab);
    List<Item> items = survey.run();
    Observation seen =
        Observation.of("Texts and images measured from screenshots: " + items.size() + ".", items);
    if (survey.missed() > 0) {
      return seen.withGap(
          "Texts and images not measured, being too many or in motion: " + survey.missed() + ".");
    }
    Set<String> missing = tab.missingFiles().keySet();
    return missing.contains("frame") || missing.contains("stylesheet")
        ? seen.withGap(
            "A frame or style sheet did not load, so visitors may see other text or colours.")
        : seen;
  }
}
