package org.curbcut.probes.rule.site;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Item;

/** 3.2.4: the controls that a site repeats keep their names. */
record ControlNames(Outline page, List<Outline> peers) {
  List<Item> items() {
    List<Item> items = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Control control : page.controls()) {
      // Links in running text are worded to fit their sentence.
      boolean inText = control.menu().isEmpty() && !control.url().isEmpty();
      if (!inText && seen.add(control.job() + control.name())) {
        (control.name().isEmpty() ? unnamed(control) : named(control)).ifPresent(items::add);
      }
    }
    unmatched().ifPresent(items::add);
    return items;
  }

  private Optional<Item> named(Control control) {
    Tally tally = new Tally();
    boolean sure = true;
    for (Outline peer : peers) {
      List<Control> twins = twins(control, peer).filter(twin -> !twin.name().isEmpty()).toList();
      if (twins.stream().anyMatch(twin -> Wording.same(control.name(), twin.name()))) {
        tally.add(Optional.empty());
      } else if (!twins.isEmpty()
          && !isRelative(control)
          && !twins.stream().allMatch(this::isRelative)) {
        tally.add(
            Optional.of(
                "This is called %s, but what does the same on %s is called %s."
                    .formatted(control.quoted(), peer.quoted(), twins.get(0).quoted())));
        sure &=
            isOneFunction(control, peer)
                && twins.stream().noneMatch(twin -> Wording.overlap(control.name(), twin.name()));
      }
    }
    if (sure || tally.oddity().isEmpty()) {
      return tally.item(control::element, "3.2.4", "same-name", "");
    }
    return Optional.of(
        SiteProbe.item(
            Item.Kind.CANDIDATE,
            control.element(),
            "3.2.4",
            "different-names",
            "What seems to be one function has several names on the site. Whether a visitor would"
                + " know it again needs judgement.",
            Map.of("names", everywhere(control, Control::name))));
  }

  /**
   * Whether the controls with this job do the same beyond doubt, which an icon or id cannot show.
   */
  private boolean isOneFunction(Control control, Outline peer) {
    return control.job().equals(Control.SEARCH)
        || (!control.url().isEmpty()
            && !control.place().equals("in")
            && OutlineIndex.of(page).menus().stream()
                .filter(menu -> menu.first().menu().equals(control.menu()))
                .anyMatch(menu -> menu.twinAmong(OutlineIndex.of(peer).menus()).isPresent()));
  }

  /**
   * Whether a link's name is a direction, such as “Next”, and so leads elsewhere on other pages.
   */
  private boolean isRelative(Control link) {
    return !link.url().isEmpty()
        && site()
            .map(member -> OutlineIndex.of(member).called(link.name()))
            .anyMatch(
                named ->
                    !named.isEmpty() && named.stream().noneMatch(c -> c.job().equals(link.job())));
  }

  /** The controls of a page that do the same, in the same part of it. */
  private static Stream<Control> twins(Control control, Outline peer) {
    return OutlineIndex.of(peer).doing(control.job()).stream()
        .filter(
            other ->
                other.menu().isEmpty() == control.menu().isEmpty()
                    && other.place().equals(control.place()));
  }

  private Stream<Outline> site() {
    return Stream.concat(Stream.of(page), peers.stream());
  }

  /** Sorted, so that each page of the site asks the same question. */
  private List<String> everywhere(Control control, Function<Control, String> aspect) {
    return site()
        .flatMap(member -> twins(control, member))
        .map(aspect)
        .distinct()
        .sorted()
        .toList();
  }

  private Optional<Item> unnamed(Control control) {
    if (peers.stream().allMatch(peer -> twins(control, peer).findAny().isEmpty())) {
      return Optional.empty();
    }
    return Optional.of(
        SiteProbe.item(
            Item.Kind.CANDIDATE,
            control.element(),
            "3.2.4",
            "unnamed",
            "This repeated control has no name, so only its look can show whether it is identified"
                + " consistently.",
            Map.of("markup_on_the_site", everywhere(control, twin -> twin.element().html()))));
  }

  /** The buttons whose names no other page has, if another has buttons that this one lacks. */
  private Optional<Item> unmatched() {
    List<String> elsewhere =
        peers.stream()
            .flatMap(peer -> OutlineIndex.of(peer).buttonNames().stream())
            .distinct()
            .sorted()
            .toList();
    List<String> here = OutlineIndex.of(page).buttonNames();
    List<Map<String, String>> own =
        page.controls().stream()
            .filter(c -> c.isButton() && !c.name().isEmpty() && !elsewhere.contains(c.name()))
            .map(Control::name)
            .distinct()
            .map(this::firstNamed)
            .toList();
    List<String> theirs = elsewhere.stream().filter(name -> !here.contains(name)).toList();
    return own.isEmpty() || theirs.isEmpty()
        ? Optional.empty()
        : Optional.of(
            SiteProbe.item(
                Item.Kind.CANDIDATE,
                page.root(),
                "3.2.4",
                "unmatched-button",
                "Whether a button of another page does the same as one of these under another name"
                    + " needs judgement.",
                Map.of("buttons_here", own, "buttons_elsewhere", theirs)));
  }

  private Map<String, String> firstNamed(String name) {
    return page.controls().stream()
        .filter(control -> control.isButton() && control.name().equals(name))
        .findFirst()
        .orElseThrow()
        .cited();
  }
}
