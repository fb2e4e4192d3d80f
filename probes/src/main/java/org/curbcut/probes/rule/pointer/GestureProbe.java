package org.curbcut.probes.rule.pointer;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.record.PageRecord;
import org.curbcut.probes.record.input.Gestures;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.RecordProbe;

/** 2.5.1, 2.5.2 and 2.5.7: a plain click is enough for everything, and can be called off. */
final class GestureProbe implements RecordProbe {
  private static final String SUBJECT = "things that answer a press, a swipe, a pinch or a drag";

  @Override
  public String name() {
    return "probe_gestures";
  }

  @Override
  public String description() {
    return "Presses controls and lets go elsewhere, to find what acts on the press. Swipes, pinches"
        + " and drags what listens for that, and looks for clicks with the same effect.";
  }

  @Override
  public List<Class<? extends Record>> parts() {
    return List.of(Gestures.class);
  }

  @Override
  public Reach reach() {
    return Reach.states(Content.CONTROL, Content.TEXT, Content.GRAPHIC);
  }

  @Override
  public Observation decide(PageRecord page) {
    Gestures gestures = page.part(Gestures.class);
    List<Item> items = new ArrayList<>();
    for (Element slider : gestures.nativeSliders()) {
      String message = "The browser's own slider also takes a click on its track.";
      items.add(Items.of(PASS, slider, SurfaceRule.DRAGGING, "native-slider", message, Map.of()));
    }
    gestures.dropZones().forEach(zone -> items.add(judge(zone)));
    gestures.presses().forEach(press -> items.add(PressRule.judge(press)));
    gestures.surfaces().forEach(trial -> items.addAll(SurfaceRule.judge(trial)));
    Observation seen = Items.observe(page.load(), SUBJECT, items);
    return gestures.untried() == 0
        ? seen
        : seen.withGap(
            "Kinds of element that were not pressed or dragged: %d.".formatted(gestures.untried()));
  }

  private static Item judge(Gestures.DropZone zone) {
    if (zone.filePicker()) {
      return item(PASS, zone, "It takes dropped files, and the page has a file picker too.");
    }
    return zone.takesFiles() && !zone.controlBeside()
        ? item(VIOLATION, zone, "It takes dropped files, and has no file picker or other control.")
        : item(CANDIDATE, zone, "It takes drops. Unknown: whether a click can do the same.");
  }

  private static Item item(Item.Kind kind, Gestures.DropZone zone, String message) {
    return Items.of(kind, zone.element(), SurfaceRule.DRAGGING, "drop-zone", message, Map.of());
  }
}
