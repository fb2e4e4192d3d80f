package org.curbcut.probes.explore.gesture;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.browser.Tab;
import org.curbcut.probes.explore.input.ClickSearch;
import org.curbcut.probes.explore.input.InputPage;
import org.curbcut.probes.record.input.EquivalentClick;
import org.curbcut.probes.record.input.Gestures;
import org.curbcut.probes.record.input.InputChange;

/**
 * Swipes, pinches and drags surfaces, and looks for clicks that do the same. It goes on in the page
 * as the last stroke left it, and loads it again only where that could hide an effect.
 */
final class SurfaceTrials {
  private static final Pattern ZOOM = Pattern.compile("style (scale|zoom|font-size)|@viewBox");

  private final InputPage page;
  private final Map<String, EquivalentClick> clicks = new HashMap<>();

  /** Whether a click has taken an effect back, and so may have hidden what another would do. */
  private boolean undone;

  SurfaceTrials(InputPage page) {
    this.page = page;
  }

  List<Gestures.SurfaceTrial> run(List<Gestures.Surface> surfaces) {
    List<Gestures.SurfaceTrial> trials = surfaces.stream().map(this::trySurface).toList();
    findClicks(trials.stream().flatMap(SurfaceTrials::sought).toList());
    return trials.stream().map(this::withClicks).toList();
  }

  private Gestures.SurfaceTrial trySurface(Gestures.Surface surface) {
    Gestures.SurfaceTrial trial = tryStrokes(surface);
    String name = surface.element().selector();
    if (trial.stroked()
        && !trial.hovers()
        && trial.gestures().isEmpty()
        && page.tab().callAt(name, Strokes.SCRIPT, "isDisturbed").asBoolean()) {
      page.reload();
      return tryStrokes(surface);
    }
    return trial;
  }

  private Gestures.SurfaceTrial tryStrokes(Gestures.Surface surface) {
    if (surface.strokes().stream()
        .limit(2)
        .anyMatch(way -> followsHover(surface, way, List.of()))) {
      return new Gestures.SurfaceTrial(surface, true, false, true, List.of());
    }
    List<Gestures.Gesture> gestures = new ArrayList<>();
    boolean stroked = false;
    boolean followed = false;
    for (Gestures.Stroke stroke : surface.strokes()) {
      if (!gestures.isEmpty() && stroke.input() != Gestures.Input.PINCH) {
        continue;
      }
      Gestures.Effect effect = make(surface.element().selector(), stroke).orElse(null);
      if (effect == null) {
        continue;
      }
      stroked = true;
      followed |= effect.follows();
      if (gestures.isEmpty()
          && !effect.changes().isEmpty()
          && followsHover(surface, stroke, effect.changes())) {
        return new Gestures.SurfaceTrial(surface, true, followed, true, List.of());
      }
      // One of two fingers also works whatever a single finger does.
      if (gestures.isEmpty() ? !effect.changes().isEmpty() : zooms(effect)) {
        gestures.add(new Gestures.Gesture(stroke, effect, null));
      }
    }
    return new Gestures.SurfaceTrial(surface, stroked, followed, false, gestures);
  }

  private boolean followsHover(
      Gestures.Surface surface, Gestures.Stroke stroke, List<InputChange> changes) {
    return !surface.dragged()
        && page.tab()
            .callAt(surface.element().selector(), Strokes.SCRIPT, "followsHover", stroke, changes)
            .asBoolean();
  }

  private Optional<Gestures.Effect> make(String surface, Gestures.Stroke stroke) {
    Optional<Gestures.Effect> effect = Strokes.make(page.tab(), surface, stroke);
    if (effect.isEmpty() && page.isAltered()) {
      page.reload();
      return Strokes.make(page.tab(), surface, stroke);
    }
    return effect;
  }

  private static boolean zooms(Gestures.Effect effect) {
    return effect.changes().stream().anyMatch(change -> ZOOM.matcher(change.aspect()).matches());
  }

  private static Stream<ClickSearch.Sought> sought(Gestures.SurfaceTrial trial) {
    String name = trial.surface().element().selector();
    return trial.gestures().stream()
        .map(
            gesture ->
                new ClickSearch.Sought(
                    Strokes.idOf(name, gesture.stroke()),
                    trial.surface().frame(),
                    name,
                    gesture.effect().changes(),
                    gesture.stroke()));
  }

  /** Where a stroke has its effect a second time, the page's state hides none from a click. */
  private void findClicks(List<ClickSearch.Sought> all) {
    List<ClickSearch.Sought> open = search(all, ClickSearch.Reach.NEAR);
    if (!undone && open.stream().allMatch(this::repeats)) {
      open = search(open, ClickSearch.Reach.FAR);
      if (!undone) {
        return;
      }
    }
    if (!open.isEmpty()) {
      page.reload();
      open.forEach(one -> clicks.remove(one.id()));
      search(open, ClickSearch.Reach.ALL);
    }
  }

  /** Gives the effects for which no click is certain yet. */
  private List<ClickSearch.Sought> search(
      List<ClickSearch.Sought> sought, ClickSearch.Reach reach) {
    if (sought.isEmpty()) {
      return sought;
    }
    // What passes under a resting pointer would answer it.
    page.tab().input().movePointer(-1, -1);
    Set<String> settled = new HashSet<>();
    for (ClickSearch.Found found : ClickSearch.run(page.tab(), Strokes.SCRIPT, sought, reach)) {
      EquivalentClick click = found.click();
      if (click != null && click.certain()) {
        clicks.put(found.id(), click);
        settled.add(found.id());
      } else {
        undone |= found.undone();
        if (click != null) {
          clicks.putIfAbsent(found.id(), click);
        }
      }
    }
    return sought.stream().filter(one -> !settled.contains(one.id())).toList();
  }

  /** Whether what a stroke has changed can still change by the same stroke. */
  private boolean repeats(ClickSearch.Sought first) {
    Tab tab = page.tab();
    String name = first.near();
    Gestures.Stroke stroke = requireNonNull(first.stroke());
    return Strokes.make(tab, name, stroke)
        .map(
            again -> tab.callAt(name, Strokes.SCRIPT, "isRepeat", first.changes(), again.changes()))
        .filter(JsonNode::asBoolean)
        .isPresent();
  }

  private Gestures.SurfaceTrial withClicks(Gestures.SurfaceTrial trial) {
    String name = trial.surface().element().selector();
    List<Gestures.Gesture> gestures =
        trial.gestures().stream()
            .map(
                g ->
                    new Gestures.Gesture(
                        g.stroke(), g.effect(), clicks.get(Strokes.idOf(name, g.stroke()))))
            .toList();
    return new Gestures.SurfaceTrial(
        trial.surface(), trial.stroked(), trial.followed(), trial.hovers(), gestures);
  }
}
