package org.curbcut.probes.tool;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.tool.Tool.Parameter;

/** The tools of time and of media. */
final class MediaTools {
  private static final Script SCRIPT = Script.of(MediaTools.class, "tool/media");
  private static final int MAX_SECONDS = 24 * 3600;
  private static final int MAX_FRAMES = 8;
  private static final int DEFAULT_FRAMES = 6;
  private static final int MAX_TEXT = 50_000;

  /** Time is granted in parts, so that a page too busy to get through it can be left early. */
  private static final int PARTS = 20;

  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final Parameter SECONDS =
      new Parameter("seconds", Tool.Type.NUMBER, true, "How far to go, up to " + MAX_SECONDS + ".");
  private static final Parameter TIMES =
      new Parameter(
          "times",
          Tool.Type.ARRAY,
          false,
          "Seconds from the start, as strings such as \"2.5\". Omit for an even spread.");

  private MediaTools() {}

  static List<Tool> all() {
    return List.of(
        ActingTools.tool(
            "advance_clock",
            "Moves the page's timers and animations forward, and reports what changed. The clock"
                + " then stands still until the next advance_clock or reset_page.",
            List.of(SECONDS),
            MediaTools::advance),
        new Tool(
            "get_video_frames",
            "Shows up to " + MAX_FRAMES + " frames of a video, without its text tracks.",
            List.of(Parameter.SELECTOR, TIMES),
            Tool.Effect.READS,
            MediaTools::frames),
        new Tool(
            "get_track_text",
            "Gives the cues of a player's caption, subtitle and description tracks, with times.",
            List.of(Parameter.SELECTOR),
            Tool.Effect.READS,
            MediaTools::tracks));
  }

  /** Chromium cannot go back from virtual time to real time, so the clock stays stopped. */
  private static Observation advance(Tab tab, ToolArguments arguments) {
    double seconds = arguments.number("seconds", 0, 0, MAX_SECONDS);
    tab.callEverywhere(SCRIPT, "takeClock");
    tab.devTools("Emulation.setVirtualTimePolicy", Map.of("policy", "pause"));
    int parts = (int) Math.min(PARTS, Math.ceil(seconds));
    long giveUp = System.nanoTime() + PATIENCE.toNanos();
    double start = tab.call(SCRIPT, "clockTime").asDouble();
    double passed = 0;
    for (int part = 1; part <= parts && System.nanoTime() - giveUp < 0; part++) {
      double goal = seconds * 1000 * part / parts;
      tab.devTools(
          "Emulation.setVirtualTimePolicy",
          Map.of(
              "policy",
              "advance",
              "budget",
              Math.max(1, goal - passed),
              "maxVirtualTimeTaskStarvationCount",
              1000));
      // The page's clock is blurred by a fraction of a millisecond.
      do {
        tab.pause(Duration.ofMillis(2));
        passed = tab.call(SCRIPT, "clockTime").asDouble() - start;
      } while (passed < goal - 1 && System.nanoTime() - giveUp < 0);
    }
    tab.devTools("Emulation.setVirtualTimePolicy", Map.of("policy", "pause"));
    tab.callEverywhere(SCRIPT, "moveAnimations", passed);
    String summary =
        "Moved the clock forward by %s seconds%s. It now stands still, so after another action call"
            + " advance_clock again to see delayed effects.";
    String shortfall = passed < seconds * 1000 - 1 ? " only, as the page was too busy" : "";
    return Observation.of(summary.formatted(tenths(passed / 1000), shortfall), List.of());
  }

  private static Observation frames(Tab tab, ToolArguments arguments) {
    List<String> given = arguments.list("times");
    if (!given.stream().allMatch(time -> time.matches("\\d{1,6}(\\.\\d{1,6})?"))) {
      throw new ToolRefusal("'times' must be seconds from the start, such as \"2.5\".");
    }
    List<Double> times = given.stream().limit(MAX_FRAMES).map(Double::valueOf).toList();
    JsonNode video = read(tab, arguments, "videoFrames", times, DEFAULT_FRAMES);
    List<String> images = new ArrayList<>();
    List<String> shown = new ArrayList<>();
    for (JsonNode frame : video.path("frames")) {
      images.add(tab.camera().store(Base64.getDecoder().decode(frame.path("png").asText())));
      shown.add(String.format(Locale.ROOT, "%.2f", frame.path("time").asDouble()));
    }
    String summary =
        images.isEmpty()
            ? "No frame could be read: the file did not load, has no picture, or ends sooner."
            : "Frames at %s of %s seconds."
                .formatted(String.join(", ", shown), tenths(video.path("seconds").asDouble()));
    int wanted = given.isEmpty() ? DEFAULT_FRAMES : given.size();
    String gap =
        images.size() < wanted
            ? "Only %d of %d frames are shown. A call gives at most %d, and none past the end."
                .formatted(images.size(), wanted, MAX_FRAMES)
            : null;
    return new Observation(summary, note(video, summary), null, scope(video), images, gap);
  }

  private static Observation tracks(Tab tab, ToolArguments arguments) {
    JsonNode player = read(tab, arguments, "trackText");
    StringBuilder text = new StringBuilder();
    String gap = null;
    for (JsonNode track : player.path("tracks")) {
      text.append(
          "Track of %s, language \"%s\", label \"%s\": %s\n"
              .formatted(
                  track.path("kind").asText(),
                  track.path("language").asText(),
                  track.path("label").asText(),
                  Notes.count(track.path("cues").size(), "cue")));
      if (!track.path("loaded").asBoolean()) {
        gap = "A track did not load, so its cues are unknown.";
      }
      for (JsonNode cue : track.path("cues")) {
        text.append(tenths(cue.path("start").asDouble())).append('-');
        text.append(tenths(cue.path("end").asDouble())).append(' ');
        text.append(cue.path("text").asText()).append('\n');
      }
    }
    if (text.length() > MAX_TEXT) {
      text.setLength(text.lastIndexOf("\n", MAX_TEXT) + 1);
      gap = "Cues after the first " + MAX_TEXT + " characters are left out.";
    }
    String summary = "The player has " + Notes.count(player.path("tracks").size(), "track") + ".";
    return new Observation(
        summary, note(player, summary), text.toString(), scope(player), List.of(), gap);
  }

  private static JsonNode read(Tab tab, ToolArguments arguments, String function, Object... more) {
    String selector = arguments.matches(tab, 1).get(0).selector();
    if (tab.call(SCRIPT, "isClockTaken").asBoolean()) {
      throw new ToolRefusal(
          "Files do not load while the clock stands still. Use reset_page first.");
    }
    JsonNode player = tab.callAt(selector, SCRIPT, function, more);
    if (player.isNull()) {
      throw new ToolRefusal(selector + " is not an audio or video element, and holds none.");
    }
    return player;
  }

  private static List<Item> note(JsonNode player, String message) {
    return List.of(Notes.of(Tab.element(player), "player", message, Map.of()));
  }

  private static List<String> scope(JsonNode player) {
    return List.of(Tab.element(player).selector());
  }

  private static String tenths(double seconds) {
    return String.format(Locale.ROOT, "%.1f", seconds);
  }
}
