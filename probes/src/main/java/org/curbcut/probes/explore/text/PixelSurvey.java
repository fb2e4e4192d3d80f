package org.curbcut.probes.explore.text;

import static java.util.Objects.requireNonNull;
import static org.curbcut.probes.explore.text.TextColourProcedure.SCRIPT;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.browser.Box;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Tab;
import org.curbcut.probes.record.TextColours.Letter;
import org.curbcut.probes.record.TextColours.Measured;
import org.curbcut.probes.record.TextColours.Text;

/**
 * Measures texts in screenshots. The first that is waiting is scrolled to, and measured with all
 * the others that are then on screen, over the fixed layers that a visitor sees behind them.
 */
final class PixelSurvey {
  /** Enough for a page that is 200,000 pixels tall. */
  private static final int MAX_SCREENS = 330;

  private static final int MAX_TRIES = 2 * MAX_SCREENS;

  private final Tab tab;
  private final Map<String, Text> waiting = new LinkedHashMap<>();
  private final Map<String, Measured> measured = new HashMap<>();
  private int screens;
  private int moving;

  PixelSurvey(Tab tab, List<Text> texts) {
    this.tab = tab;
    texts.forEach(text -> waiting.put(text.key(), text));
  }

  void run() {
    for (int tries = 0; tries < MAX_TRIES && screens < MAX_SCREENS && !waiting.isEmpty(); tries++) {
      measureAround(waiting.keySet().iterator().next());
    }
  }

  Optional<Measured> of(Text text) {
    return Optional.ofNullable(measured.get(text.key()));
  }

  /** How many texts could be seen by a visitor and were not measured. */
  int missed() {
    return waiting.size() + moving;
  }

  private void measureAround(String first) {
    tab.callEverywhere(SCRIPT, "reveal", first);
    Box screen = tab.camera().viewport().whole();
    List<TextPlace> shown =
        locate().stream()
            .filter(p -> p.key().equals(first) ? p.touches(screen) : p.liesIn(screen))
            .toList();
    // Text that scrolling to it does not show is hidden, as by a large negative indent.
    boolean visible = shown.stream().anyMatch(place -> place.key().equals(first));
    if (visible) {
      screens++;
      measure(screen, shown);
    }
    moving += waiting.remove(first) != null && visible ? 1 : 0;
  }

  private void measure(Box screen, List<TextPlace> places) {
    List<String> keys = places.stream().map(TextPlace::key).toList();
    Box area = bounds(places).padded(2).whole().within(screen);
    TextScreenshots shots =
        new TextScreenshots(
            shoot("bare", keys, area, screen),
            shoot("marked", keys, area, screen),
            shoot("solid", keys, area, screen));
    // What moved in the meantime is in a different place in each screenshot.
    Map<String, List<Box>> now = new HashMap<>();
    for (JsonNode found : tab.callEverywhere(SCRIPT, "unpaint", keys)) {
      now.put(found.path("key").asText(), found.path("boxes").valueStream().map(Box::of).toList());
    }
    for (TextPlace place : places) {
      if (place.boxes().equals(now.get(place.key()))) {
        Text text = requireNonNull(waiting.remove(place.key()));
        List<Letter> letters = new ArrayList<>();
        place.pixels().forEach(box -> letters.addAll(shots.take(box, text.size(), text.alpha())));
        measured.put(place.key(), new Measured(text, place.covered(), letters));
      }
    }
  }

  /** Screenshots cost by the pixel, so empty margins are left out. */
  private static Box bounds(List<TextPlace> places) {
    Rectangle all =
        places.stream().flatMap(p -> p.pixels().stream()).reduce(Rectangle::union).orElseThrow();
    return new Box(all.x, all.y, all.width, all.height);
  }

  private Screenshot shoot(String painting, List<String> keys, Box area, Box screen) {
    tab.callEverywhere(SCRIPT, "paint", painting, keys);
    return Screenshot.of(tab.camera().pixels(area, screen), (int) area.x(), (int) area.y());
  }

  private List<TextPlace> locate() {
    List<TextPlace> places = new ArrayList<>();
    for (Frame frame : tab.frames()) {
      JsonNode found = frame.call(SCRIPT, "locate", List.copyOf(waiting.keySet()));
      boolean covered =
          !found.isEmpty()
              && !frame.owner().isEmpty()
              && tab.callAt(frame.owner(), SCRIPT, "isCovered").asBoolean();
      for (JsonNode place : found) {
        places.add(
            new TextPlace(
                place.path("key").asText(),
                place.path("boxes").valueStream().map(Box::of).toList(),
                covered || place.path("covered").asBoolean()));
      }
    }
    return places;
  }
}
