package org.curbcut.probes.rule.layout;

import java.util.List;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.LayoutChanges;
import org.curbcut.probes.record.LayoutChanges.Setting;
import org.curbcut.probes.record.PageRecord;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.RecordProbe;

/** Judges the page as a whole, so a panel that could not be opened leaves it no gap. */
final class OrientationProbe implements RecordProbe {
  @Override
  public String name() {
    return "probe_orientation";
  }

  @Override
  public String description() {
    return "Views the page in portrait and landscape. Reports content that is turned back, hidden"
        + " or covered, and locks on the screen.";
  }

  @Override
  public List<Class<? extends Record>> parts() {
    return List.of(LayoutChanges.class);
  }

  @Override
  public Observation decide(PageRecord page) {
    List<Item> items =
        page.part(LayoutChanges.class).views().stream()
            .filter(view -> view.setting() == Setting.TURNED)
            .flatMap(view -> LayoutProbe.items(view).stream())
            .toList();
    return Items.observe(page.load(), "the content in both orientations", items);
  }
}
