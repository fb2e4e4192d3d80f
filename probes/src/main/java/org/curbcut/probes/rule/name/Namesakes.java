package org.curbcut.probes.rule.name;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.curbcut.browser.AxNode;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.control.Control;
import org.curbcut.probes.record.control.Controls;

/** Checks frames that share a name, which is right only if they serve one purpose. */
final class Namesakes {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** Advertisements differ in content and not in purpose. */
  private static final Pattern ADVERT = Pattern.compile("(?i)\\b(ads?|advert\\w*|sponsor\\w*)\\b");

  private Namesakes() {}

  /** Items by selector, for frames whose name is also that of a frame with other content. */
  static Map<String, Item> among(Controls read) {
    Map<String, AxNode> tree = read.tree();
    Map<String, String> texts = read.frames();
    Map<String, List<Control>> byName =
        read.controls().stream()
            .filter(control -> control.frame() && !nameOf(control, tree).isEmpty())
            .collect(Collectors.groupingBy(frame -> nameOf(frame, tree).toLowerCase(Locale.ROOT)));
    Map<String, Item> items = new HashMap<>();
    for (List<Control> frames : byName.values()) {
      for (Control frame : frames) {
        String text = texts.getOrDefault(frame.selector(), "");
        frames.stream()
            .filter(other -> !other.source().equals(frame.source()))
            .filter(other -> text.isEmpty() || !text.equals(texts.get(other.selector())))
            .findFirst()
            .map(other -> item(frame, nameOf(frame, tree), other, texts))
            .ifPresent(item -> items.put(frame.selector(), item));
      }
    }
    return items;
  }

  private static Item item(Control frame, String name, Control other, Map<String, String> texts) {
    String text = texts.getOrDefault(frame.selector(), "");
    String theirs = texts.getOrDefault(other.selector(), "");
    Map<String, String> facts =
        Map.of("name", name, "text", text, "other", other.selector(), "other_text", theirs);
    return unrelated(words(text), words(theirs)) && !ADVERT.matcher(name).find()
        ? ControlItems.of(
            frame,
            Item.Kind.VIOLATION,
            "frame-name",
            "A frame with quite different content has the same name, so the name identifies"
                + " neither.",
            facts)
        : ControlItems.of(
            frame,
            Item.Kind.CANDIDATE,
            "frame-name",
            "Another frame has this name; whether they serve the same purpose needs a look.",
            facts);
  }

  /** Whether both have words, and share under a third of those of the longer. */
  private static boolean unrelated(Set<String> these, Set<String> those) {
    long shared = these.stream().filter(those::contains).count();
    return !these.isEmpty()
        && !those.isEmpty()
        && shared * 3 < Math.max(these.size(), those.size());
  }

  private static Set<String> words(String text) {
    return BETWEEN_WORDS
        .splitAsStream(text.toLowerCase(Locale.ROOT))
        .filter(word -> !word.isEmpty())
        .collect(Collectors.toSet());
  }

  private static String nameOf(Control frame, Map<String, AxNode> tree) {
    AxNode node = tree.get(frame.selector());
    return node == null ? "" : node.name();
  }
}
