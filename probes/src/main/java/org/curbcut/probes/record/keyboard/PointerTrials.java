package org.curbcut.probes.record.keyboard;

import java.util.List;

/**
 * What a pointer can do on the page as it loaded, beside what keys can.
 *
 * @param hovered how many elements were pointed at
 * @param unexamined what was left out of hovering, in sentences
 */
public record PointerTrials(
    TargetTrials targets, List<HoverMenu> menus, int hovered, List<String> unexamined) {

  public static final PointerTrials NONE =
      new PointerTrials(
          new TargetTrials(new Routes(List.of(), List.of()), List.of(), List.of(), List.of()),
          List.of(),
          0,
          List.of());
}
