package org.curbcut.probes.explore.keyboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Script;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.SiteMemory;
import org.curbcut.probes.record.keyboard.Stop;
import org.jspecify.annotations.Nullable;

/**
 * The explored page as a keyboard user meets it. Each action includes the page's answer, even one
 * on a short timer.
 */
final class Driver {
  static final Script SCRIPT = Script.of(Driver.class, "explore/keyboard/index");

  private static final int MAX_STOPS = 50_000;
  private static final int SPARE_STOPS = 250;
  private static final int MAX_CLOSERS = 3;

  /** What the page is to report of each stop, besides the stop itself. */
  enum Watch {
    NOTHING,
    COVERS,
    EVERYTHING
  }

  record Arrival(@Nullable Stop stop, FocusObserver.@Nullable Sighting sighting) {}

  private final ExploredPage page;
  private final Set<String> free;
  private final List<String> tabbables;
  private Tab tab;
  private List<Frame> frames;
  private Runnable afterLoad = () -> {};
  private Watch watch = Watch.NOTHING;
  private BiConsumer<Frame, Arrival> observer = (frame, arrival) -> {};
  private boolean used;

  /** {@code free} are the stops from which Tab is known to lead out of the page. */
  Driver(ExploredPage page, Set<String> free) {
    this.page = page;
    this.free = free;
    // A revealed part that is still shown is good enough, and a load must replay its steps.
    this.tab = States.isStillShown(page) ? page.current() : page.restored();
    this.frames = tab.frames();
    this.tabbables = everywhere(String.class, "begin", free);
  }

  private void findFrames() {
    frames = tab.frames();
    tab.callEverywhere(SCRIPT, "begin", free);
  }

  Tab tab() {
    return tab;
  }

  List<Frame> frames() {
    return frames;
  }

  SiteMemory.View site() {
    return page.site();
  }

  Set<String> free() {
    return free;
  }

  /** What the markup puts in the Tab order when the page has loaded. */
  List<String> tabbables() {
    return tabbables;
  }

  /** A walk longer than this is on a page that grows as it is walked. */
  int mostStops() {
    return Math.min(MAX_STOPS, 2 * tabbables.size() + SPARE_STOPS);
  }

  /** Loads the page again; false if nothing had been done to it. */
  boolean reload() {
    return takeUp(page::fresh);
  }

  /** Has the page look as it did when it loaded, by a new load only if need be. */
  void restore() {
    takeUp(page::restored);
  }

  private boolean takeUp(Supplier<Tab> load) {
    if (!used) {
      return false;
    }
    tab = load.get();
    findFrames();
    afterLoad.run();
    used = false;
    return true;
  }

  /** Does work during which steps, such as opening a dialog, follow every load. */
  <T> T withAfterLoad(Runnable steps, Supplier<T> work) {
    Runnable before = afterLoad;
    afterLoad = steps;
    try {
      return work.get();
    } finally {
      afterLoad = before;
      used = true;
    }
  }

  /** Does work during which each arrival of focus is reported. */
  <T> T watching(Watch what, BiConsumer<Frame, Arrival> listener, Supplier<T> work) {
    watch = what;
    observer = listener;
    try {
      return work.get();
    } finally {
      watch = Watch.NOTHING;
      observer = (frame, arrival) -> {};
    }
  }

  /** Notes that something other than a key may have changed the page. */
  void touch() {
    used = true;
  }

  /** Presses a key that moves focus; empty if focus is then nowhere in the page. */
  Optional<Stop> move(String key) {
    if (key.endsWith(Walk.FORWARD)) {
      return stride(key, 1).get(0);
    }
    press(key);
    return focus();
  }

  /** Presses Tab or Shift+Tab once, or up to {@code most} times where no real key is needed. */
  List<Optional<Stop>> stride(String key, int most) {
    used = true;
    List<Optional<Stop>> stops = new ArrayList<>();
    for (JsonNode seen : tab.call(SCRIPT, "glide", key.equals(Walk.BACKWARD), most, watch)) {
      stops.add(follow(frames.get(0), seen, false));
    }
    if (stops.isEmpty()) {
      press(key);
      stops.add(focus());
    }
    return stops;
  }

