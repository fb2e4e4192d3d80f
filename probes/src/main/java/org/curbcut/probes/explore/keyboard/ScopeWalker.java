package org.curbcut.probes.explore.keyboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.record.keyboard.FocusSightings;
import org.curbcut.probes.record.keyboard.Loop;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.TabWalk;

/**
 * Stands in for the walk in a revealed state or a variant. It takes the stops of the scope from the
 * markup and gives focus to each, and presses Tab only where a script may hold it.
 */
final class ScopeWalker {
  private static final Script STATES =
      Script.of(ScopeWalker.class, "explore/state/index").acrossStates();
  private static final int MAX_STARTS = 8;

  /**
   * What a scope holds for a keyboard.
   *
   * @param scoped false if all of the page is under inspection; the rest then means nothing
   * @param any whether anything in it takes focus
   */
  record Scope(boolean scoped, boolean any, List<Stop> stops) {
    static Scope of(Tab tab) {
      List<Scope> frames = Driver.everywhere(tab, Scope.class, "surveyScope");
      return new Scope(
          frames.get(0).scoped(),
          frames.stream().anyMatch(Scope::any),
          frames.stream().flatMap(frame -> frame.stops().stream()).toList());
    }
  }

  private ScopeWalker() {}

  static TabWalk explore(ExploredPage page) {
    PageState state = page.state();
    Tab tab = page.open().orElseGet(page::resting);
    Scope scope = Scope.of(tab);
    boolean scoped = scope.scoped();
    boolean dark = state.variant() == Variant.DARK;
    // How focus looks at the narrow width is seen on the whole page, and not again in what differs.
    boolean differences = scoped && state.steps().isEmpty();
    Map<String, Stop> stops = new LinkedHashMap<>();
    if (scoped) {
      scope.stops().forEach(s -> stops.put(s.name(), s));
    }
    List<String> starts =
        scoped && !dark && States.needsTrials(page)
            ? Driver.everywhere(tab, String.class, "steeredStops", !differences)
            : List.of();
    List<Stop> shown = differences ? Driver.everywhere(tab, Stop.class, "shownStops") : List.of();
    List<String> changed =
        scoped || dark
            ? null
            : tab.callEverywhere(STATES, "proposedStops").stream().map(JsonNode::asText).toList();
    FocusSightings sightings =
        differences
            ? FocusSightings.NONE
            : new FocusObserver(new Driver(page, Set.of()))
                .visit(!dark, changed, stop -> stops.replace(stop.name(), stop));
    List<Loop> loops = List.of();
    List<String> unexamined = new ArrayList<>();
    if (!starts.isEmpty()) {
      LoopSearch search = walkFrom(page, starts);
      loops = search.loops();
      unexamined.addAll(search.unexamined());
    }
    if (starts.size() > MAX_STARTS) {
      unexamined.add(
          "Tab was pressed on only %d of the kinds of stop that a script follows."
              .formatted(MAX_STARTS));
    }
    List<Stop> found = List.copyOf(stops.values());
    return new TabWalk(
        found,
        differences ? shown : found,
        TabWalk.End.OUT,
        false,
        List.of(),
        loops,
        false,
        null,
        unexamined,
        sightings);
  }

  private static LoopSearch walkFrom(ExploredPage page, List<String> starts) {
    Set<String> outside =
        Set.copyOf(Driver.everywhere(page.current(), String.class, "stopsOutside"));
    Driver driver = new Driver(page, outside);
    LoopSearch search = new LoopSearch(driver);
    for (String start : starts.stream().limit(MAX_STARTS).toList()) {
      if (!search.hasMet(start) && driver.takeFocus(start)) {
        driver.focus().ifPresent(search::add);
        search.follow(Walk.from(driver, Walk.FORWARD), Walk.FORWARD, null);
      }
    }
    if (search.loops().stream().anyMatch(loop -> loop.exit() == null)) {
      page.spoil();
    }
    return search;
  }
}
