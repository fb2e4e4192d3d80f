package org.curbcut.judge.method;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.snippet.Numbering;
import org.curbcut.core.snippet.SnippetAnswer;
import org.curbcut.judge.verdict.ReplyText;

/** Reads which criteria a model's reply to a fragment names. */
final class SnippetReplies {
  private static final Pattern OPENS_WITH_NONE =
      Pattern.compile("(?i)[\\W_]*(answer\\W*)?none[ *_`\"']*($|[.,:;(\\n–—-])");
  private static final Pattern SAYS_NONE =
      Pattern.compile(
          "\\bNONE\\b|(?i:\\bno (\\w+ )?(violations?|defects?)\\b|(?<!(non.|not |n['’]t |partly"
              + " |partially )(\\w{1,12} )?)\\bcompliant\\b)");
  private static final Pattern HEDGE =
      Pattern.compile(
          "(?i)\\W*((or|and|maybe|possibly|perhaps|actually|correction|SC)\\W+){0,3}\\d+\\.\\d+(\\.\\d+)?\\s*($|[^\\w\\s.]|\\.(?!\\d))");
  private static final Pattern VERSION =
      Pattern.compile("(?i)\\bRGAA\\s*v?4\\.[01](\\.\\d)?\\b|\\bWCAG\\s*2\\.[012](?!\\.?\\d)");

  private SnippetReplies() {}

  /** Thinking blocks are no part of the answer, though they spoil its form. */
  static SnippetAnswer read(String reply, Numbering numbering) {
    String answer = ReplyText.answer(reply);
    Matcher none = OPENS_WITH_NONE.matcher(answer);
    if (none.lookingAt() && !HEDGE.matcher(answer.substring(none.end())).lookingAt()) {
      return new SnippetAnswer(List.of(), true, reply.strip().equals("NONE"));
    }
    List<String> named = numbering.numbersIn(VERSION.matcher(answer).replaceAll(" "));
    if (named.isEmpty()) {
      return SAYS_NONE.matcher(answer).find()
          ? new SnippetAnswer(List.of(), true, false)
          : SnippetAnswer.NO_ANSWER;
    }
    return new SnippetAnswer(
        named, true, Stream.of(reply.split(",", -1)).map(String::strip).allMatch(numbering::has));
  }
}
