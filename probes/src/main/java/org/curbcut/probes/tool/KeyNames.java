package org.curbcut.probes.tool;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.browser.ToolRefusal;

/** Turns key names as models write them into those that the browser knows. */
final class KeyNames {
  private static final int MAX_KEYS = 50;
  private static final List<String> MODIFIERS = List.of("Shift", "Control", "Alt", "Meta");
  private static final List<String> NAMED =
      List.of(
          "Tab",
          "Enter",
          "Space",
          "Escape",
          "ArrowUp",
          "ArrowDown",
          "ArrowLeft",
          "ArrowRight",
          "Home",
          "End",
          "PageUp",
          "PageDown",
          "Backspace",
          "Delete",
          "ContextMenu");
  private static final Map<String, String> ALIASES =
      Map.of(
          "esc", "Escape",
          "return", "Enter",
          "spacebar", "Space",
          "up", "ArrowUp",
          "down", "ArrowDown",
          "left", "ArrowLeft",
          "right", "ArrowRight",
          "ctrl", "Control",
          "cmd", "Meta");

  private KeyNames() {}

  /** Each entry is a key or chord, or several of them between spaces or commas. */
  static List<String> parse(List<String> entries) {
    List<String> keys = entries.stream().flatMap(KeyNames::split).map(KeyNames::chord).toList();
    if (keys.isEmpty() || keys.size() > MAX_KEYS) {
      throw new ToolRefusal("Give from 1 to " + MAX_KEYS + " keys.");
    }
    return keys;
  }

  private static Stream<String> split(String entry) {
    if (entry.length() == 1) {
      return Stream.of(entry.equals(" ") ? "Space" : entry);
    }
    String joined = entry.strip().replaceAll("\\s*\\+\\s*", "+");
    return Stream.of(joined.split("(?<!\\+),\\s*|\\s+")).filter(key -> !key.isEmpty());
  }

  private static String chord(String chord) {
    List<String> parts = Stream.of(chord.split("(?<=\\w)\\+(?=.)")).map(KeyNames::key).toList();
    if (!MODIFIERS.containsAll(parts.subList(0, parts.size() - 1))) {
      throw new ToolRefusal(
          "In '%s', only %s may come before a +. List other keys one by one."
              .formatted(chord, String.join(", ", MODIFIERS)));
    }
    return String.join("+", parts);
  }

  private static String key(String name) {
    if (name.matches("[!-~]")) {
      return name;
    }
    if (name.matches("[fF]([1-9]|1[0-2])")) {
      return name.toUpperCase(Locale.ROOT);
    }
    String meant = ALIASES.getOrDefault(name.toLowerCase(Locale.ROOT), name);
    return Stream.concat(NAMED.stream(), MODIFIERS.stream())
        .filter(meant::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new ToolRefusal(
                    "'%s' is not a key. Use %s, F1 to F12 or one character; type_text types words."
                        .formatted(name, String.join(", ", NAMED))));
  }
}
