package org.curbcut.probes.rule.focus;

import static org.curbcut.probes.rule.focus.FocusProbe.SCRIPT;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.browser.Frame;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.jspecify.annotations.Nullable;

/** Brings focus to every stop with the Tab key, past the dialogs and loops that are in the way. */
final class Tour {
  private static final int SPARE_PRESSES = 250;

  /** Date fields, players and foreign frames have stops of their own, which look like one. */
  private static final int MAX_INNER_STOPS = 60;

  /** Some widgets keep the first Tab and let the second go, so one return is not yet a loop. */
  private static final int RETURNS_IN_A_LOOP = 3;

  private static final int MAX_LEGS = 8;
  private static final int MAX_CLOSERS = 3;

  enum State {
    NEW,
    STAYED,
    AGAIN,
    FRAME,
    OUT
  }

  /**
   * What a press of Tab came to.
   *
   * @param frame the selector of the frame that has focus
   * @param subject the stop, if it is the first of its kind
   * @param reached the selector of the stop, if focus had not been there before
   */
  record Step(
      State state, @Nullable String frame, @Nullable Subject subject, @Nullable String reached) {}

  private final Tab tab;
  private final Indicators indicators;
  private List<Frame> frames = List.of();
  private int pressesLeft = SPARE_PRESSES;
  private final Map<String, Integer> counted = new LinkedHashMap<>();
  private int presses;

  /** Whether focus has been moved by Tab alone. */
  private boolean unbroken = true;

  Tour(Tab tab, Indicators indicators) {
    this.tab = tab;
    this.indicators = indicators;
  }

  /** Says whether it came to all the stops. */
  boolean walk() {
    findFrames();
    for (int leg = 0; leg < MAX_LEGS; leg++) {
      State end = leg();
      unbroken = false;
      if (pressesLeft <= 0) {
        return false;
      }
      boolean blocked = modalIsOpen(tab);
      if (end == State.OUT && !blocked) {
        return true;
      }
      boolean stuck = blocked && !closeModal(tab);
      if (!tab.call(SCRIPT, "resume").asBoolean()) {
        return !stuck;
      }
      arrive();
    }
    return false;
  }

  /** By selector, the presses that led to each stop before the first obstacle. */
  Map<String, Integer> tabPresses() {
    return counted;
  }

  private State leg() {
    int stays = 0;
    int returns = 0;
    while (stays < MAX_INNER_STOPS && returns < RETURNS_IN_A_LOOP && pressesLeft-- > 0) {
      tab.press("Tab");
      presses++;
      State state = arrive();
      if (state == State.OUT) {
        return state;
      }
      stays = state == State.STAYED ? stays + 1 : 0;
      returns = state == State.NEW ? 0 : returns + (state == State.AGAIN ? 1 : 0);
    }
    return State.AGAIN;
  }

  private State arrive() {
    try {
      return arriveIn(frames.get(0));
    } catch (ScriptException frameWentAway) {
      findFrames();
      return arriveIn(frames.get(0));
    }
  }

  private State arriveIn(Frame frame) {
    Step step = Stage.read(frame.call(SCRIPT, "arrive"), Step.class);
    if (unbroken && step.reached() != null) {
      counted.putIfAbsent(step.reached(), presses);
    }
    if (step.subject() != null) {
      indicators.judge(frame, step.subject());
    }
    if (step.state() != State.FRAME) {
      return step.state();
    }
    if (frameOf(step).isEmpty()) {
      findFrames();
    }
    return frameOf(step).map(this::arriveIn).filter(s -> s != State.OUT).orElse(State.STAYED);
  }

  private Optional<Frame> frameOf(Step step) {
    return frames.stream().filter(frame -> frame.owner().equals(step.frame())).findFirst();
  }

  private void findFrames() {
    frames = tab.frames();
    pressesLeft += 2 * tab.callEverywhere(SCRIPT, "begin").stream().mapToInt(JsonNode::asInt).sum();
  }

  private static boolean modalIsOpen(Tab tab) {
    return tab.call(SCRIPT, "modalIsOpen").asBoolean();
  }

  /** Says whether the page is then free of modal dialogs. */
  static boolean closeModal(Tab tab) {
    tab.press("Escape");
    for (int attempt = 0; modalIsOpen(tab); attempt++) {
      if (attempt == MAX_CLOSERS || !tab.call(SCRIPT, "focusCloser", attempt).asBoolean()) {
        return false;
      }
      tab.press("Enter");
    }
    return true;
  }
}
