package org.curbcut.probes.rule.pointer;

import java.util.List;
import java.util.Optional;
import org.curbcut.core.Json;

/** The controls that may turn a kind of input off. Each is tried on a fresh load. */
final class Switches {
  private static final int MAX_TRIED = 6;

  /** Ranks from here on are of toggles that nothing ties to the topic. */
  private static final int UNRELATED = 4;

  /**
   * A control to try.
   *
   * @param opener what brings it up; empty if nothing has to, or nothing was found to
   * @param shown whether a user can see it, once the opener is pressed
   */
  record Switch(String opener, String control, boolean shown, int rank) {}

  private final Rig rig;
  private final String topic;
  private final List<Switch> found;

  /** The topic is a pattern for the words that name the input. */
  Switches(Rig rig, String topic) {
    this.rig = rig;
    this.topic = topic;
    rig.reset();
    this.found =
        rig.everywhere("findSwitches", topic).stream()
            .map(json -> Json.MAPPER.convertValue(json, Switch.class))
            .toList();
  }

  List<Switch> likeliest() {
    return found.stream().limit(MAX_TRIED).toList();
  }

  void flip(Switch control) {
    rig.reset();
    rig.at(control.control(), "flip", control.opener());
  }

  /** What is unknown, if none of the switches worked; empty if the page plainly has none. */
  Optional<String> doubt() {
    if (found.stream().skip(MAX_TRIED).anyMatch(control -> control.rank() < UNRELATED)) {
      return Optional.of("whether one of the controls that were not tried turns it off");
    }
    return rig.everywhere("pointsElsewhere", topic).stream()
        .map(hint -> "whether " + hint.asText())
        .findFirst();
  }
}
