package org.curbcut.probes.rule.form;

import org.curbcut.probes.rule.WordPattern;

/** The English that several rules for forms look for. */
final class FormWords {
  /** Says what form a value must have. */
  static final WordPattern FORMAT =
      WordPattern.of(
          "\\d|@|\\be\\.?g\\b|example|such as|\\blike\\b|\\b(dd|mm|yy|yyyy|hh)\\b|xxx|https?:"
              + "|\\b(digits?|letters?|characters?|numbers|numeric|symbols?|upper.?case|lower.?case|spaces)\\b|at"
              + " least|at most|between|minimum|maximum|(start|begin|end)s? with|did you"
              + " mean|\\b(a|whole) number|\\bmatch\\b(?!"
              + " the)|\\b(future|past|after|later|earlier)\\b|same as");

  /** Says that a value is missing. */
  static final WordPattern MISSING =
      WordPattern.of(
          "required|mandatory|missing|empty|blank|\\b(enter|fill|select|choose"
              + "|pick|provide|tell|accept|agree|tick|need|add|give|type|confirm"
              + "|complete)");

  /** Says, anywhere in a form, that some format is expected. */
  static final WordPattern INSTRUCTION = WordPattern.of("format|for example|e\\.g\\.|at least");

  private FormWords() {}
}
