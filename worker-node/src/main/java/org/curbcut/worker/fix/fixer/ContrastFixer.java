package org.curbcut.worker.fix.fixer;

import java.util.List;
import java.util.Optional;
import org.curbcut.worker.fix.source.Edit;
import org.curbcut.worker.probe.contrast.Colours;

/** Gives faint text the nearest colour that passes. */
final class ContrastFixer implements Fixer {
  /** Other checkers round differently. */
  private static final double MARGIN = 0.02;

  @Override
  public String name() {
    return "contrast";
  }

  @Override
  public List<Proposal> propose(Draft draft) {
    return draft.spots("text-contrast|color-contrast").stream()
        .flatMap(spot -> propose(spot).stream())
        .toList();
  }

  private static Optional<Proposal> propose(Draft.Spot spot) {
    String old = spot.fact("foreground", "fg_color");
    String background = spot.fact("background", "bg_color");
    String required = spot.fact("required", "expected_contrast_ratio").replace(":1", "");
    if (!(old + background).matches("(#\\p{XDigit}{6}){2}") || required.isEmpty()) {
      return Optional.empty();
    }
    int behind = Integer.decode(background);
    return Shades.nearest(Integer.decode(old), behind, Double.parseDouble(required) + MARGIN)
        .map(
            shade ->
                new Proposal(
                    spot.subject(),
                    "color",
                    old,
                    Colours.hex(shade),
                    "It is the nearest shade that passes on %s, with %s:1."
                        .formatted(background, Colours.shown(Colours.ratio(shade, behind))),
                    0.9,
                    List.of(
                        new Edit.Colour(spot.subject().mark(), Colours.hex(shade) + " !important")),
                    spot.faults(),
                    List.of()));
  }
}
