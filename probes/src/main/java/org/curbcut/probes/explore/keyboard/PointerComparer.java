package org.curbcut.probes.explore.keyboard;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.curbcut.core.evidence.PageState;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.record.keyboard.HoverMenu;
import org.curbcut.probes.record.keyboard.PointerTrials;
import org.curbcut.probes.record.keyboard.Routes;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.TabWalk;
import org.curbcut.probes.record.keyboard.Target;
import org.curbcut.probes.record.keyboard.TargetTrials;

/**
 * Points at and clicks what the loaded page offers a pointer, and tries keys for the same effects.
 */
public final class PointerComparer implements Procedure<PointerTrials> {
  private static final int MAX_TRIGGERS = 80;

  /** Few, since {@link ButtonPresser} presses one of each kind of the others. */
  private static final int NEARBY_BUTTONS = 4;

  @Override
  public Class<PointerTrials> part() {
    return PointerTrials.class;
  }

  @Override
  public List<Class<? extends Record>> needs() {
    return List.of(TabWalk.class);
  }

  @Override
  public Optional<PointerTrials> skip(ExploredPage page) {
    return States.isFleeting(page.state()) ? Optional.of(PointerTrials.NONE) : Optional.empty();
  }

  @Override
  public PointerTrials explore(ExploredPage page) {
    if (!States.needsTrials(page)) {
      return PointerTrials.NONE;
    }
    TabWalk walk = page.part(TabWalk.class);
    Driver driver = new Driver(page, Set.of());
    boolean walked = page.state().equals(PageState.RESTING);
    List<Stop> stops = walked ? walk.kept() : driver.everywhere(Stop.class, "shownStops");
    Set<String> reachable =
        walked ? walk.reachable() : stops.stream().map(Stop::name).collect(Collectors.toSet());
    Routes routes = new Routes(stops, driver.everywhere(String.class, "hiddenDestinations"));
    List<Target> targets =
        new ArrayList<>(driver.everywhere(Target.class, "pointerTargets", reachable));
    // What opened the state has been tried where it was first shown.
    page.state().steps().forEach(step -> targets.removeIf(t -> t.name().equals(step.selector())));
    List<HoverMenu.Trigger> triggers =
        driver.everywhere(HoverMenu.Trigger.class, "hoverTriggers", reachable);
    List<HoverMenu> menus =
        triggers.isEmpty()
            ? List.of()
            : new MenuHoverer(driver, routes, reachable)
                .tryAll(triggers.subList(0, Math.min(triggers.size(), MAX_TRIGGERS)));
    if (UnmarkedTargets.note(driver, List.of(), targets)) {
      targets.addAll(UnmarkedTargets.find(driver, targets));
    }
    driver.restore();
    Runnable reopen = () -> States.reopen(driver, page.state());
    reopen.run();
    TargetTrials trials =
        driver.withAfterLoad(
            reopen,
            () -> new TargetClicker(driver, routes, reachable, NEARBY_BUTTONS).tryAll(targets));
    return new PointerTrials(
        trials,
        menus,
        triggers.size(),
        triggers.size() > MAX_TRIGGERS
            ? List.of(
                "Only %d of %d hover targets were tried.".formatted(MAX_TRIGGERS, triggers.size()))
            : List.of());
  }
}
