package org.curbcut.probes.tool;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Box;
import org.curbcut.browser.Camera;
import org.curbcut.browser.Tab;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.evidence.Observation;

/** The screenshot tool. A tall subject is cut into tiles, which a model can still read. */
final class Screenshots {
  private static final int TILE_HEIGHT = 1440;
  private static final int MAX_TILES = 4;
  private static final int MAX_WIDTH = 1920;

  private Screenshots() {}

  static Observation take(Tab tab, ToolArguments arguments) {
    String selector = arguments.matches(tab, 1).get(0).selector();
    Camera camera = tab.camera();
    Optional<String> area = arguments.optional("area");
    if (area.isPresent()) {
      if (!area.get().equals("viewport")) {
        throw new ToolRefusal("'area' must be 'viewport', or left out.");
      }
      return shown(
          "A screenshot of what is on screen.", selector, List.of(camera.store(camera.png())));
    }
    JsonNode subject = tab.callAt(selector, ReadingTools.SCRIPT, "subject");
    if (subject.path("root").asBoolean()) {
      return tiles(camera, "the page", selector, camera.page());
    }
    Box box = Box.of(subject.path("box")).within(camera.page());
    if (subject.path("visible").asBoolean() && box.height() > Camera.MAX_CROP_HEIGHT) {
      return tiles(camera, selector, selector, box);
    }
    return camera
        .crop(selector)
        .map(blob -> shown("A screenshot of " + selector + ".", selector, List.of(blob)))
        .orElseGet(
            () ->
                Observation.of(
                    selector + " is not visible, so there is no screenshot.", List.of()));
  }

  private static Observation tiles(Camera camera, String name, String selector, Box box) {
    Box part = box.within(new Box(box.x(), box.y(), MAX_WIDTH, TILE_HEIGHT * MAX_TILES));
    List<String> images = new ArrayList<>();
    for (double y = part.y(); y + 1 < part.bottom(); y += TILE_HEIGHT) {
      images.add(
          camera.store(camera.png(new Box(part.x(), y, part.width(), TILE_HEIGHT).within(part))));
    }
    boolean cut = part.width() + 1 < box.width() || part.height() + 1 < box.height();
    String summary = Notes.count(images.size(), "screenshot") + " of " + name + ", from the top.";
    return shown(summary, selector, images)
        .withGap(
            cut
                ? "Only %d by %d of %d by %d pixels are shown. Ask for the rest by selector."
                    .formatted(
                        (int) part.width(),
                        (int) part.height(),
                        (int) box.width(),
                        (int) box.height())
                : null);
  }

  private static Observation shown(String summary, String selector, List<String> images) {
    return new Observation(summary, List.of(), null, List.of(selector), images, null);
  }
}
