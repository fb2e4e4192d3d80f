package org.curbcut.worker.probe.name;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.worker.browser.AxNode;
import org.curbcut.worker.browser.Listener;
import org.curbcut.worker.browser.Script;
import org.curbcut.worker.browser.Tab;
import org.curbcut.worker.probe.Probe;

/** Checks what controls and frames expose to assistive technology, at rest and when operated. */
final class NameProbe implements Probe {
  private static final Script SCRIPT = Script.of(NameProbe.class, "controls.js");
  private static final Pattern POINTER =
      Pattern.compile("(dbl)?click|(mouse|pointer)(down|up)|touch(start|end)");
  private static final Pattern KEY = Pattern.compile("key(down|up|press)");

  @Override
  public String name() {
    return "probe_names";
  }

  @Override
  public String description() {
    return "Reads the role, name and state of every control and frame, finds scripted controls"
        + " without a role, and activates toggles to see whether their state follows.";
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Observation run(Tab tab) {
    List<Listener> listeners = tab.listeners();
    List<Control> controls =
        tab
            .callEverywhere(
                SCRIPT, "controls", targets(listeners, POINTER), targets(listeners, KEY))
            .stream()
            .map(found -> Json.MAPPER.convertValue(found, Control.class))
            // Focus is tried before any click can change the page.
            .sorted(Comparator.comparing(control -> !control.hidden()))
            .toList();
    Map<String, AxNode> tree = tab.accessibility(controls.stream().map(Control::selector).toList());
    Trials trials = new Trials(tab, listeners);
    List<Item> items = new ArrayList<>();
    for (Control control : controls) {
      AxNode node = tree.get(control.selector());
      if (node != null) {
        namesake(control, node, controls, tree)
            .or(() -> check(control, node, trials))
            .ifPresent(items::add);
      }
    }
    if (items.stream().anyMatch(item -> item.kind() != Item.Kind.PASS)) {
      trials.restore();
    }
    Observation seen = Observation.of("Controls and frames examined: " + items.size() + ".", items);
    int missed = trials.skipped() + controls.size() - tree.size();
    if (missed > 0) {
      return seen.withGap(
          "Controls not tried, being too many or gone from the page: " + missed + ".");
    }
    return tab.missingFiles().containsKey("frame")
        ? seen.withGap("A frame did not load, so its controls were not examined.")
        : seen;
  }

  private static Optional<Item> check(Control control, AxNode node, Trials trials) {
    if (control.hidden()) {
      if (control.tabbable() && !control.frame()) {
        return trials.hiddenStop(control);
      }
      return Optional.empty();
    }
    Optional<Item> atRest = new Exposure(control, node).check();
    if (atRest.isEmpty()) {
      return control.scripted() ? Optional.of(trials.scripted(control, node)) : atRest;
    }
    return control.toggle() && atRest.get().kind() != Item.Kind.VIOLATION
        ? trials.toggle(control, node).or(() -> atRest)
        : atRest;
  }

  /** A frame whose name is also that of a frame with another source. */
  private static Optional<Item> namesake(
      Control control, AxNode node, List<Control> controls, Map<String, AxNode> tree) {
    if (!control.frame() || node.name().isEmpty()) {
      return Optional.empty();
    }
    return controls.stream()
        .filter(other -> other.frame() && !other.source().equals(control.source()))
        .filter(
            other -> {
              AxNode theirs = tree.get(other.selector());
              return theirs != null && theirs.name().equalsIgnoreCase(node.name());
            })
        .findFirst()
        .map(
            other ->
                control.item(
                    Item.Kind.CANDIDATE,
                    "frame-name",
                    "Another frame has this name; whether they serve the same purpose needs a"
                        + " look.",
                    Map.of("name", node.name(), "other", other.selector())));
  }

  private static List<String> targets(List<Listener> listeners, Pattern types) {
    return listeners.stream()
        .filter(listener -> types.matcher(listener.type()).matches())
        .map(Listener::target)
        .distinct()
        .toList();
  }
}
