package org.curbcut.judge.verdict;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.CharArrayReader;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.core.Json;

/** Reads what a model wrote as plain text. */
public final class ReplyText {
  private static final Pattern THINKING_END =
      Pattern.compile("(?is).*</(think|thinking|thought|reasoning)>");
  private static final Pattern THINKING_START =
      Pattern.compile("(?is)<(think|thinking|thought|reasoning)>.*");

  /** Each try may read to the end of the text. */
  private static final int MAX_TRIES = 2000;

  private ReplyText() {}

  /**
   * The text less its thinking blocks. Some servers drop the opening tag, and a cut drops the
   * closing one.
   */
  public static String answer(String text) {
    Matcher ended = THINKING_END.matcher(text);
    String after = ended.lookingAt() ? text.substring(ended.end()) : text;
    return THINKING_START.matcher(after).replaceFirst("").strip();
  }

  /** The last JSON object in the answer that has this field, and lies within no other. */
  public static Optional<JsonNode> object(String text, String field) {
    char[] answer = answer(text).toCharArray();
    JsonNode last = null;
    int tries = 0;
    for (int at = 0; at < answer.length && tries < MAX_TRIES; at++) {
      if (answer[at] != '{') {
        continue;
      }
      try (JsonParser parser =
          Json.MAPPER.createParser(new CharArrayReader(answer, at, answer.length - at))) {
        JsonNode object =
            Json.MAPPER
                .reader()
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(parser);
        last = object.has(field) ? object : last;
        at += (int) parser.currentTokenLocation().getCharOffset();
      } catch (IOException noJson) {
        tries++;
      }
    }
    return tries < MAX_TRIES ? Optional.ofNullable(last) : Optional.empty();
  }
}
