package org.curbcut.probes.rule.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;

/** 3.2.3: the menus that a site repeats keep their order. */
final class MenuOrder {
  private static final int MAX_LISTED = 12;

  private final Tab tab;
  private final List<Menu> menus;
  private final List<Outline> peers;

  MenuOrder(Tab tab, Outline page, List<Outline> peers) {
    this.tab = tab;
    this.menus = page.menus();
    this.peers = peers;
  }

  /**
   * For each menu, the position of its twin among the peer's; -1 if it has none, or if that is more
   * like another menu of this page.
   */
  private int[] twinMenus(Outline peer) {
    List<Menu> theirs = OutlineIndex.of(peer).menus();
    return menus.stream()
        .mapToInt(
            menu ->
                menu.twinAmong(theirs)
                    .filter(twin -> twin.twinAmong(menus).filter(menu::equals).isPresent())
                    .map(theirs::indexOf)
                    .orElse(-1))
        .toArray();
  }

  List<Item> items() {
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
      String doubt =
          menu.first().place().equals("in")
              ? "It lies in the content, so whether it is the site's navigation needs judgement."
              : "";
      tallies
          .get(i)
          .item(() -> menu.element(tab), "3.2.3", "menu-order", doubt)
          .ifPresent(items::add);
    }
    return items;
  }

  private Optional<String> difference(int position, int[] twins, Outline peer) {
    Menu menu = menus.get(position);
    Menu twin = OutlineIndex.of(peer).menus().get(twins[position]);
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

  /** Says so if two controls lie on different sides of the main content. */
  static Optional<String> elsewhere(Control here, Control there, Outline peer) {
    return here.place().equals(there.place()) || here.place().isEmpty() || there.place().isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Here %s comes %s the main content, but on %s it comes %s it."
                .formatted(here.quoted(), here.place(), peer.quoted(), there.place()));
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
