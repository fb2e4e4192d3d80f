package org.curbcut.probes.explore.keyboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.curbcut.probes.record.keyboard.Effect;
import org.curbcut.probes.record.keyboard.KeyPress;

/** Tries keys and clicks, and tells their effects from what the page does anyway. */
final class Inputs {
  private static final String PAGE = ":root";
  static final List<String> ACTIVATORS = List.of("Enter", "Space");

  private final Driver driver;
  private Effect idle = Effect.NONE;
  private Effect anyClick = Effect.NONE;

  Inputs(Driver driver) {
    this.driver = driver;
  }

  /** Learns what changes with no input, and what changes on a click anywhere. */
  void calibrate() {
    driver.at(PAGE, "watch");
    idle = read(driver.at(PAGE, "changes"));
    anyClick = click(PAGE, true);
  }

  /** Clicks on nothing, so that a menu left open does not close as the effect of the next trial. */
  void clickAway() {
    click(PAGE, true);
  }

  /** Presses a key where focus is, and watches the frame of the named element. */
  Effect press(String name, String key) {
    driver.at(name, "watch");
    driver.press(key);
    return read(driver.at(name, "changes"));
  }

  Effect pressAnywhere(String key) {
    return press(PAGE, key);
  }

  /** The effect of the first of these keys that has one. */
  Effect pressUntilAnswered(String name, List<String> keys) {
    for (String key : keys) {
      Effect effect = press(name, key);
      if (!effect.isNone()) {
        return effect;
      }
    }
    return Effect.NONE;
  }

  /** Clicks the element itself, or else whatever of it a pointer would meet. */
  Effect click(String name, boolean itself) {
    Effect effect = read(driver.at(name, "clickOn", itself));
    if (!effect.changed().isEmpty()) {
      driver.touch();
    }
    return effect.without(anyClick);
  }

  /** Double-clicks or right-clicks, as the type of event says. */
  Effect send(String name, String type) {
    driver.touch();
    return read(driver.at(name, "clickOn", false, List.of(type)));
  }

  /** Focuses a button and presses Enter; empty if it will not take focus. */
  Optional<Effect> enter(String button) {
    JsonNode press = driver.at(button, "pressButton");
    if (!press.path("focused").asBoolean()) {
      return Optional.empty();
    }
    driver.touch();
    if (press.has("effect")) {
      return Optional.of(read(press.path("effect")));
    }
    driver.press("Enter");
    return Optional.of(read(driver.at(button, "changes")));
  }

  /** As above, and Space if Enter does nothing. */
  Optional<KeyPress> activate(String button) {
    return enter(button)
        .map(effect -> pressOf(button, effect.isNone() ? press(button, "Space") : effect));
  }

  static KeyPress pressOf(String button, Effect effect) {
    return new KeyPress(button, "Enter or Space on " + button, effect);
  }

  private Effect read(JsonNode changes) {
    return changes.isNull() ? Effect.NONE : Driver.read(changes, Effect.class).without(idle);
  }
}
