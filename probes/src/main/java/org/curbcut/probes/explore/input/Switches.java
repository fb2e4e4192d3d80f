package org.curbcut.probes.explore.input;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.curbcut.browser.Script;
import org.curbcut.probes.explore.FrameCalls;
import org.curbcut.probes.explore.Slices;
import org.curbcut.probes.record.input.SwitchTrials;

/** Tries the controls that may turn a kind of input off. */
public final class Switches {
  private static final Script SCRIPT = Script.of(Switches.class, "explore/input/switches");
  private static final int MAX_TRIED = 16;

  /** Ranks from here on are of buttons that nothing ties to the topic. */
  private static final int UNRELATED = 4;

  /**
   * A control to try.
   *
   * @param opener what brings it up; empty if nothing has to, or nothing was found to
   * @param via the opener's label
   * @param shown whether a user can see it, once the opener is pressed
   * @param named whether its words are about the input
   */
  record Switch(
      String opener, String via, String control, boolean shown, boolean named, int rank) {}

  /** With {@code opened}, the search has pressed a control, which may be a switch itself. */
  record Listed(List<Switch> switches, boolean opened) {}

  /** What working a control did that a switch does not. */
  enum SideEffect {
    NONE,
    ALTERS,
    OPENS
  }

  private Switches() {}

  /**
   * Works one control after another, until each input has been silenced by one of them.
   *
   * <p>Most controls change nothing, which the page can show as it is. But silence may be left over
   * from an earlier trial, so it counts only on a fresh load.
   *
   * @param topic a pattern for the words that name the input
   * @param inputs the keys or movements that the page answers
   * @param send sends them again, and gives those that are still answered
   */
  public static SwitchTrials search(
      InputPage page, String topic, List<String> inputs, Supplier<List<String>> send) {
    page.restore();
    List<Listed> listed =
        Slices.everywhere(page.tab(), Listed.class, SCRIPT, "findSwitches", topic);
    List<Switch> found = listed.stream().flatMap(frame -> frame.switches().stream()).toList();
    boolean mayBeOff =
        listed.stream().anyMatch(Listed::opened) && send.get().size() < inputs.size();
    Set<String> left = new HashSet<>(inputs);
    List<SwitchTrials.Trial> trials = new ArrayList<>();
    for (Switch control : found.subList(0, Math.min(found.size(), MAX_TRIED))) {
      SideEffect side = mayBeOff ? SideEffect.NONE : flip(page, control);
      List<String> answered = mayBeOff ? List.of() : send.get();
      if (answered.size() < inputs.size() && counts(control, side)) {
        page.reload();
        side = flip(page, control);
        answered = send.get();
      }
      mayBeOff = answered.size() < inputs.size();
      if (!counts(control, side)) {
        continue;
      }
      boolean diverts = side == SideEffect.OPENS || (side == SideEffect.ALTERS && !control.named());
      trials.add(
          new SwitchTrials.Trial(
              control.control(),
              control.shown(),
              diverts,
              answered,
              control.via().isEmpty() ? null : control.via()));
      left.retainAll(answered);
      if (left.isEmpty()) {
        break;
      }
    }
    return new SwitchTrials(
        trials,
        found.stream().skip(MAX_TRIED).anyMatch(control -> control.rank() < UNRELATED),
        FrameCalls.read(page.tab(), SwitchTrials.Hint.class, SCRIPT, "hint", topic).stream()
            .findFirst()
            .orElse(null));
  }

  private static boolean counts(Switch control, SideEffect side) {
    return control.named() || side != SideEffect.OPENS;
  }

  private static SideEffect flip(InputPage page, Switch control) {
    return Slices.at(
            page.tab(), control.control(), SideEffect.class, SCRIPT, "flip", control.opener())
        .get(0);
  }
}
