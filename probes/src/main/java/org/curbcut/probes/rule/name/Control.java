package org.curbcut.probes.rule.name;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Item.Kind;

/**
 * An element that is, or behaves like, a control or frame, as controls.js found it.
 *
 * @param builtin whether HTML makes it a control
 * @param source what a frame shows: its address or markup
 * @param hidden whether it is under {@code aria-hidden}
 * @param modal whether its frame shows a dialog, which may confine focus
 * @param scripted whether it takes input by script, outside and without any real control
 * @param inviting whether it has no role, yet presents itself as a control that has no real twin
 * @param toggle whether activation may change a state that its author must expose
 * @param kind the same for controls so alike that one trial speaks for all
 * @param attributes the names of its attributes that have a value
 * @param suppliesState whether HTML exposes its state whatever its role
 */
record Control(
    Element element,
    boolean builtin,
    boolean frame,
    String source,
    boolean tabbable,
    boolean hidden,
    boolean modal,
    boolean scripted,
    boolean inviting,
    boolean toggle,
    String kind,
    Set<String> attributes,
    boolean suppliesState,
    String text) {
  private static final int MAX_FACT = 120;

  String selector() {
    return element.selector();
  }

  /** An item about this control. Empty facts are left out, and long ones cut. */
  Item item(Kind kind, String check, String message, Map<String, String> facts) {
    Map<String, Object> kept = new TreeMap<>();
    facts.forEach((key, value) -> kept.put(key, cut(value)));
    kept.values().removeIf(""::equals);
    Impact impact = kind == Kind.VIOLATION ? Impact.SERIOUS : null;
    return new Item(kind, element, List.of("4.1.2"), check, message, impact, kept, null);
  }

  private static String cut(String text) {
    return text.codePointCount(0, text.length()) <= MAX_FACT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_FACT)) + "…";
  }
}
