package org.curbcut.dispatcher.intake;

import java.util.regex.Pattern;

/**
 * Tells the scripts that only rearrange their page from those that may load a file, so that the
 * former need no trial in a browser. If it is wrong, the run lacks a file and says so.
 */
final class Scripts {
  private static final Pattern HARMLESS =
      Pattern.compile(
          "location\\.href"
              + "|setAttribute\\(\\s*+[\"'](?:aria-[a-z]++|role|class|tabindex|hidden|disabled)[\"']"
              + "|\\.style\\.(?:display|visibility|opacity|color|backgroundColor|outline|transform"
              + "|top|right|bottom|left|width|height)\\b");

  /** What takes an address or markup, and what can reach those without naming them. */
  private static final Pattern LOADING =
      Pattern.compile(
          "(?i:src|href|url|html|style|poster|background|image|audio|worker|worklet|import|font)"
              + "|fetch|HttpRequest|EventSource|caches|setAttribute|setNamedItem|insertRule"
              + "|createElement|Fragment|DOMParser|execCommand|write|animate|contentWindow|frames"
              + "|contentDocument|\\bopen\\s*+\\(|\\.(?:data|attributes|location)\\b|\\bfrom\\s*+[\"']"
              + "|eval|Function|constructor|Reflect|assign|\\bwith\\s*+\\(|\\\\u"
              + "|\\]\\s*+(?:\\+?=(?!=)|\\()|\\bnew\\s++[\\w.]*+[\\[(]\\w++\\[|(?:window|self|globalThis)\\[");

  private Scripts() {}

  static boolean mayLoadFiles(String code) {
    return LOADING.matcher(HARMLESS.matcher(code).replaceAll("")).find();
  }
}
