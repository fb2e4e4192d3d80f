package org.curbcut.core.secret;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds many values in a text, however they are escaped, in one pass for each layer of escapes.
 * Each character is one byte of UTF-8.
 */
final class Replacements {
  /** Values are indexed by so many of their first characters, and none may be shorter. */
  static final int MIN_LENGTH = 6;

  private static final long PREFIX_MASK = (1L << (8 * MIN_LENGTH)) - 1;
  private static final int FILTER_SIZE = 65_521;

  /** A part of a text as it is written, and what takes its place. */
  record Match(int start, int end, String replacement) {}

  private final Map<Long, Map<String, String>> byPrefix = new HashMap<>();
  private final BitSet filter = new BitSet();
  private final Map<String, String> wholeValues = new HashMap<>();

  /** Has the value replaced wherever it stands. */
  void put(String value, String replacement) {
    if (value.length() >= MIN_LENGTH) {
      long prefix = 0;
      for (int i = 0; i < MIN_LENGTH; i++) {
        prefix = (prefix << 8) | value.charAt(i);
      }
      byPrefix.computeIfAbsent(prefix, key -> new HashMap<>()).put(value, replacement);
      filter.set((int) (prefix % FILTER_SIZE));
    }
  }

  /** Has a word replaced where {@link WholeValues} finds it. */
  void putWord(String word, String replacement) {
    wholeValues.put(word, replacement);
  }

  /** In order, and with none that overlap. Of two that start together, the longer counts. */
  List<Match> in(String text) {
    if (byPrefix.isEmpty() && wholeValues.isEmpty()) {
      return List.of();
    }
    List<Match> all = new ArrayList<>();
    for (Unescaped layer : Unescaped.layers(text)) {
      addMatches(layer, all);
      wholeValues.forEach(
          (word, replacement) ->
              WholeValues.places(word, layer.text)
                  .forEach(start -> all.add(match(layer, start, word.length(), replacement))));
    }
    all.sort(Comparator.comparingInt(Match::start).thenComparingInt(match -> -match.end()));
    List<Match> apart = new ArrayList<>();
    int end = 0;
    for (Match match : all) {
      if (match.start() >= end) {
        apart.add(match);
        end = match.end();
      }
    }
    return List.copyOf(apart);
  }

  private void addMatches(Unescaped layer, List<Match> all) {
    String text = layer.text;
    long prefix = 0;
    for (int i = 0; i < text.length(); i++) {
      prefix = ((prefix << 8) | text.charAt(i)) & PREFIX_MASK;
      int start = i + 1 - MIN_LENGTH;
      if (start >= 0 && filter.get((int) (prefix % FILTER_SIZE))) {
        byPrefix
            .getOrDefault(prefix, Map.of())
            .forEach(
                (value, replacement) -> {
                  if (text.startsWith(value, start)) {
                    all.add(match(layer, start, value.length(), replacement));
                  }
                });
      }
    }
  }

  private static Match match(Unescaped layer, int start, int length, String replacement) {
    return new Match(layer.written(start), layer.written(start + length), replacement);
  }

  static String apply(String text, List<Match> matches) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Match match : matches) {
      result.append(text, copied, match.start()).append(match.replacement());
      copied = match.end();
    }
    return result.append(text, copied, text.length()).toString();
  }
}
