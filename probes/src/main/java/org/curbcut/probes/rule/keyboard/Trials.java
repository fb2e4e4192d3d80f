package org.curbcut.probes.rule.keyboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import org.curbcut.browser.Incident;
import org.curbcut.core.Json;

/** Tries keys and clicks, and tells their effects from what the page does anyway. */
final class Trials {
  private static final String PAGE = ":root";
  private static final Duration IDLE = Duration.ofMillis(100);

  private final Driver driver;
  private Effect idle = Effect.NONE;
  private Effect anyClick = Effect.NONE;

  Trials(Driver driver) {
    this.driver = driver;
  }

  /** Learns what changes with no input, and what changes on a click anywhere. */
  void calibrate() {
    driver.at(PAGE, "watch");
    driver.tab().pause(IDLE);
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
    driver.tab().takeIncidents();
    Effect effect = read(driver.at(name, "clickOn", itself));
    if (!effect.changed().isEmpty()) {
      driver.touch();
    }
    return effect.without(anyClick);
  }

  /** Double-clicks or right-clicks, as the type of event says. */
  Effect send(String name, String type) {
    driver.tab().takeIncidents();
    driver.touch();
    return read(driver.at(name, "sendTo", type));
  }

  private Effect read(JsonNode changes) {
    if (changes.isNull()) {
      return Effect.NONE;
    }
    List<String> held =
        driver.tab().takeIncidents().stream()
            .map(i -> i.kind() == Incident.Kind.DIALOG ? "message: " + i.detail() : i.detail())
            .toList();
    return Json.MAPPER.convertValue(changes, Effect.class).withOutcomes(held).without(idle);
  }
}
