package org.curbcut.probes.rule.site;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;

/** 3.2.3, 3.2.4 and 3.2.6: what a site repeats keeps its order, its names and its place. */
final class Consistency {
  private static final int MAX_LISTED = 12;

  private final Tab tab;
  private final Outline page;
  private final List<Menu> menus;
  private final IdentityHashMap<Outline, OutlineIndex> others = new IdentityHashMap<>();
  private final List<String> buttonsElsewhere;
  private final List<Outline> peers;

  Consistency(Tab tab, Outline page, List<Outline> peers) {
    this.tab = tab;
    this.page = page;
    this.menus = page.menus();
    this.peers = peers;
    peers.forEach(peer -> others.put(peer, OutlineIndex.of(peer)));
    this.buttonsElsewhere =
        peers.stream().flatMap(peer -> indexOf(peer).buttonNames().stream()).distinct().toList();
  }

  private OutlineIndex indexOf(Outline peer) {
    return requireNonNull(others.get(peer));
  }

  /**
   * For each menu, the position of its twin among the peer's; -1 if it has none, or if that is more
   * like another menu of this page.
   */
  private int[] twinMenus(Outline peer) {
    List<Menu> theirs = indexOf(peer).menus();
    return menus.stream()
        .mapToInt(
            menu ->
                menu.twinAmong(theirs)
                    .filter(twin -> twin.twinAmong(menus).filter(menu::equals).isPresent())
                    .map(theirs::indexOf)
                    .orElse(-1))
        .toArray();
  }

  List<Item> navigation() {
    List<Tally> tallies = Stream.generate(Tally::new).limit(menus.size()).toList();
    for (Outline peer : peers) {
      int[] twins = twinMenus(peer);
      for (int i = 0; i < twins.length; i++) {
        if (twins[i] >= 0) {
          tallies.get(i).add(difference(i, twins, peer));
        }
      }
    }
    List<Item> items = new ArrayList<>();
    for (int i = 0; i < menus.size(); i++) {
      Menu menu = menus.get(i);
      tallies.get(i).item(() -> menu.element(tab), "3.2.3", "menu-order").ifPresent(items::add);
    }
    return items;
  }

  private Optional<String> difference(int position, int[] twins, Outline peer) {
    Menu menu = menus.get(position);
    Menu twin = indexOf(peer).menus().get(twins[position]);
    return reordered(menu, twin, peer)
        .or(() -> moved(position, twins, peer))
        .or(() -> elsewhere(menu.first(), twin.first(), peer));
  }

  private static Optional<String> reordered(Menu menu, Menu twin, Outline peer) {
    List<Control> here = menu.sharedWith(twin);
    List<Control> there = twin.sharedWith(menu);
    return jobs(here).equals(jobs(there))
        ? Optional.empty()
        : Optional.of(
            "This menu runs %s, but on %s it runs %s."
                .formatted(listed(here), peer.quoted(), listed(there)));
  }

