package org.curbcut.probes.explore.state;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.curbcut.probes.record.Content;

/** Keeps track of what a visitor may be able to reveal, and the search has not. */
final class Gaps {
  /** What a part is taken to hold if it was never made. */
  private static final Set<Content> UNKNOWN =
      EnumSet.complementOf(EnumSet.of(Content.MEDIA, Content.MOTION));

  private final List<HiddenPanel> hidden;
  private final List<Unopened> missed = new ArrayList<>();

  Gaps(List<HiddenPanel> atFirst) {
    hidden = new ArrayList<>(atFirst);
  }

  /** Strikes off the hidden panels that this load has shown, and their copies. */
  void update(StatePage page) {
    if (hidden.isEmpty()) {
      return;
    }
    Set<String> still = page.hiddenPanels().stream().map(HiddenPanel::name).collect(toSet());
    Set<String> shown =
        hidden.stream()
            .filter(panel -> page.hid(panel) && !still.contains(panel.name()))
            .map(HiddenPanel::likeness)
            .collect(toSet());
    hidden.removeIf(panel -> shown.contains(panel.likeness()));
  }

  void add(String what) {
    missed.add(new Unopened(what, UNKNOWN));
  }

  void add(Opener opener) {
    add(openedBy(opener));
  }

  /** {@code failure} is a clause. */
  void add(Opener opener, String failure) {
    add(openedBy(opener) + ", as " + failure);
  }

  private static String openedBy(Opener opener) {
    String label = opener.step().label();
    return "what " + (label.isEmpty() ? opener.step().selector() : '"' + label + '"') + " opens";
  }

  List<Unopened> all() {
    return Stream.concat(
            missed.stream(),
            hidden.stream().map(panel -> new Unopened(panel.name(), panel.content())))
        .toList();
  }
}
