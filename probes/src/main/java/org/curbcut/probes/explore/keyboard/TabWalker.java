package org.curbcut.probes.explore.keyboard;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.PageState;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.record.keyboard.FocusSightings;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.TabWalk;
import org.jspecify.annotations.Nullable;

/** The one walk through a page: forward, backward, and on from the stops that obstacles cut off. */
public final class TabWalker implements Procedure<TabWalk> {
  private static final int MAX_RESTARTS = 30;
  private static final Pattern STEERING = Pattern.compile("key.*|focus.*|blur|DOMFocus.*");

  @Override
  public Class<TabWalk> part() {
    return TabWalk.class;
  }

  @Override
  public Optional<TabWalk> skip(ExploredPage page) {
    return States.isFleeting(page.state()) ? Optional.of(TabWalk.NONE) : Optional.empty();
  }

  @Override
  public Optional<TabWalk> glance(Tab resting) {
    ScopeWalker.Scope scope = ScopeWalker.Scope.of(resting);
    if (scope.scoped()) {
      return scope.any() ? Optional.empty() : Optional.of(TabWalk.NONE);
    }
    boolean none =
        resting.listeners().isEmpty()
            && resting.find("[tabindex], iframe, frame, object, embed", 1).isEmpty()
            && !Driver.everywhere(resting, Boolean.class, "hasFocusSubjects").contains(true);
    return none ? Optional.of(TabWalk.NONE) : Optional.empty();
  }

  @Override
  public TabWalk explore(ExploredPage page) {
    if (!page.state().equals(PageState.RESTING)) {
      return ScopeWalker.explore(page);
    }
    Driver driver = new Driver(page, Set.of());
    FocusObserver observer = new FocusObserver(driver);
    LoopSearch search = new LoopSearch(driver);
    Map<String, Stop> reached = new LinkedHashMap<>();

    Optional<Stop> start = driver.focus();
    boolean fromTop = driver.tab().call(Driver.SCRIPT, "startAtTop").asBoolean();
    Walk forward =
        observer.forward(
            () -> fromTop ? Walk.from(driver, Walk.FORWARD) : around(driver, Walk.FORWARD));
    Stream.concat(forward.stops().stream(), start.stream())
        .forEach(stop -> reached.putIfAbsent(stop.name(), stop));
    search.follow(forward, Walk.FORWARD, null);
    start.ifPresent(search::add);

    Element pulledBack = null;
    boolean pinned = driver.everywhere(Boolean.class, "hasPinned").contains(true);
    if (forward.end() == TabWalk.End.LOOP
        || (forward.end() == TabWalk.End.OUT && (pinned || isSteered(page)))) {
      boolean looped = forward.end() == TabWalk.End.LOOP;
      if (looped) {
        driver.reload();
      }
      Walk backward =
          observer.backward(
              pinned,
              () -> looped ? around(driver, Walk.BACKWARD) : Walk.from(driver, Walk.BACKWARD));
      if (looped) {
        backward.stops().forEach(stop -> reached.putIfAbsent(stop.name(), stop));
      }
      search.follow(backward, Walk.BACKWARD, null);
      if (backward.end() == TabWalk.End.OUT && !backward.stops().isEmpty()) {
        pulledBack = pulledBack(driver);
      }
    } else if (forward.end() == TabWalk.End.OUT && !forward.stops().isEmpty()) {
      driver.takeFocus(forward.stops().get(forward.stops().size() - 1).name());
      pulledBack = pulledBack(driver);
    }

    boolean ended = forward.end() != TabWalk.End.CUT_SHORT;
    boolean cutOff = ended && !driver.tabbables().stream().allMatch(search::hasMet);
    List<String> unexamined = new ArrayList<>();
    // What lies behind the dialog that a page loads with has an exploration of its own.
    boolean whole =
        ended && (page.load().modal() != null || walkTheRest(driver, observer, search, unexamined));
    unexamined.addAll(search.unexamined());
    FocusSightings sightings = observer.sightings(whole);
    if (!search.loops().isEmpty() || pulledBack != null) {
      page.spoil();
    }
    return new TabWalk(
        search.stops(),
        List.copyOf(reached.values()),
        forward.end(),
        forward.end() == TabWalk.End.LOOP && !forward.names().containsAll(driver.tabbables()),
        driver.tabbables(),
        search.loops(),
        cutOff,
        pulledBack,
        unexamined,
        sightings);
  }

  /** Walks a page whole, even if it has put focus somewhere in its middle. */
  private static Walk around(Driver driver, String key) {
    return Walk.from(driver, key).completed(driver, key);
  }

  /** Only a script can steer Shift+Tab otherwise than Tab. */
  private static boolean isSteered(ExploredPage page) {
    return page.listeners().stream()
        .anyMatch(listener -> STEERING.matcher(listener.type()).matches());
  }

  /** Where the page's own timers put focus, if they move it. */
  private static @Nullable Element pulledBack(Driver driver) {
    Optional<String> left = driver.focus().map(Stop::name);
    return driver
        .focus(true)
        .filter(stop -> !left.equals(Optional.of(stop.name())))
        .map(Stop::element)
        .orElse(null);
  }

  /**
   * Starts from the stops that loops or a dialog kept Tab from. Says whether it came to them all.
   */
  private static boolean walkTheRest(
      Driver driver, FocusObserver observer, LoopSearch search, List<String> unexamined) {
    if (search.loops().isEmpty() && !driver.modalIsOpen()) {
      return true;
    }
    boolean free = driver.closeModal();
    return driver.withAfterLoad(
        driver::closeModal,
        () -> {
          int restarts = 0;
          for (String name : driver.tabbables()) {
            if (observer.hasSeen(name) || (!free && search.hasMet(name))) {
              continue;
            }
            if (++restarts > MAX_RESTARTS) {
              if (!driver.tabbables().stream().allMatch(search::hasMet)) {
                unexamined.add("Loops kept Tab from some stops, which were not examined.");
              }
              return false;
            }
            if (driver.focusOn(name)) {
              Walk walk =
                  observer.resumed(
                      () -> {
                        driver.focus().ifPresent(search::add);
                        return Walk.from(driver, Walk.FORWARD);
                      });
              search.follow(walk, Walk.FORWARD, null);
            }
          }
          return free;
        });
  }
}
