package org.curbcut.probes.rule.pointer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;
import org.curbcut.probes.rule.Items;

/** 2.1.4: a printable key does nothing across the page, unless the user can stop that. */
final class ShortcutProbe implements ActingProbe {
  private static final String CRITERION = "2.1.4";
  private static final String CHECK = "character-shortcut";
  private static final String SUBJECT = "scripts that answer printable keys";
  private static final String TOPIC =
      "short-?cut|hot ?key|key ?(board|bind)|\\bkeys?\\b|\\b(ctrl|alt|modifier)\\b";
  private static final Pattern KEY_EVENT = Pattern.compile("key(down|press|up)");
  private static final int MAX_LISTED = 8;

  /** A key or a sequence that the page answers; {@code seen} unless it was only cancelled. */
  private record Answer(String key, String effect, boolean seen) {}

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
  public String prelude() {
    return Rig.PRELUDE;
  }

  @Override
  public Optional<Observation> glance(Tab resting) {
    if (!Rig.hears(resting, KEY_EVENT)) {
      return Optional.of(Items.observe(resting, SUBJECT, List.of()));
    }
    Rig rig = Rig.looking(resting);
    return rig.everywhere("keyScopes").isEmpty()
        ? Optional.of(Items.observe(resting, SUBJECT, Items.of(rig.everywhere("focusedKeys"))))
        : Optional.empty();
  }

  @Override
  public Observation run(Tab tab) {
    Rig rig = Rig.acting(tab);
    List<Item> items = new ArrayList<>(Items.of(rig.everywhere("focusedKeys")));
    for (JsonNode scope : rig.everywhere("keyScopes")) {
      Item item = judge(rig, Tab.element(scope));
      items.add(item);
      if (item.kind() == Item.Kind.VIOLATION) {
        // Keys pressed in a block reach the page too, and would be reported again.
        break;
      }
    }
    return Items.observe(tab, SUBJECT, items);
  }

  private static Item judge(Rig rig, Element scope) {
    List<Answer> all = press(rig, scope, List.of());
    if (all.isEmpty()) {
      return item(Item.Kind.PASS, scope, "No printable key does anything here.", all);
    }
    Switches switches = new Switches(rig, TOPIC);
    List<Answer> left = all;
    List<Switches.Switch> worked = new ArrayList<>();
    for (Switches.Switch control : switches.likeliest()) {
      switches.flip(control);
      Set<String> live = Set.copyOf(keys(press(rig, scope, keys(all))));
      List<Answer> still = left.stream().filter(answer -> live.contains(answer.key())).toList();
      if (still.size() < left.size()) {
        worked.add(control);
      }
      left = still;
      if (left.isEmpty()) {
        return switchedOff(scope, all, worked);
      }
    }
    Answer first = left.stream().filter(Answer::seen).findFirst().orElse(left.get(0));
    String problem =
        "With focus outside any widget, typing \"%s\" %s. No control was found to turn that off."
            .formatted(first.key(), first.effect());
    Optional<String> doubt =
        first.seen() ? switches.doubt() : Optional.of("what the page, which takes the key, does");
    return doubt.isPresent()
        ? item(Item.Kind.CANDIDATE, scope, problem + " Unknown: " + doubt.get() + ".", left)
        : item(Item.Kind.VIOLATION, scope, problem, left);
  }

  private static Item switchedOff(Element scope, List<Answer> all, List<Switches.Switch> worked) {
    String message =
        "The page has single-key shortcuts, which %s turns off or remaps."
            .formatted(
                worked.stream()
                    .map(Switches.Switch::control)
                    .collect(Collectors.joining(" with ")));
    return worked.stream().allMatch(Switches.Switch::shown)
        ? item(Item.Kind.PASS, scope, message, all)
        : item(
            Item.Kind.CANDIDATE,
            scope,
            message + " Unknown: whether a user can find it; no control named for it shows it.",
            all);
  }

  private static List<Answer> press(Rig rig, Element scope, List<String> keys) {
    return rig.at(scope.selector(), "pressKeys", keys)
        .valueStream()
        .map(json -> Json.MAPPER.convertValue(json, Answer.class))
        .toList();
  }

  private static List<String> keys(List<Answer> answers) {
    return answers.stream().map(Answer::key).toList();
  }

  private static Item item(Item.Kind kind, Element scope, String message, List<Answer> answers) {
    List<String> listed =
        answers.stream().limit(MAX_LISTED).map(a -> a.key() + ": " + a.effect()).toList();
    return Rig.item(kind, scope, CRITERION, CHECK, message, Map.of("shortcuts", listed));
  }
}
