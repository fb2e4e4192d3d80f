package org.curbcut.probes.rule.name;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.curbcut.browser.AxNode;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.control.Control;
import org.curbcut.probes.record.control.Controls;
import org.curbcut.probes.rule.Items;

/** Asks about frames that share a name, which is right only if they serve one purpose. */
final class Namesakes {
  private Namesakes() {}

  /** One question for each name that frames with different content have. */
  static List<Item> among(Controls read) {
    Map<String, List<Control>> byName = new LinkedHashMap<>();
    for (Control control : read.controls()) {
      AxNode node = read.tree().get(control.selector());
      if (control.frame() && node != null && !node.name().isEmpty()) {
        byName
            .computeIfAbsent(node.name().toLowerCase(Locale.ROOT), name -> new ArrayList<>())
            .add(control);
      }
    }
    return byName.entrySet().stream()
        .filter(group -> differ(group.getValue(), read))
        .map(group -> question(group.getKey(), group.getValue(), read))
        .toList();
  }

  private static boolean differ(List<Control> frames, Controls read) {
    List<String> texts = frames.stream().map(frame -> textOf(frame, read)).distinct().toList();
    return frames.stream().map(Control::source).distinct().count() > 1
        && (texts.size() > 1 || texts.contains(""));
  }

  private static Item question(String name, List<Control> frames, Controls read) {
    List<Map<String, String>> listed =
        frames.stream()
            .<Map<String, String>>map(
                frame -> {
                  Map<String, String> facts = new LinkedHashMap<>();
                  facts.put("selector", frame.selector());
                  facts.put("text", ControlItems.cut(textOf(frame, read)));
                  return facts;
                })
            .toList();
    return Items.of(
        Item.Kind.CANDIDATE,
        frames.get(0).element(),
        "4.1.2",
        "frame-namesakes",
        "Frames with different content have this name. Do they serve the same purpose?",
        Map.of("name", name, "frames", listed));
  }

  private static String textOf(Control frame, Controls read) {
    return read.frames().getOrDefault(frame.selector(), "");
  }
}
