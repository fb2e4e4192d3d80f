package org.curbcut.probes.rule.layout;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.curbcut.browser.Camera;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;
import org.curbcut.probes.rule.Items;

/** Views one load of the page at other sizes and spacings, and compares each with the first. */
final class LayoutProbe implements ActingProbe {
  private static final Script SCRIPT = Script.of(LayoutProbe.class, "rule/layout/views");

  /** Scripts that adapt a layout commonly wait about a quarter of a second after a resize. */
  private static final Duration DEBOUNCE = Duration.ofMillis(300);

  @Override
  public String name() {
    return "probe_layout";
  }

  @Override
  public String description() {
    return "Views the page with wider text spacing, at 200% zoom, 320 pixels wide, and in portrait"
        + " and landscape. Reports text that is cut off, overlapped or gone, sideways scrolling,"
        + " limits on zoom, and locks on orientation.";
  }

  @Override
  public Observation run(Tab tab) {
    List<JsonNode> traits = tab.callEverywhere(SCRIPT, "begin");
    boolean scripted = traits.stream().anyMatch(frame -> frame.path("scripted").asBoolean());
    List<Item> items = new ArrayList<>(restyled(tab, "spaced"));
    items.addAll(resized(tab, Tab.WIDTH / 2, Tab.HEIGHT / 2, "zoomed", scripted));
    items.addAll(resized(tab, 320, 640, "narrow", scripted));
    if (tab.call(SCRIPT, "hasPinned").asBoolean()) {
      items.addAll(resized(tab, 320, 256, "short", scripted));
    }
    if (traits.stream().anyMatch(frame -> frame.path("oriented").asBoolean())) {
      tab.resize(800, Tab.WIDTH);
      tab.callEverywhere(SCRIPT, "tablet");
    }
    items.addAll(step(tab, "turned"));
    tab.resize(Tab.WIDTH, Tab.HEIGHT);
    if (items.stream().noneMatch(item -> item.bearsOn("1.4.4") && isOpen(item))) {
      items.addAll(restyled(tab, "enlarged"));
    }
    return Items.observe(tab, "the text at other sizes, spacings and orientations", items);
  }

  private static List<Item> restyled(Tab tab, String function) {
    List<Item> items = photographed(tab, step(tab, function));
    tab.callEverywhere(SCRIPT, "unstyle");
    return items;
  }

  private static List<Item> resized(
      Tab tab, int width, int height, String function, boolean scripted) {
    tab.resize(width, height);
    List<Item> items = step(tab, function);
    if (scripted && items.stream().anyMatch(LayoutProbe::mayBeMended)) {
      tab.pause(DEBOUNCE);
      items = step(tab, function);
    }
    return photographed(tab, items);
  }

  private static boolean mayBeMended(Item item) {
    return item.kind() == Item.Kind.VIOLATION && !item.check().equals("zoom-forbidden");
  }

  private static List<Item> step(Tab tab, String function) {
    return Items.of(tab.callEverywhere(SCRIPT, function));
  }

  /** The harm shows only while the page is in the state that caused it. */
  private static List<Item> photographed(Tab tab, List<Item> items) {
    List<String> selectors =
        items.stream()
            .filter(LayoutProbe::isOpen)
            .map(item -> item.element().selector())
            .distinct()
            .toList();
    if (selectors.isEmpty()) {
      return items;
    }
    var crops =
        tab.camera().crops(selectors.stream().map(s -> new Camera.Subject(s, false)).toList());
    return items.stream()
        .map(i -> i.withScreenshot(crops.get(new Camera.Subject(i.element().selector(), false))))
        .toList();
  }

  private static boolean isOpen(Item item) {
    return item.kind() != Item.Kind.PASS;
  }
}
