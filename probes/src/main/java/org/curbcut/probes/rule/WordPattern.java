package org.curbcut.probes.rule;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A regular expression that is looked for anywhere in a text, in any case. */
public record WordPattern(Pattern pattern) {
  public static WordPattern of(String regex) {
    return new WordPattern(Pattern.compile(regex, Pattern.CASE_INSENSITIVE));
  }

  public boolean isIn(String text) {
    return pattern.matcher(text).find();
  }

  public Optional<String> firstIn(String text) {
    return pattern.matcher(text).results().findFirst().map(MatchResult::group);
  }

  public String removeFrom(String text) {
    return pattern.matcher(text).replaceAll("");
  }
}
