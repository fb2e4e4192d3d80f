package org.curbcut.dispatcher.intake;

import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the addresses that CSS loads. Those in comments and in other strings are not loaded. */
final class CssAddresses {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?is)/\\*.*?(?:\\*/|\\z)|url\\(\\s*+(?<bare>(?:[^\"'()\\\\]++|\\\\.)++)\\)"
              + "|(?<lead>(?:url\\(|@import)\\s*+)?(?:\"(?<double>(?:[^\"\\\\\\n"
              + "]++|\\\\.)*+)\"|'(?<single>(?:[^'\\\\\\n"
              + "]++|\\\\.)*+)')|(?<set>image-set\\()|(?<![\\w-])(?<variable>--)[\\w-]++\\s*+:"
              + "|(?<end>[;{}])|\\\\.");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(?:(\\p{XDigit}{1,6})\\s?|(.))");

  private CssAddresses() {}

  /** {@code inVariables} also hears of those in custom properties. */
  static void find(String css, Consumer<String> addresses, Consumer<String> inVariables) {
    boolean inSet = false;
    boolean inVariable = false;
    for (Matcher token = TOKEN.matcher(css); token.find(); ) {
      boolean ended = token.start("end") >= 0;
      inSet = !ended && (inSet || token.start("set") >= 0);
      inVariable = !ended && (inVariable || token.start("variable") >= 0);
      String address = token.group("bare");
      if (address == null && (inSet || token.start("lead") >= 0)) {
        address = token.group(token.start("double") >= 0 ? "double" : "single");
      }
      if (address != null && !address.startsWith("data:")) {
        (inVariable ? addresses.andThen(inVariables) : addresses).accept(unescaped(address));
      }
    }
  }

  private static String unescaped(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1) == null
                        ? escape.group(2)
                        : Character.toString(
                            Math.min(
                                Integer.parseInt(escape.group(1), 16), Character.MAX_CODE_POINT))));
  }
}
