package org.curbcut.probes.rule.site;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Item;

/**
 * 3.2.6: help that a site repeats keeps its place. Anything may be help in some language, so all
 * that is repeated is compared, and only what has moved is asked about.
 */
record HelpPlaces(Outline page, List<Outline> peers) {
  List<Item> items() {
    List<Set<String>> overtaken = peers.stream().map(this::overtaken).toList();
    List<Outline> contactPages =
        Stream.concat(Stream.of(page), peers.stream()).filter(Outline::contact).toList();
    List<Item> items = new ArrayList<>();
    List<Map<String, String>> moved = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    boolean repeats = false;
    List<Control> contentLast =
        Stream.concat(page.controls().stream(), page.offers().stream())
            .sorted(Comparator.comparing(control -> control.place().equals("in")))
            .toList();
    for (Control control : contentLast) {
      boolean help = control.help() || contactPages.stream().anyMatch(control::leadsTo);
      if (isMention(control)
          || !seen.add(control.job() + (control.isButton() ? control.name() : ""))) {
        continue;
      }
      Tally tally = new Tally();
      for (int i = 0; i < peers.size(); i++) {
        List<Control> there = standing(peers.get(i), control);
        if (!there.isEmpty()) {
          repeats = true;
          tally.add(displaced(standing(page, control), there, peers.get(i), overtaken.get(i)));
        }
      }
      if (help) {
        String doubt =
            control.place().equals("in")
                ? "Whether this is the site's help or only a mention needs judgement."
                : "";
        tally.item(control::element, "3.2.6", "help-order", doubt).ifPresent(items::add);
      } else if (tally.oddity().isPresent()) {
        Map<String, String> fact = control.cited();
        fact.put("moved", tally.oddity().orElseThrow());
        moved.add(fact);
      }
    }
    if (repeats) {
      items.add(
          SiteProbe.item(
              moved.isEmpty() ? Item.Kind.PASS : Item.Kind.CANDIDATE,
              page.root(),
              "3.2.6",
              "moved-controls",
              moved.isEmpty()
                  ? "Whatever else the site repeats keeps its place."
                  : "These have another place on other pages. Whether any offers help needs"
                      + " judgement.",
              moved.isEmpty() ? Map.of() : Map.of("controls", moved)));
    }
    return items;
  }

  /** Whether it is an ordinary link of the content, which has no standing place. */
  private static boolean isMention(Control control) {
    return control.place().equals("in") && !control.url().isEmpty() && !control.help();
  }

  private static List<Control> standing(Outline outline, Control like) {
    OutlineIndex index = OutlineIndex.of(outline);
    // In the content, a button has no job but what its name tells.
    Stream<Control> namesakes =
        like.isButton() && !like.name().isEmpty()
            ? index.called(like.name()).stream().filter(Control::isButton)
            : Stream.empty();
    return Stream.concat(index.doing(like.job()).stream(), namesakes)
        .filter(c -> !isMention(c))
        .toList();
  }

  /** One of them in the usual place is enough, wherever else the page repeats it. */
  private static Optional<String> displaced(
      List<Control> here, List<Control> there, Outline peer, Set<String> overtaken) {
    List<Control> level =
        here.stream()
            .filter(a -> there.stream().anyMatch(b -> MenuOrder.elsewhere(a, b, peer).isEmpty()))
            .toList();
    if (level.isEmpty()) {
      return MenuOrder.elsewhere(here.get(0), there.get(0), peer);
    }
    return level.stream().allMatch(control -> overtaken.contains(control.slot()))
        ? Optional.of(
            "Here %s has another position among the repeated controls than on %s."
                .formatted(level.get(0).quoted(), peer.quoted()))
        : Optional.empty();
  }

  /** The slots that have another before them on one page, and after them on the other. */
  private Set<String> overtaken(Outline peer) {
    Map<String, Integer> ranks = new HashMap<>();
    OutlineIndex.of(peer).sequence().forEach(slot -> ranks.put(slot, ranks.size()));
    List<String> shared =
        OutlineIndex.of(page).sequence().stream().filter(ranks::containsKey).toList();
    int[] theirs = shared.stream().mapToInt(slot -> ranks.getOrDefault(slot, 0)).toArray();
    Set<String> found = new HashSet<>();
    int highest = -1;
    int lowest = Integer.MAX_VALUE;
    for (int i = 0; i < theirs.length; i++) {
      int back = theirs.length - 1 - i;
      if (theirs[i] < highest) {
        found.add(shared.get(i));
      }
      if (theirs[back] > lowest) {
        found.add(shared.get(back));
      }
      highest = Math.max(highest, theirs[i]);
      lowest = Math.min(lowest, theirs[back]);
    }
    return found;
  }
}
