package org.curbcut.probes.record.control;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.curbcut.core.evidence.Element;

/**
 * An element that is, or behaves like, a control or frame, as controls.js found it.
 *
 * @param builtin whether HTML makes it a control
 * @param custom whether it is a custom element, whose role and state may be in no attribute
 * @param source what a frame shows: its address or markup
 * @param hidden whether it is under {@code aria-hidden}
 * @param modal whether its frame shows a dialog, which may confine focus
 * @param operable whether a key or a pointer can reach any code through it
 * @param scripted whether it takes input by script, outside and without any real control
 * @param inviting whether it has no role, yet presents itself as a control that has no real twin
 * @param toggle whether activation may change a state that its author must expose
 * @param kind the same for controls so alike that one trial or question speaks for all
 * @param titled whether it, or something that it shows, has a title attribute
 * @param listeners the events that it listens for itself
 * @param attributes the names of its attributes that have a value
 * @param suppliesState whether HTML exposes its state whatever its role
 */
public record Control(
    Element element,
    boolean builtin,
    boolean custom,
    boolean frame,
    String source,
    boolean tabbable,
    boolean hidden,
    boolean modal,
    boolean operable,
    boolean scripted,
    boolean inviting,
    boolean toggle,
    String kind,
    boolean titled,
    List<String> listeners,
    Set<String> attributes,
    boolean suppliesState,
    String text) {
  private static final Pattern BEYOND_CLICK =
      Pattern.compile("key.*|dblclick|contextmenu|drag.*|(mouse|pointer)down|touchstart");

  /** Whether it may be no control at all, and a click that does nothing would show that. */
  public boolean mayBeIdle() {
    return scripted
        && !inviting
        && !tabbable
        && listeners.stream().noneMatch(BEYOND_CLICK.asMatchPredicate());
  }

  public String selector() {
    return element.selector();
  }
}
