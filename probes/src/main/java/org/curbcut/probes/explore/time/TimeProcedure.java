package org.curbcut.probes.explore.time;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Opening;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.explore.Slices;
import org.curbcut.probes.record.time.Declarations;
import org.curbcut.probes.record.time.LongWait;
import org.curbcut.probes.record.time.PassingTime;
import org.curbcut.probes.record.time.Watch;

/**
 * Runs the page's clock forward, to see what sounds, moves, flashes or expires by itself. It needs
 * a load of its own, since on any other the page's first seconds have already passed.
 */
public final class TimeProcedure implements Procedure<PassingTime> {
  private static final Script SURVEY = Script.of(TimeProcedure.class, "explore/time/survey");
  private static final Script WATCH = Script.of(TimeProcedure.class, "explore/time/watch");
  private static final Opening HELD =
      new Opening(Script.standalone(TimeProcedure.class, "players"), false, true);

  @Override
  public Class<PassingTime> part() {
    return PassingTime.class;
  }

  @Override
  public Optional<PassingTime> glance(Tab resting) {
    return resting.callEverywhere(SURVEY, "mayChange").stream().anyMatch(JsonNode::asBoolean)
        ? Optional.empty()
        : Optional.of(new PassingTime(declarations(resting), List.of(), List.of()));
  }

  @Override
  public PassingTime explore(ExploredPage page) {
    Tab tab = page.special(HELD);
    List<Declarations> declared = declarations(tab);
    start(tab);
    List<Watch> watches = new ArrayList<>();
    List<LongWait> waits = new ArrayList<>();
    Set<String> disturbed = new HashSet<>();
    for (Frame frame : Slices.innerFirst(tab)) {
      JsonNode seen = run(tab, frame, "watch");
      watches.add(Json.MAPPER.convertValue(seen.path("watch"), Watch.class));
      if (seen.hasNonNull("long_wait")) {
        waits.add(Json.MAPPER.convertValue(seen.path("long_wait"), LongWait.class));
      } else {
        disturbed.add(frame.owner());
      }
    }
    if (!disturbed.isEmpty()) {
      tab = page.special(HELD);
      start(tab);
      for (Frame frame : Slices.innerFirst(tab)) {
        if (disturbed.contains(frame.owner())) {
          waits.add(Json.MAPPER.convertValue(run(tab, frame, "waitOnly"), LongWait.class));
        }
      }
    }
    return new PassingTime(declared, watches, waits);
  }

  private static List<Declarations> declarations(Tab tab) {
    return tab.callEverywhere(SURVEY, "declarations").stream()
        .map(found -> Json.MAPPER.convertValue(found, Declarations.class))
        .toList();
  }

  /** Lets the page build itself, which may take both timers and requests. */
  private static void start(Tab tab) {
    boolean ran = false;
    for (Frame frame : tab.frames()) {
      ran |= run(tab, frame, "begin").path("ran").asBoolean();
    }
    if (ran) {
      tab.awaitRequests();
    }
  }

  private static JsonNode run(Tab tab, Frame frame, String function) {
    return Slices.finish(tab, frame, frame.call(WATCH, function));
  }
}
