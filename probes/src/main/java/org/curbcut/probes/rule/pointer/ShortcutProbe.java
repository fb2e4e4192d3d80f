package org.curbcut.probes.rule.pointer;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.PageRecord;
import org.curbcut.probes.record.input.InputChange;
import org.curbcut.probes.record.input.Shortcuts;
import org.curbcut.probes.record.input.SwitchTrials;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.RecordProbe;

/** 2.1.4: a printable key does nothing across the page, unless the user can stop that. */
final class ShortcutProbe implements RecordProbe {
  private static final String CRITERION = "2.1.4";
  private static final String CHECK = "character-shortcut";
  private static final String SUBJECT = "scripts that answer printable keys";

  @Override
  public String name() {
    return "probe_shortcuts";
  }

  @Override
  public String description() {
    return "Presses every printable key with focus outside any widget. For keys that the page"
        + " answers, works the controls that may turn them off or remap them, and presses again.";
  }

  @Override
  public List<Class<? extends Record>> parts() {
    return List.of(Shortcuts.class);
  }

  @Override
  public Observation decide(PageRecord page) {
    Shortcuts shortcuts = page.part(Shortcuts.class);
    List<Item> items = new ArrayList<>();
    for (Element widget : shortcuts.widgets()) {
      String message = "It listens for keys, which reach it only while focus is on it or in it.";
      items.add(Items.of(PASS, widget, CRITERION, "active-on-focus", message, Map.of()));
    }
    for (Shortcuts.Scope scope : shortcuts.scopes()) {
      Item item = judge(scope);
      items.add(item);
      if (item.kind() == VIOLATION) {
        // Keys pressed in a block reach the page too, and would be reported again.
        break;
      }
    }
    return Items.observe(page.load(), SUBJECT, items);
  }

  private static Item judge(Shortcuts.Scope scope) {
    SwitchTrials switches = scope.switches();
    if (switches == null) {
      return item(PASS, scope, "No printable key does anything here.", List.of());
    }
    List<Shortcuts.Key> left = new ArrayList<>(scope.answered());
    List<SwitchTrials.Trial> worked = new ArrayList<>();
    for (SwitchTrials.Trial trial : switches.trials()) {
      if (left.removeIf(key -> !trial.answered().contains(key.key()))) {
        worked.add(trial);
      }
    }
    if (left.isEmpty()) {
      return switchedOff(scope, worked);
    }
    Shortcuts.Key first =
        left.stream().filter(ShortcutProbe::shows).findFirst().orElse(left.get(0));
    String problem =
        "With focus outside any widget, typing \"%s\" %s. No control was found to turn that off."
            .formatted(first.key(), Phrases.of(first.changes()));
    Optional<String> doubt =
        shows(first)
            ? Phrases.doubt(switches)
            : Optional.of("what the page, which takes the key, does");
    return doubt.isPresent()
        ? item(CANDIDATE, scope, problem + " Unknown: " + doubt.get() + ".", left)
        : item(VIOLATION, scope, problem, left);
  }

  private static boolean shows(Shortcuts.Key key) {
    return key.changes().stream()
        .map(InputChange::aspect)
        .anyMatch(aspect -> !aspect.equals("request") && !aspect.startsWith("@data-"));
  }

  private static Item switchedOff(Shortcuts.Scope scope, List<SwitchTrials.Trial> worked) {
    String message =
        "The page has single-key shortcuts, which %s turns off or remaps."
            .formatted(
                worked.stream()
                    .map(SwitchTrials.Trial::control)
                    .collect(Collectors.joining(" with ")));
    return worked.stream()
        .flatMap(trial -> Phrases.doubt(trial).stream())
        .findFirst()
        .map(
            doubt -> item(CANDIDATE, scope, message + " Unknown: " + doubt + ".", scope.answered()))
        .orElseGet(() -> item(PASS, scope, message, scope.answered()));
  }

  private static Item item(
      Item.Kind kind, Shortcuts.Scope scope, String message, List<Shortcuts.Key> keys) {
    List<String> listed =
        keys.stream()
            .collect(
                Collectors.groupingBy(
                    key -> Phrases.of(key.changes()),
                    LinkedHashMap::new,
                    Collectors.mapping(Shortcuts.Key::key, Collectors.joining(" "))))
            .entrySet()
            .stream()
            .map(effect -> effect.getValue() + ": " + effect.getKey())
            .toList();
    return Items.of(kind, scope.element(), CRITERION, CHECK, message, Map.of("shortcuts", listed));
  }
}
