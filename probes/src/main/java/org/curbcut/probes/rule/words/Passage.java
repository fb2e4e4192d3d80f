package org.curbcut.probes.rule.words;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;

/**
 * A run of text, or a text alternative, as language.js reports it.
 *
 * @param mark the {@code lang} of the part that holds it; empty if it has the page's language
 * @param script the ISO 15924 code of the script that is usual for the mark
 * @param languageName whether it is just the name of a language, in that language
 */
record Passage(
    Frame frame,
    int index,
    String text,
    String mark,
    String script,
    boolean languageName,
    List<Sentence> sentences) {
  static final Script SCRIPT = Script.of(Passage.class, "rule/words/language");

  /** Quotations and asides are set apart too: that is where another language tends to be. */
  private static final Pattern BREAK = Pattern.compile("[.!?:;](?:\\s|$)|[\"“”„«»()|。—–]");

  private static final int MAX_QUOTE = 160;

  record Sentence(String text, Wording wording) {}

  /** Those in the scope, in every frame. */
  static List<Passage> allIn(Tab tab) {
    tab.shareAccessibility();
    return tab.frames().stream()
        .flatMap(frame -> frame.call(SCRIPT, "passages").valueStream().map(p -> of(frame, p)))
        .toList();
  }

  static Passage of(Frame frame, JsonNode reported) {
    String text = reported.path("text").asText();
    return new Passage(
        frame,
        reported.path("index").asInt(),
        text,
        reported.path("mark").asText(),
        reported.path("script").asText(),
        reported.path("languageName").asBoolean(),
        Wording.isFiller(text)
            ? List.of()
            : BREAK.splitAsStream(text).map(s -> new Sentence(s.strip(), Wording.of(s))).toList());
  }

  /** Text, shortened for a message or a list. */
  static String quote(String text) {
    return text.codePointCount(0, text.length()) > MAX_QUOTE
        ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTE)) + "…"
        : text;
  }

  Wording wording() {
    return Wording.join(sentences.stream().map(Sentence::wording).toList());
  }

  Element element() {
    return Tab.element(frame.call(SCRIPT, "holder", index));
  }
}
