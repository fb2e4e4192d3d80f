package org.curbcut.probes.explore.shortcut;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.explore.Slices;
import org.curbcut.probes.explore.input.InputPage;
import org.curbcut.probes.explore.input.Switches;
import org.curbcut.probes.record.input.Shortcuts;
import org.curbcut.probes.record.input.SwitchTrials;

/**
 * Presses every printable key with focus outside any widget, and tries to turn off those that act.
 */
public final class ShortcutProcedure implements Procedure<Shortcuts> {
  private static final Script SCRIPT = Script.of(ShortcutProcedure.class, "explore/shortcut/keys");
  private static final String TOPIC =
      "short-?cut|hot ?key|key ?(board|bind)|\\bkeys?\\b|\\b(ctrl|alt|modifier)\\b";
  private static final Pattern KEY_EVENT = Pattern.compile("key(down|press|up)");

  @Override
  public Class<Shortcuts> part() {
    return Shortcuts.class;
  }

  @Override
  public Optional<Shortcuts> glance(Tab resting) {
    if (!InputPage.hears(resting, KEY_EVENT)) {
      return Optional.of(new Shortcuts(List.of(), List.of()));
    }
    InputPage.shareListeners(resting);
    return elements(resting, "keyScopes").isEmpty()
        ? Optional.of(new Shortcuts(elements(resting, "keyWidgets"), List.of()))
        : Optional.empty();
  }

  @Override
  public Shortcuts explore(ExploredPage explored) {
    InputPage page = new InputPage(explored);
    List<Element> widgets = elements(page.tab(), "keyWidgets");
    Map<Element, List<Shortcuts.Key>> answers = new LinkedHashMap<>();
    for (Element scope : elements(page.tab(), "keyScopes")) {
      answers.put(scope, press(page, scope, List.of()));
    }
    // Keys pressed in a block reach the page too, and need no second search.
    Map<List<String>, SwitchTrials> searches = new HashMap<>();
    List<Shortcuts.Scope> scopes = new ArrayList<>();
    answers.forEach(
        (scope, answered) -> {
          SwitchTrials switches =
              answered.isEmpty()
                  ? null
                  : searches.computeIfAbsent(
                      names(answered),
                      keys ->
                          Switches.search(
                              page, TOPIC, keys, () -> names(press(page, scope, keys))));
          scopes.add(new Shortcuts.Scope(scope, answered, switches));
        });
    page.finish();
    return new Shortcuts(widgets, scopes);
  }

  private static List<Element> elements(Tab tab, String function) {
    return tab.callEverywhere(SCRIPT, function).stream().map(Tab::element).toList();
  }

  private static List<Shortcuts.Key> press(InputPage page, Element scope, List<String> only) {
    return Slices.at(page.tab(), scope.selector(), Shortcuts.Key.class, SCRIPT, "pressKeys", only);
  }

  private static List<String> names(List<Shortcuts.Key> keys) {
    return keys.stream().map(Shortcuts.Key::key).toList();
  }
}
