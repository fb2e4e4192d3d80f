package org.curbcut.probes.explore.keyboard;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.Json;
import org.curbcut.probes.record.keyboard.HoverMenu;
import org.curbcut.probes.record.keyboard.HoverMenu.Member;
import org.curbcut.probes.record.keyboard.HoverMenu.Trigger;
import org.curbcut.probes.record.keyboard.Routes;

/** Finds controls that appear under the pointer, and looks for a key that shows them too. */
final class MenuHoverer {
  private static final int MAX_MEMBERS = 15;
  private static final List<String> OPENERS = List.of("Enter", "Space", "ArrowDown", "ArrowRight");

  /** Pointing at a trigger showed no control. */
  private record Idle() {}

  private final Driver driver;
  private final Routes routes;
  private final Set<String> stops;

  MenuHoverer(Driver driver, Routes routes, Set<String> stops) {
    this.driver = driver;
    this.routes = routes;
    this.stops = stops;
  }

  /** The page must be as it was when the triggers were found. */
  List<HoverMenu> tryAll(List<Trigger> triggers) {
    Map<Trigger, List<Member>> menus = new LinkedHashMap<>();
    var unused = appeared();
    for (Trigger trigger : triggers) {
      String key = Json.compact(trigger);
      if (driver.site().recall(Idle.class, key).isEmpty()
          && driver.tab().input().hover(trigger.element().selector())) {
        List<Member> revealed = appeared();
        if (revealed.isEmpty()) {
          driver.site().remember(key, new Idle());
          continue;
        }
        driver.touch();
        List<Member> unreached =
            revealed.stream().filter(m -> !stops.contains(m.selector())).toList();
        if (!unreached.isEmpty()) {
          menus.put(trigger, unreached);
        }
        // An open menu may cover the next trigger, or have pushed it aside.
        driver
            .tab()
            .input()
            .movePointer(driver.tab().display().width() - 1, driver.tab().display().height() - 1);
        driver.focus(true);
      }
    }
    driver.tab().input().movePointer(-1, -1);
    driver.restore();
    return menus.entrySet().stream().map(menu -> byKeys(menu.getKey(), menu.getValue())).toList();
  }

  private HoverMenu byKeys(Trigger trigger, List<Member> revealed) {
    List<Member> unlinked =
        revealed.stream().filter(m -> routes.linkTo(m.destination()).isEmpty()).toList();
    boolean opens =
        !unlinked.isEmpty()
            && (opensInWidget(trigger, unlinked)
                || trigger.stops().stream().anyMatch(stop -> opens(stop, unlinked)));
    return new HoverMenu(trigger, unlinked, opens);
  }

  /** Goes to the trigger with arrow keys, and tries there each key that may open a submenu. */
  private boolean opensInWidget(Trigger trigger, List<Member> menu) {
    String stop = trigger.widgetStop();
    return stop != null
        && OPENERS.stream()
            .anyMatch(
                key -> {
                  if (!arrowTo(stop, trigger.element().selector())) {
                    return false;
                  }
                  driver.press(key);
                  return isOpen(menu);
                });
  }

  private boolean arrowTo(String stop, String member) {
    if (!driver.focusOn(stop)) {
      return false;
    }
    for (String arrow : List.of("ArrowRight", "ArrowDown")) {
      for (int step = 0; step < MAX_MEMBERS; step++) {
        if (driver.at(member, "isCurrent").asBoolean()) {
          return true;
        }
        driver.move(arrow);
      }
    }
    return false;
  }

  private boolean isOpen(List<Member> menu) {
    return driver
        .everywhere(Boolean.class, "showsAny", menu.stream().map(Member::selector).toList())
        .contains(true);
  }

  private boolean opens(String stop, List<Member> menu) {
    Set<String> wanted = menu.stream().map(Member::selector).collect(Collectors.toSet());

    if (!driver.focusOn(stop)) {
      return false;
    }
    // A menu that shows on focus but shuts before Tab gets into it is of no use.
    if (isOpen(menu)) {
      return Stream.of("ArrowDown", "Enter", "Space")
          .anyMatch(key -> entersAfter(key, stop, wanted));
    }
    for (String key : OPENERS) {
      driver.press(key);
      if (isOpen(menu)) {
        return true;
      }
    }
    return false;
  }

  private boolean entersAfter(String key, String stop, Set<String> menu) {
    return driver.focusOn(stop)
        && (driver.operate(key).filter(s -> menu.contains(s.name())).isPresent()
            || driver.move(Walk.FORWARD).filter(s -> menu.contains(s.name())).isPresent());
  }

  private List<Member> appeared() {
    return driver.everywhere(Member.class, "newControls");
  }
}