  /** Presses a key that may open or close something, and lets that finish. */
  Optional<Stop> operate(String key) {
    press(key);
    return focus(true);
  }

  void press(String key) {
    used = true;
    tab.input().press(key);
  }

  Optional<Stop> focus() {
    return focus(false);
  }

  /** With {@code finish}, the page is first let settle. */
  Optional<Stop> focus(boolean finish) {
    try {
      return focusIn(frames.get(0), finish);
    } catch (ScriptException frameWentAway) {
      findFrames();
      return focusIn(frames.get(0), finish);
    }
  }

  private Optional<Stop> focusIn(Frame frame, boolean finish) {
    return follow(frame, frame.call(SCRIPT, "arrive", finish, watch), finish);
  }

  private Optional<Stop> follow(Frame frame, JsonNode seen, boolean finish) {
    Arrival arrival = read(seen, Arrival.class);
    observer.accept(frame, arrival);
    Stop stop = arrival.stop();
    if (stop == null || !stop.embedded()) {
      return Optional.ofNullable(stop);
    }
    if (frameOf(stop).isEmpty()) {
      findFrames();
    }
    return frameOf(stop).flatMap(inner -> focusIn(inner, finish)).or(() -> Optional.of(stop));
  }

  private Optional<Frame> frameOf(Stop owner) {
    return frames.stream().filter(frame -> frame.owner().equals(owner.name())).findFirst();
  }

  /** Says whether the element took focus and kept it. */
  boolean takeFocus(String name) {
    return at(name, "takeFocus").asBoolean();
  }

  /** Focuses the element, on a fresh load if need be; false if it will not take focus. */
  boolean focusOn(String name) {
    return recovering(() -> takeFocus(name));
  }

  /** Whether a pointer can meet the element, on a fresh load if need be. */
  boolean expose(String name) {
    return recovering(() -> at(name, "canBeClicked").asBoolean());
  }

  /**
   * An earlier trial may have covered the element, or closed its panel. A load is the last resort.
   */
  private boolean recovering(BooleanSupplier attempt) {
    if (attempt.getAsBoolean()) {
      return true;
    }
    if (!used) {
      return false;
    }
    closeModal();
    afterLoad.run();
    return attempt.getAsBoolean() || (reload() && attempt.getAsBoolean());
  }

  boolean modalIsOpen() {
    return tab.call(SCRIPT, "modalIsOpen").asBoolean();
  }

  /**
   * Closes a dialog that blocks the page, unless it loaded so. Says whether the page is then free.
   */
  boolean closeModal() {
    if (page.load().modal() != null) {
      return true;
    }
    for (int attempt = -1; modalIsOpen(); attempt++) {
      if (attempt == MAX_CLOSERS
          || (attempt >= 0 && !tab.call(SCRIPT, "focusCloser", attempt).asBoolean())) {
        return false;
      }
      press(attempt < 0 ? "Escape" : "Enter");
    }
    return true;
  }

  /** Calls a function in the element's frame, with the element as its first argument. */
  JsonNode at(String name, String function, Object... arguments) {
    return tab.callAt(name, SCRIPT, function, arguments);
  }

  /** Calls a function in every frame, and joins the results. */
  <T> List<T> everywhere(Class<T> type, String function, Object... arguments) {
    return everywhere(tab, type, function, arguments);
  }

  /** As above, for a function that only reads, and so needs no driver. */
  static <T> List<T> everywhere(Tab tab, Class<T> type, String function, Object... arguments) {
    return tab.callEverywhere(SCRIPT, function, arguments).stream()
        .map(result -> read(result, type))
        .toList();
  }

  static <T> T read(JsonNode reply, Class<T> type) {
    return Json.MAPPER.convertValue(reply, type);
  }
}
