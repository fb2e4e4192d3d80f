package org.curbcut.probes.explore;

import java.util.List;
import java.util.Map;
import org.curbcut.browser.Incident;
import org.curbcut.browser.Modal;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.probes.record.Load;
import org.jspecify.annotations.Nullable;

/** Records how a page has arrived. */
public final class Loads {
  private static final Script SCRIPT = Script.of(Loads.class, "explore/shell");

  private Loads() {}

  /** {@code tab} has just loaded. */
  public static Load of(Tab tab) {
    List<Incident> incidents = tab.takeIncidents();
    Map<String, Integer> missing = tab.missingFiles();
    return new Load(
        incidents, missing, unseen(tab, incidents, missing), Modal.open(tab).orElse(null));
  }

  /** {@code tab} has been brought into a state. */
  public static Load ofState(Tab tab) {
    return new Load(List.of(), tab.missingFiles(), null, Modal.open(tab).orElse(null));
  }

  private static @Nullable String unseen(
      Tab tab, List<Incident> incidents, Map<String, Integer> missing) {
    if (incidents.stream().anyMatch(incident -> incident.kind() == Incident.Kind.NAVIGATION)) {
      return "The page redirects as it loads, and where it leads was not inspected.";
    }
    return missing.containsKey("script") && tab.call(SCRIPT, "isBlank").asBoolean()
        ? "The page is blank and some of its scripts did not load, so its content was never seen."
        : tab.unloaded().orElse(null);
  }
}
