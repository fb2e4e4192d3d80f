package org.curbcut.probes.rule.form;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.curbcut.probes.record.form.FormField;

/** How much a text says, in any language. */
final class Prose {
  /** Where a script puts no space between words, two characters count as one. */
  private static final Pattern WORD =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]{1,2}|[\\p{L}\\p{M}\\d]+");

  private static final Pattern ASIDE = Pattern.compile("[(（]\\s*[^\\s*)）]");
  private static final int LONGEST_LABEL = 4;

  private Prose() {}

  static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  /** Whether it is longer than a label, or has a remark in brackets. */
  static boolean couldInstruct(String text) {
    return words(text).size() > LONGEST_LABEL || ASIDE.matcher(text).find();
  }

  /** Whether the text at a field, or just before it, has room for a warning or an instruction. */
  static boolean isAt(FormField field) {
    return couldInstruct(field.hint()) || couldInstruct(field.leadIn());
  }
}
