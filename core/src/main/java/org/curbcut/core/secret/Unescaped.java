package org.curbcut.core.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * A text with the escapes of addresses, markup and scripts undone, which knows where each character
 * came from. Servers differ in what they escape and how, so no list of spellings would be whole.
 * Each character is one byte of UTF-8.
 */
final class Unescaped {
  /** Enough for an address in JSON in an attribute. */
  private static final int MAX_DEPTH = 3;

  private static final Pattern ESCAPE =
      Pattern.compile(
          "%\\p{XDigit}{2}|&#?\\w{1,8};|\\\\u[dD][89abAB]\\p{XDigit}{2}\\\\u\\p{XDigit}{4}|\\\\u\\p{XDigit}{4}|\\\\(?:x\\p{XDigit}{2}|[/\"'\\\\])");

  final String text;
  private final @Nullable Unescaped outer;

  /** The place after each escape, here and in the outer text. */
  private final int[] ends;

  private final int[] outerEnds;

  private Unescaped(String text, @Nullable Unescaped outer, int[] ends, int[] outerEnds) {
    this.text = text;
    this.outer = outer;
    this.ends = ends;
    this.outerEnds = outerEnds;
  }

  /** The text as it is written, and then with one more layer of escapes undone each time. */
  static List<Unescaped> layers(String written) {
    Unescaped layer = new Unescaped(written, null, new int[0], new int[0]);
    List<Unescaped> layers = new ArrayList<>(List.of(layer));
    while (layers.size() <= MAX_DEPTH) {
      layer = layer.inner();
      if (layer.ends.length == 0) {
        break;
      }
      layers.add(layer);
    }
    return layers;
  }

  /** The innermost layer. */
  static String plain(String written) {
    List<Unescaped> layers = layers(written);
    return layers.get(layers.size() - 1).text;
  }

  /** The text with one character for each byte of its UTF-8. */
  static String bytesOf(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** Where a place in this text is in the text as it was written. */
  int written(int place) {
    if (outer == null) {
      return place;
    }
    int found = Arrays.binarySearch(ends, place);
    int last = found >= 0 ? found : -found - 2;
    return outer.written(last < 0 ? place : outerEnds[last] + place - ends[last]);
  }

  private Unescaped inner() {
    StringBuilder plain = new StringBuilder();
    IntStream.Builder innerEnds = IntStream.builder();
    IntStream.Builder ownEnds = IntStream.builder();
    Matcher escape = ESCAPE.matcher(text);
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (i >= copied
          && (c == '%' || c == '&' || c == '\\')
          && escape.region(i, text.length()).lookingAt()) {
        String meant = meaning(escape.group());
        if (!meant.isEmpty() && !meant.equals(escape.group())) {
          plain.append(text, copied, i).append(meant);
          copied = escape.end();
          innerEnds.add(plain.length());
          ownEnds.add(copied);
        }
      }
    }
    return new Unescaped(
        copied == 0 ? text : plain.append(text, copied, text.length()).toString(),
        this,
        innerEnds.build().toArray(),
        ownEnds.build().toArray());
  }

  private static String meaning(String escape) {
    if (escape.charAt(0) == '%') {
      return Character.toString(Integer.parseInt(escape.substring(1), 16));
    }
    if (escape.charAt(0) == '&') {
      return bytesOf(Parser.unescapeEntities(escape, true));
    }
    if (escape.length() == 2) {
      return escape.substring(1);
    }
    StringBuilder units = new StringBuilder();
    for (int i = 0; i < escape.length(); i += 6) {
      units.append((char) Integer.parseInt(escape, i + 2, Math.min(i + 6, escape.length()), 16));
    }
    return bytesOf(units.toString());
  }
}
