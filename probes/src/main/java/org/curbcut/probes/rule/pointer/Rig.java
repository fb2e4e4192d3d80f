package org.curbcut.probes.rule.pointer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;

/** A tab with the scripts that send input and record its effects. */
final class Rig {

  /** The page's own timers come first, so that the slow ones can be stopped around them. */
  static final String PRELUDE =
      Script.standalone(Rig.class, "timers") + ";" + Script.standalone(Rig.class, "pointer");

  private static final String DELEGATED = Script.standalone(Rig.class, "delegated");
  private static final Script SCRIPT = Script.of(Rig.class, "rule/pointer/index");

  private final Tab tab;
  private final List<Listener> listeners;

  private Rig(Tab tab) {
    this.tab = tab;
    this.listeners = tab.listeners();
    learn();
  }

  /** For finding things, which leaves the page untouched. */
  static Rig looking(Tab tab) {
    return new Rig(tab);
  }

  /** For trials, on a load of the probe's own. */
  static Rig acting(Tab tab) {
    Rig rig = new Rig(tab);
    rig.everywhere("calibrate");
    return rig;
  }

  static boolean hears(Tab tab, Pattern types) {
    return tab.listeners().stream().anyMatch(listener -> types.matcher(listener.type()).matches());
  }

  private void learn() {
    // Loads the script, which must be listening before the handlers are announced.
    tab.call(SCRIPT, "learn", List.of());
    tab.devTools("Runtime.evaluate", Map.of("expression", DELEGATED));
    everywhere("learn", listeners);
  }

  /** Puts the page back as it loaded. */
  void reset() {
    tab.reload();
    learn();
    everywhere("calibrate");
  }

  Tab tab() {
    return tab;
  }

  List<JsonNode> everywhere(String function, Object... arguments) {
    return tab.callEverywhere(SCRIPT, function, arguments);
  }

  /** Calls a function in the element's frame, with the element as its first argument. */
  JsonNode at(String name, String function, Object... arguments) {
    return tab.callAt(name, SCRIPT, function, arguments);
  }

  /** JSON from a script, in a form that can be passed back to one. */
  static Object plain(JsonNode json) {
    return Json.MAPPER.convertValue(json, Object.class);
  }

  static Item item(
      Item.Kind kind,
      Element element,
      String criterion,
      String check,
      String message,
      Map<String, Object> facts) {
    Impact impact = kind == Item.Kind.VIOLATION ? Impact.SERIOUS : null;
    return new Item(
        kind, element, List.of(criterion), check, message, impact, new TreeMap<>(facts), null);
  }
}
