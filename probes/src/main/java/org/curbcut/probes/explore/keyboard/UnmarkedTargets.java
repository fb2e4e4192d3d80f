package org.curbcut.probes.explore.keyboard;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.record.keyboard.Target;

/** Finds what answers a click through an ancestor's listener, and shows no sign of it. */
final class UnmarkedTargets {
  private UnmarkedTargets() {}

  /**
   * Has the page note what is shown now and may answer, and says whether there is any.
   *
   * @param holders what to search; the scope, if there are none
   */
  static boolean note(Driver driver, List<String> holders, List<Target> known) {
    List<String> tried =
        known.stream()
            .filter(target -> !target.container() || target.sign() != Target.Sign.LISTENER)
            .flatMap(target -> Stream.concat(Stream.of(target.element()), target.alike().stream()))
            .map(Element::selector)
            .toList();
    return driver.everywhere(Boolean.class, "noteUnmarked", holders, tried).contains(true);
  }

  /** Clicks what was noted, and gives what answered. */
  static List<Target> find(Driver driver, List<Target> known) {
    List<Target> found = driver.everywhere(Target.class, "clickUnmarked");
    if (!found.isEmpty()) {
      driver.touch();
    }
    Set<String> names = known.stream().map(Target::name).collect(Collectors.toSet());
    return found.stream().filter(target -> !names.contains(target.name())).toList();
  }
}
