package org.curbcut.probes.rule.keyboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Script;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;

/**
 * A tab as a keyboard user meets it. Each action includes the page's answer, even one on a short
 * timer. Elements go by the selector that they had when the page loaded.
 */
public final class Driver {
  private static final String TIMERS = Script.standalone(Driver.class, "timers");
  static final Script SCRIPT = Script.of(Driver.class, "rule/keyboard/index");

  private static final int MAX_STOPS = 5000;
  private static final int SPARE_STOPS = 250;

  private final Tab tab;
  private final int mostStops;
  private final Set<String> pinned = new HashSet<>();
  private List<Frame> frames = List.of();
  private Runnable afterLoad = () -> {};
  private boolean used;

  Driver(Tab tab) {
    this.tab = tab;
    prepare();
    this.mostStops =
        Math.min(MAX_STOPS, 2 * everywhere(String.class, "tabbables").size() + SPARE_STOPS);
  }

  private void prepare() {
    tab.devTools(
        "Page.addScriptToEvaluateOnNewDocument", Map.of("source", TIMERS, "runImmediately", true));
    findFrames();
    if (!pinned.isEmpty()) {
      tab.callEverywhere(SCRIPT, "pin", pinned);
    }
  }

  private void findFrames() {
    frames = tab.frames();
    tab.callEverywhere(SCRIPT, "begin");
  }

  /** A walk longer than this is on a page that grows as it is walked. */
  int mostStops() {
    return mostStops;
  }

  Tab tab() {
    return tab;
  }

  /** Keeps these selectors with their elements, now and after a reset. */
  void pin(Collection<String> selectors) {
    pinned.addAll(selectors);
    tab.callEverywhere(SCRIPT, "pin", selectors);
  }

  /** Puts the page back as it loaded; false if nothing had been done to it. */
  boolean reset() {
    if (!used) {
      return false;
    }
    tab.reload();
    prepare();
    afterLoad.run();
    used = false;
    return true;
  }

  /** Makes steps, such as closing a dialog, a part of every later reset. */
  void afterLoad(Runnable steps) {
    afterLoad = steps;
  }

  Runnable afterLoad() {
    return afterLoad;
  }

  /** Notes that something other than a key may have changed the page. */
  void touch() {
    used = true;
  }

  /** Presses a key that moves focus; empty if focus is then nowhere in the page. */
  Optional<Stop> move(String key) {
    press(key);
    return focus(false);
  }

  /** Presses Tab or Shift+Tab, and goes on without real keys over stops like those already met. */
  List<Stop> stride(String key) {
    List<Stop> stops = new ArrayList<>(move(key).stream().toList());
    if (!stops.isEmpty()) {
      tab.call(SCRIPT, "glide", key.equals(Walk.BACKWARD))
          .forEach(stop -> stops.add(Json.MAPPER.convertValue(stop, Stop.class)));
    }
    return stops;
  }

  /** Begins a walk by {@link #stride}. */
  void setOut() {
    tab.call(SCRIPT, "setOut");
  }

  /** Spares the next reset its load, if all that was done was to move focus. */
  void rewind() {
    used &= everywhere(Boolean.class, "rewind").contains(false);
  }

  /** The page's own listeners. */
  public static List<Listener> listeners(Tab tab) {
    return tab.listeners().stream().filter(l -> !l.source().contains("curbcutListener")).toList();
  }

  /** Presses a key that may open or close something, and lets that finish. */
  Optional<Stop> operate(String key) {
    press(key);
    return focus(true);
  }

  void press(String key) {
    used = true;
    tab.press(key);
  }

  Optional<Stop> focus() {
    return focus(false);
  }

  private Optional<Stop> focus(boolean finish) {
    try {
      return focusIn(frames.get(0), finish);
    } catch (ScriptException frameWentAway) {
      findFrames();
      return focusIn(frames.get(0), finish);
    }
  }

  private Optional<Stop> focusIn(Frame frame, boolean finish) {
    JsonNode seen = frame.call(SCRIPT, "whereIsFocus", finish);
    if (seen.isNull()) {
      return Optional.empty();
    }
    Stop stop = Json.MAPPER.convertValue(seen, Stop.class);
    if (!stop.embedded()) {
      return Optional.of(stop);
    }
    if (frameOf(stop).isEmpty()) {
      findFrames();
    }
    return frameOf(stop).flatMap(inner -> focusIn(inner, finish)).or(() -> Optional.of(stop));
  }

  private Optional<Frame> frameOf(Stop owner) {
    return frames.stream().filter(frame -> frame.owner().equals(owner.name())).findFirst();
  }

  /** Focuses the element, on a fresh load if need be; false if it will not take focus. */
  boolean focusOn(String name) {
    boolean dirty = used;
    if (at(name, "takeFocus").asBoolean()) {
      return true;
    }
    return dirty && reset() && at(name, "takeFocus").asBoolean();
  }

  /** Whether a pointer can meet the element, on a fresh load if need be. */
  boolean expose(String name) {
    return at(name, "canBeClicked").asBoolean()
        || (reset() && at(name, "canBeClicked").asBoolean());
  }

  boolean modalIsOpen() {
    return tab.call(SCRIPT, "modalIsOpen").asBoolean();
  }

  /** Calls a function in the element's frame, with the element as its first argument. */
  JsonNode at(String name, String function, Object... arguments) {
    return tab.callAt(name, SCRIPT, function, arguments);
  }

  /** Calls a function in every frame, and joins the results. */
  <T> List<T> everywhere(Class<T> type, String function, Object... arguments) {
    return tab.callEverywhere(SCRIPT, function, arguments).stream()
        .map(result -> Json.MAPPER.convertValue(result, type))
        .toList();
  }
}
