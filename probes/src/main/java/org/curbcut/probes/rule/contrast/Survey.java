package org.curbcut.probes.rule.contrast;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.curbcut.browser.Box;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;

/**
 * Measures the text of a page, and photographs that whose colours styles do not prove. Tall bands
 * of the whole page serve most; what they cannot show, being scrolled away, covered or on a fixed
 * backdrop, is then brought on screen.
 */
final class Survey {
  private static final Script SUBJECTS = Script.of(Survey.class, "rule/contrast/index");
  private static final Script PAINT = Script.of(Survey.class, "rule/contrast/paint");
  private static final int BAND_HEIGHT = 4000;
  private static final int MAX_BAND_WIDTH = 2560;
  private static final int MAX_BANDS = 50;
  private static final int MAX_SCREENS = 50;
  private static final int MAX_TRIES = 300;

  private final Tab tab;
  private final Map<String, Reading> readings = new LinkedHashMap<>();
  private final Set<String> waiting = new LinkedHashSet<>();
  private int screens;
  private int unsteady;

  Survey(Tab tab) {
    this.tab = tab;
  }

  /** The survey of a page that needs no screenshot; empty if it needs one. Changes nothing. */
  Optional<List<Item>> glance() {
    if (anywhere("isRestless") || anywhere("hasDoubtfulStates")) {
      return Optional.empty();
    }
    collect("collect");
    return waiting.isEmpty() ? Optional.of(items()) : Optional.empty();
  }

  /** Carries out the survey, once. */
  List<Item> run() {
    if (tab.call(PAINT, "wake").asBoolean()) {
      tab.settle();
    }
    tab.callEverywhere(PAINT, "freeze");
    collect("collect");
    if (!waiting.isEmpty() && !tab.call(PAINT, "hasFixedBackdrop").asBoolean()) {
      bands();
    }
    for (int tries = 0; tries < MAX_TRIES && screens < MAX_SCREENS && !waiting.isEmpty(); tries++) {
      screen(waiting.iterator().next());
    }
    tab.callEverywhere(SUBJECTS, "lowerVeils");
    tab.callEverywhere(PAINT, "paint", "normal");
    collect("collectStates");
    return items();
  }

  private boolean anywhere(String function) {
    return tab.callEverywhere(SUBJECTS, function).stream().anyMatch(JsonNode::asBoolean);
  }

  private void collect(String function) {
    for (JsonNode found : tab.callEverywhere(SUBJECTS, function)) {
      Subject subject = Json.MAPPER.convertValue(found, Subject.class);
      readings.put(subject.key(), new Reading(subject));
      if (subject.needsPixels()) {
        waiting.add(subject.key());
      }
    }
  }

  private List<Item> items() {
    return readings.values().stream().flatMap(reading -> reading.item().stream()).toList();
  }

  /** How many subjects could be seen by a visitor and were not measured. */
  int missed() {
    return waiting.size() + unsteady;
  }

  private void bands() {
    Box page = tab.camera().page();
    double width = Math.min(page.width(), MAX_BAND_WIDTH);
    double height = Math.min(page.height(), MAX_BANDS * BAND_HEIGHT);
    List<Sighting> all = locate(waiting);
    for (int top = 0; top < height; top += BAND_HEIGHT) {
      Box band = new Box(0, top, width, Math.min(BAND_HEIGHT, height - top));
      measure(band, all.stream().filter(sighting -> sighting.touches(band)).toList());
    }
  }

  /** Measures one subject and all that are then on screen. */
  private void screen(String lead) {
    tab.callEverywhere(SUBJECTS, "reveal", lead);
    Box screen = tab.camera().viewport().whole();
    List<Sighting> shown =
        locate(waiting).stream()
            .filter(s -> s.key().equals(lead) ? s.touches(screen) : s.liesIn(screen))
            .toList();
    // Text that scrolling to it does not show is hidden, as by a large negative indent.
    boolean visible = shown.stream().anyMatch(sighting -> sighting.key().equals(lead));
    if (visible) {
      screens++;
      measure(screen, shown);
    }
    unsteady += waiting.remove(lead) && visible ? 1 : 0;
  }

  private void measure(Box limits, List<Sighting> sightings) {
    if (sightings.isEmpty()) {
      return;
    }
    Box area = bounds(sightings).padded(2).whole().within(limits);
    boolean beyond = !area.within(tab.camera().viewport().whole()).equals(area);
    Exposures exposures =
        new Exposures(
            expose("bare", area, beyond),
            expose("marked", area, beyond),
            expose("solid", area, beyond));
    // What moved in the meantime is in a different place in each screenshot.
    Set<Sighting> steady = new HashSet<>(locate(sightings.stream().map(Sighting::key).toList()));
    for (Sighting sighting : sightings) {
      if (steady.contains(sighting)) {
        requireNonNull(readings.get(sighting.key())).add(sighting, exposures);
        waiting.remove(sighting.key());
      }
    }
  }

  /** Screenshots cost by the pixel, so empty margins are left out. */
  private static Box bounds(List<Sighting> sightings) {
    Rectangle all =
        sightings.stream().flatMap(s -> s.pixels().stream()).reduce(Rectangle::union).orElseThrow();
    return new Box(all.x, all.y, all.width, all.height);
  }

  private Picture expose(String exposure, Box area, boolean beyondViewport) {
    tab.callEverywhere(PAINT, "paint", exposure);
    // Not Camera.png: these are thrown away, so quick encoding matters more than size.
    Map<String, ?> clip =
        Map.of(
            "x",
            area.x(),
            "y",
            area.y(),
            "width",
            area.width(),
            "height",
            area.height(),
            "scale",
            1);
    JsonNode shot =
        tab.devTools(
            "Page.captureScreenshot",
            Map.of(
                "clip", clip, "captureBeyondViewport", beyondViewport, "optimizeForSpeed", true));
    byte[] png = Base64.getDecoder().decode(shot.path("data").asText());
    return Picture.decode(png, (int) area.x(), (int) area.y());
  }

  private List<Sighting> locate(Collection<String> keys) {
    List<Sighting> sightings = new ArrayList<>();
    for (Frame frame : tab.frames()) {
      boolean veiled =
          !frame.owner().isEmpty() && tab.callAt(frame.owner(), SUBJECTS, "isVeiled").asBoolean();
      for (JsonNode found : frame.call(SUBJECTS, "locate", keys)) {
        Sighting sighting = Json.MAPPER.convertValue(found, Sighting.class);
        sightings.add(veiled ? sighting.underVeil() : sighting);
      }
    }
    return sightings;
  }
}
