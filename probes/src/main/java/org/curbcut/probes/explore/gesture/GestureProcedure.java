package org.curbcut.probes.explore.gesture;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.PageState;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.FrameCalls;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.explore.Slices;
import org.curbcut.probes.explore.input.InputPage;
import org.curbcut.probes.record.input.Gestures;

/** Presses controls and lets go elsewhere, then swipes, pinches and drags what listens for that. */
public final class GestureProcedure implements Procedure<Gestures> {
  private static final Script PRESS = Script.of(GestureProcedure.class, "explore/gesture/press");
  private static final Script SURFACES =
      Script.of(GestureProcedure.class, "explore/gesture/surfaces");
  private static final Pattern EVENT =
      Pattern.compile("(mouse|pointer)down|touchstart|drag.*|drop|(swipe|pan|pinch|gesture).*");
  private static final int MAX_SURFACES = 12;

  /** The presses of one frame. */
  record Pressed(List<Gestures.Press> presses, int untried) {}

  /** What can be told of one frame without acting on it. */
  record Survey(boolean anythingToTry, List<Element> sliders, List<Gestures.DropZone> dropZones) {}

  @Override
  public Class<Gestures> part() {
    return Gestures.class;
  }

  @Override
  public Optional<Gestures> glance(Tab resting) {
    if (!InputPage.hears(resting, EVENT) && resting.find("input[type=range]", 1).isEmpty()) {
      return Optional.of(new Gestures(List.of(), List.of(), List.of(), List.of(), 0));
    }
    InputPage.shareListeners(resting);
    Survey seen = survey(resting);
    return seen.anythingToTry()
        ? Optional.empty()
        : Optional.of(new Gestures(seen.sliders(), seen.dropZones(), List.of(), List.of(), 0));
  }

  @Override
  public Gestures explore(ExploredPage explored) {
    InputPage page = new InputPage(explored);
    Survey seen = survey(page.tab());
    List<Pressed> frames = Slices.everywhere(page.tab(), Pressed.class, PRESS, "pressAll");
    List<Gestures.Press> presses =
        frames.stream().flatMap(frame -> frame.presses().stream()).toList();
    List<String> tracking =
        presses.stream()
            .filter(Gestures.Press::tracks)
            .map(press -> press.element().selector())
            .toList();
    // A press elsewhere closes a menu that the state had open.
    if (page.isAltered() || !explored.state().equals(PageState.RESTING)) {
      page.restore();
    }
    List<Gestures.Surface> surfaces =
        FrameCalls.read(
            page.tab(), Gestures.Surface.class, SURFACES, "listSurfaces", tracking, MAX_SURFACES);
    List<Gestures.SurfaceTrial> trials =
        new SurfaceTrials(page).run(surfaces.stream().limit(MAX_SURFACES).toList());
    page.finish();
    int untried =
        frames.stream().mapToInt(Pressed::untried).sum() + surfaces.size() - trials.size();
    return new Gestures(seen.sliders(), seen.dropZones(), presses, trials, untried);
  }

  private static Survey survey(Tab tab) {
    List<Survey> frames = FrameCalls.read(tab, Survey.class, SURFACES, "survey");
    return new Survey(
        frames.stream().anyMatch(Survey::anythingToTry),
        frames.stream().flatMap(frame -> frame.sliders().stream()).toList(),
        frames.stream().flatMap(frame -> frame.dropZones().stream()).toList());
  }
}
