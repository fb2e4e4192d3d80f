package org.curbcut.probes.rule.time;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.PageText.cut;
import static org.curbcut.probes.rule.time.TimeItems.item;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.time.Sound;
import org.curbcut.probes.record.time.Watch;
import org.curbcut.probes.rule.WordPattern;

/** 1.4.2: whether sound that starts by itself can be silenced. */
final class SoundRules {
  private static final WordPattern NAMED_KEY =
      WordPattern.of("\\b(press|hit)\\b.{1,30}\\b(pause|stop|mute)");

  private SoundRules() {}

  /**
   * @param incomplete whether some of the page's scripts did not load
   */
  static List<Item> judge(Watch watch, boolean incomplete) {
    boolean elsewhere = watch.framed() || NAMED_KEY.isIn(watch.text());
    return watch.sounds().stream()
        .map(
            sound ->
                judge(
                    sound,
                    elsewhere
                        || sound.controlsLeft()
                        || (sound.likelyControl() && (incomplete || sound.untried() != null))))
        .toList();
  }

  private static Item judge(Sound sound, boolean controlUntried) {
    if (sound.untried() == Sound.Untried.BRIEF) {
      return item(
          PASS,
          sound.element(),
          "1.4.2",
          "autoplay",
          "This plays by itself, but is silent or is heard for 3 seconds at most.");
    }
    if (sound.untried() == Sound.Untried.OWN_CONTROLS) {
      return item(
          PASS,
          sound.element(),
          "1.4.2",
          "autoplay",
          "This plays by itself, and shows the browser's own controls.");
    }
    Sound.Silencer silencer = sound.silencer();
    if (silencer == null) {
      return controlUntried
          ? say(CANDIDATE, sound, "A control that may silence it could not be tried.")
          : say(
              sound.loaded() || sound.loopingAudio() ? VIOLATION : CANDIDATE,
              sound,
              "No control was found that pauses or mutes it.");
    }
    if (silencer.name().isEmpty() || silencer.concealed()) {
      return say(
          VIOLATION,
          sound,
          "The control that silences it has no name or is hidden from screen readers, whose users"
              + " need it most.");
    }
    String works = "The control \"" + cut(silencer.name()) + "\" silences it";
    return silencer.reachable()
        ? say(PASS, sound, works + ".")
        : say(CANDIDATE, sound, works + ", but may not be visible or reachable by keyboard.");
  }

  private static Item say(Item.Kind kind, Sound sound, String rest) {
    String what =
        sound.loaded()
            ? "Sound starts by itself and plays " + TimeItems.lasting(sound.seconds())
            : "This is set to play aloud by itself, though its file did not load here";
    return item(kind, sound.element(), "1.4.2", "autoplay", what + ". " + rest)
        .withFacts(Map.of("source", Objects.requireNonNullElse(sound.source(), "synthesized")));
  }
}
