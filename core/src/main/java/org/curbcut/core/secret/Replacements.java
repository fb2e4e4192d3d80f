package org.curbcut.core.secret;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds many values in a text, however they are escaped, in one pass for each layer of escapes.
 * Each character is one byte of UTF-8.
 */
final class Replacements {
  /** Values are indexed by so many of their first characters, and none may be shorter. */
  static final int MIN_LENGTH = 6;

  private static final long PREFIX_MASK = (1L << (8 * MIN_LENGTH)) - 1;
  private static final int FILTER_SIZE = 65_521;
  private static final int MAX_PIN_LENGTH = 10;

  /** A part of a text as it is written, and what takes its place. */
  record Match(int start, int end, String replacement) {}

  private final Map<Long, NavigableMap<CharSequence, String>> byPrefix = new HashMap<>();
  private final BitSet filter = new BitSet();
  private final Map<String, String> wholeValues = new HashMap<>();

  /** Has the value replaced wherever it stands. */
  void put(String value, String replacement) {
    if (value.length() >= MIN_LENGTH) {
      long prefix = 0;
      for (int i = 0; i < MIN_LENGTH; i++) {
        prefix = (prefix << 8) | value.charAt(i);
      }
      byPrefix
          .computeIfAbsent(prefix, key -> new TreeMap<>(CharSequence::compare))
          .put(value, replacement);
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
        NavigableMap<CharSequence, String> values = byPrefix.get(prefix);
        Map.Entry<CharSequence, String> found =
            values == null ? null : longestAt(text, start, values);
        if (found != null && !isPinInNumber(text, start, found.getKey())) {
          all.add(match(layer, start, found.getKey().length(), found.getValue()));
        }
      }
    }
  }

  /** Thousands of a site's values may start alike, so they are not tried one by one. */
  private static Map.@Nullable Entry<CharSequence, String> longestAt(
      String text, int start, NavigableMap<CharSequence, String> values) {
    CharBuffer rest = CharBuffer.wrap(text, start, text.length());
    Map.Entry<CharSequence, String> below = values.floorEntry(rest);
    while (below != null) {
      int common = CharBuffer.wrap(below.getKey()).mismatch(rest);
      if (common < 0 || common == below.getKey().length()) {
        return below;
      }
      below = values.floorEntry(rest.subSequence(0, common));
    }
    return null;
  }

  /** A page needs its {@code #000000} and its {@code 0123456789abcdef}, whatever the password. */
  private static boolean isPinInNumber(String text, int start, CharSequence value) {
    int end = start + value.length();
    return value.length() <= MAX_PIN_LENGTH
        && value.chars().allMatch(Character::isDigit)
        && ((start > 0 && "#.0123456789".indexOf(text.charAt(start - 1)) >= 0)
            || (end < text.length() && Character.isDigit(text.charAt(end))));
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
