package org.curbcut.probes.rule.contrast;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;

/** What styles or screenshots have shown of one subject, and what follows from it. */
final class Reading {
  /** Fewer failing letters than this share may be a neighbour's ink or a speck in a picture. */
  private static final double FAILING_SHARE = 0.15;

  /** Text this close to its background is not faint but unseen. */
  private static final double UNSEEN = 1.02;

  private final Subject subject;
  private final List<Letter> letters = new ArrayList<>();
  private boolean veiled;

  Reading(Subject subject) {
    this.subject = subject;
    List<Integer> computed = subject.computed();
    if (computed != null) {
      double ratio = Colours.ratio(computed.get(0), computed.get(1));
      letters.add(new Letter(computed.get(0), computed.get(1), ratio, ratio));
    }
  }

  void add(Sighting sighting, Exposures exposures) {
    veiled |= sighting.veiled();
    for (Rectangle box : sighting.pixels()) {
      letters.addAll(exposures.take(box, subject.size(), subject.alpha()));
    }
  }

  /** Empty if the subject paints nothing. */
  Optional<Item> item() {
    if (subject.alpha() == 0 && !subject.outlined()) {
      return Optional.empty();
    }
    if (subject.exempt()) {
      return Optional.of(item(PASS, "It is a symbol or belongs to a disabled control.", Map.of()));
    }
    return letters.isEmpty() ? Optional.empty() : Optional.of(text());
  }

  private Item text() {
    double required = Colours.required(subject.size(), subject.weight());
    letters.sort(Comparator.comparingDouble(Letter::ratio));
    if (letters.get(0).ratio() >= required) {
      return item(
          PASS, "Its contrast is enough.", Map.of("ratio", Colours.shown(letters.get(0).ratio())));
    }
    List<Letter> failing = letters.stream().filter(letter -> letter.highest() < required).toList();
    Letter worst = failing.isEmpty() ? letters.get(0) : failing.get(0);
    double best = letters.get(letters.size() - 1).ratio();
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("text", subject.text());
    facts.put("ratio", Colours.shown(worst.ratio()));
    if (best - worst.ratio() > 0.1) {
      facts.put("best_ratio", Colours.shown(best));
    }
    facts.put("required", required);
    facts.put("foreground", Colours.hex(worst.foreground()));
    facts.put("background", Colours.hex(worst.background()));
    facts.put("font", "%spx, weight %s".formatted(Colours.shown(subject.size()), subject.weight()));
    String measured =
        "Its %s has a contrast of %s:1 and needs %s:1"
            .formatted(noun(), Colours.shown(worst.ratio()), required == 3 ? "3" : "4.5");
    return doubt(failing.size(), best)
        .map(doubt -> item(CANDIDATE, measured + "; whether " + doubt + " needs a look.", facts))
        .orElseGet(() -> item(VIOLATION, measured + ".", facts));
  }

  private Optional<String> doubt(int failing, double best) {
    if (!subject.doubt().isEmpty()) {
      return Optional.of("it is exempt as " + subject.doubt());
    }
    if (subject.outlined()) {
      return Optional.of("its outline makes up for that");
    }
    if (veiled || best < UNSEEN) {
      return Optional.of("a visitor is ever meant to see it");
    }
    boolean widespread =
        failing == letters.size()
            || (failing >= Math.max(2, letters.size() * FAILING_SHARE)
                && !subject.part().equals("mixed"));
    return widespread ? Optional.empty() : Optional.of("that holds for whole letters");
  }

  private String noun() {
    return switch (subject.part()) {
      case "generated", "mixed" -> "generated text";
      case "hover" -> "text under the pointer";
      case "focus" -> "text, when it has focus,";
      default -> subject.part();
    };
  }

  private Item item(Item.Kind kind, String message, Map<String, Object> facts) {
    Impact impact = kind == VIOLATION ? Impact.SERIOUS : null;
    return new Item(
        kind, subject.element(), List.of("1.4.3"), "text-contrast", message, impact, facts, null);
  }
}