  private Optional<String> moved(int position, int[] twins, Outline peer) {
    for (int later = position + 1; later < twins.length; later++) {
      if (twins[later] >= 0 && twins[later] < twins[position]) {
        return Optional.of(
            "This menu comes before the one that begins with %s, but on %s it comes after it."
                .formatted(menus.get(later).first().quoted(), peer.quoted()));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> elsewhere(Control here, Control there, Outline peer) {
    return here.place().equals(there.place()) || here.place().isEmpty() || there.place().isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Here %s comes %s the main content, but on %s it comes %s it."
                .formatted(here.quoted(), here.place(), peer.quoted(), there.place()));
  }

  List<Item> identification() {
    List<Item> items = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Control control : page.controls()) {
      // Links in running text are worded to fit their sentence.
      if ((control.menu().isEmpty() && !control.url().isEmpty())
          || control.isDirection()
          || !seen.add(control.job() + control.name())) {
        continue;
      }
      Tally tally = new Tally();
      for (Outline peer : peers) {
        List<Control> twins =
            twins(control, peer)
                .filter(
                    twin ->
                        !twin.name().isEmpty()
                            && (twin.name().equals(control.name()) || !twin.isDirection()))
                .toList();
        if (!twins.isEmpty() && !control.name().isEmpty()) {
          tally.add(
              twins.stream().anyMatch(twin -> Wording.agree(control.name(), twin.name()))
                  ? Optional.empty()
                  : Optional.of(
                      "This is called %s, but what does the same on %s is called %s."
                          .formatted(control.quoted(), peer.quoted(), twins.get(0).quoted())));
        }
      }
      tally
          .item(control::element, "3.2.4", "same-name")
          .or(() -> unmatched(control))
          .ifPresent(items::add);
    }
    return items;
  }

  /** The controls of another page that do the same, in the same part of it. */
  private Stream<Control> twins(Control control, Outline peer) {
    return indexOf(peer).doing(control.job()).stream()
        .filter(
            other ->
                other.menu().isEmpty() == control.menu().isEmpty()
                    && other.place().equals(control.place()));
  }

  /**
   * A control that could not be compared by name, though another page may well have its function.
   */
  private Optional<Item> unmatched(Control control) {
    if (control.name().isEmpty()) {
      List<String> markup =
          peers.stream()
              .flatMap(peer -> twins(control, peer))
              .map(twin -> twin.element().html())
              .distinct()
              .limit(MAX_LISTED)
              .toList();
      return !markup.isEmpty()
          ? Optional.of(
              SiteProbe.item(
                  Item.Kind.CANDIDATE,
                  control.element(),
                  "3.2.4",
                  "unnamed",
                  "This repeated control has no name, so only its look can show whether it is"
                      + " identified consistently.",
                  Map.of("markup_elsewhere", markup)))
          : Optional.empty();
    }
    List<String> names = buttonsElsewhere;
    return !control.isButton() || names.isEmpty() || names.contains(control.name())
        ? Optional.empty()
        : Optional.of(
            SiteProbe.item(
                Item.Kind.CANDIDATE,
                control.element(),
                "3.2.4",
                "unmatched-button",
                "Whether a button of another page does the same as %s under another name needs judgement."
                    .formatted(control.quoted()),
                Map.of("buttons_elsewhere", names.stream().limit(2 * MAX_LISTED).toList())));
  }

  List<Item> help() {
    List<Item> items = new ArrayList<>();
    for (Control control : page.controls()) {
      if (!control.help()) {
        continue;
      }
      Tally tally = new Tally();
      List<Control> here = offering(page, control);
      for (Outline peer : peers) {
        List<Control> there = offering(peer, control);
        if (!there.isEmpty()) {
          // One mention in the usual place is enough, wherever else the page repeats it.
          boolean agrees =
              here.stream()
                  .anyMatch(a -> there.stream().anyMatch(b -> displaced(a, b, peer).isEmpty()));
          tally.add(agrees ? Optional.empty() : displaced(here.get(0), there.get(0), peer));
        }
      }
      tally.item(control::element, "3.2.6", "help-order").ifPresent(items::add);
    }
    return items;
  }

  private Optional<String> displaced(Control here, Control there, Outline peer) {
    return elsewhere(here, there, peer).or(() -> overtaken(here, there, peer));
  }

  private static List<Control> offering(Outline outline, Control help) {
    return help.job().isEmpty()
        ? outline.controls().stream().filter(c -> c.name().equals(help.name())).toList()
        : OutlineIndex.of(outline).doing(help.job());
  }

  /** Says so if a repeated control lies before the help on one page and after it on the other. */
  private Optional<String> overtaken(Control here, Control there, Outline peer) {
    Map<String, Boolean> theirs = sides(peer, there);
    Map<String, Boolean> ours = sides(page, here);
    return page.controls().stream()
        .filter(c -> ours.containsKey(c.job()) && theirs.containsKey(c.job()))
        .filter(c -> !Objects.equals(ours.get(c.job()), theirs.get(c.job())))
        .findFirst()
        .map(
            c ->
                "Here %s and %s come in the opposite order to that on %s."
                    .formatted(here.quoted(), c.quoted(), peer.quoted()));
  }

  /**
   * By job, whether a menu control in the help's part of the page precedes it; none that is on both
   * sides.
   */
  private static Map<String, Boolean> sides(Outline outline, Control help) {
    Set<String> before = new HashSet<>();
    Set<String> after = new HashSet<>();
    Set<String> side = before;
    for (Control control : outline.controls()) {
      if (control.equals(help)) {
        side = after;
      } else if (!control.menu().isEmpty()
          && !control.job().isEmpty()
          && control.place().equals(help.place())) {
        side.add(control.job());
      }
    }
    return Stream.concat(before.stream(), after.stream())
        .filter(job -> before.contains(job) != after.contains(job))
        .collect(Collectors.toMap(job -> job, before::contains));
  }

  private static List<String> jobs(List<Control> controls) {
    return controls.stream().map(Control::job).toList();
  }

  private static String listed(List<Control> controls) {
    return controls.stream()
        .limit(MAX_LISTED)
        .map(Control::quoted)
        .collect(Collectors.joining(", "));
  }
}
