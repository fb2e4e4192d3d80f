package org.curbcut.probes.rule.name;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.curbcut.browser.AxNode;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;

/** Checks what controls and frames expose to assistive technology, at rest and when operated. */
final class NameProbe implements ActingProbe {
  private static final Script SCRIPT = Script.of(NameProbe.class, "rule/name/controls");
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
  public Optional<Observation> glance(Tab resting) {
    List<Listener> listeners = resting.listeners();
    List<Control> controls = controls(resting, listeners);
    Trials trials = new Trials(resting, listeners);
    return controls.stream().anyMatch(trials::acts)
        ? Optional.empty()
        : Optional.of(examine(resting, controls, trials));
  }

  @Override
  public Observation run(Tab tab) {
    List<Listener> listeners = tab.listeners();
    return examine(tab, controls(tab, listeners), new Trials(tab, listeners));
  }

  private static List<Control> controls(Tab tab, List<Listener> listeners) {
    Map<String, String> handlers =
        listeners.stream()
            .filter(listener -> POINTER.matcher(listener.type()).matches())
            .collect(Collectors.toMap(Listener::target, Listener::source, String::concat));
    List<String> keyed =
        listeners.stream()
            .filter(listener -> KEY.matcher(listener.type()).matches())
            .map(Listener::target)
            .distinct()
            .toList();
    return tab.callEverywhere(SCRIPT, "controls", handlers, keyed).stream()
        .map(found -> Json.MAPPER.convertValue(found, Control.class))
        // Focus is tried before any click can change the page.
        .sorted(Comparator.comparing(control -> !control.hidden()))
        .toList();
  }

  private static Observation examine(Tab tab, List<Control> controls, Trials trials) {
    Map<String, AxNode> tree = tab.accessibility(controls.stream().map(Control::selector).toList());
    Map<String, Item> namesakes =
        Namesakes.among(controls, tree, () -> tab.callEverywhere(SCRIPT, "content"));
    List<Item> items = new ArrayList<>();
    for (Control control : controls) {
      AxNode node = tree.get(control.selector());
      if (node != null) {
        Optional.ofNullable(namesakes.get(control.selector()))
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
}
