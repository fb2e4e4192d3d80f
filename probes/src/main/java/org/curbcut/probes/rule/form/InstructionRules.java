package org.curbcut.probes.rule.form;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.Occasion;
import org.curbcut.probes.record.form.Sending;
import org.curbcut.probes.record.form.Sending.Result;
import org.curbcut.probes.rule.form.Findings.Question;

/** 3.3.2: finds the rules that fields are held to, and asks whether they are stated. */
final class InstructionRules {
  /** An asterisk, or a remark in brackets. */
  private static final Pattern MARK = Pattern.compile("\\*|\\([^)]+\\)");

  private static final Question FORMAT =
      new Question(
          "3.3.2",
          "format-stated",
          "These fields take, or are likely to take, only values of a certain form. Is each rule"
              + " customary, or stated before the visitor makes a mistake?",
          false);
  private static final Question REQUIRED =
      new Question(
          "3.3.2",
          "required-stated",
          "Some of these fields must be filled in and others need not be. Can a visitor tell which"
              + " before sending the form?",
          true);

  private InstructionRules() {}

  static void check(Findings.State found, FormStep step) {
    if (step.signIn() || step.search()) {
      return;
    }
    List<Sending.Submission> tried =
        step.sending() == null ? List.of() : step.sending().submissions();
    checkFormats(found, step, tried);
    checkRequired(found, step, tried);
  }

  private static void checkFormats(
      Findings.State found, FormStep step, List<Sending.Submission> tried) {
    List<Sending.Submission> filled =
        tried.stream().filter(one -> one.occasion() != Occasion.EMPTY).toList();
    for (FormField field : step.typed()) {
      // The browser's own controls and types bring their format with them.
      if (!Set.of("text", "tel", "password").contains(field.type()) && field.pattern().isEmpty()) {
        continue;
      }
      int index = step.fields().indexOf(field);
      List<Sending.Submission> refusals =
          filled.stream()
              .filter(
                  one ->
                      one.faults().contains(index)
                          || (one.result() == Result.REFUSED && one.faults().isEmpty()))
              .toList();
      boolean checked =
          !refusals.isEmpty()
              || step.complaints().stream()
                  .anyMatch(
                      one -> one.occasion() == Occasion.LEFT && one.values().containsKey(index));
      if (checked || !field.pattern().isEmpty() || field.asksFor("date", "birth date", "expiry")) {
        found.ask(
            FORMAT,
            field.element(),
            Facts.about(field)
                .and("pattern", field.pattern())
                .and("refused_with", refusals.isEmpty() ? "" : refusals.get(0).said()));
      }
    }
  }

  private static void checkRequired(
      Findings.State found, FormStep step, List<Sending.Submission> tried) {
    // A page that complains of one field at a time does not show which it needs.
    List<FormField> enforced =
        tried.stream()
            .filter(one -> one.occasion() == Occasion.EMPTY && one.faults().size() > 1)
            .flatMap(one -> step.fieldsAt(one.faults()).stream())
            .toList();
    List<FormField> needed =
        step.typed().stream()
            .filter(f -> f.required() || enforced.contains(f) || f.label().contains("*"))
            .toList();
    List<FormField> optional = step.typed().stream().filter(f -> !needed.contains(f)).toList();
    // Where every field is needed, a visitor who fills in the form is not caught out.
    if (needed.isEmpty()
        || optional.isEmpty()
        || shareMark(needed, optional)
        || shareMark(optional, needed)) {
      return;
    }
    found.ask(
        REQUIRED,
        needed.get(0).element(),
        Facts.of("needed", needed.stream().map(FormField::name).toList())
            .and("not_needed", optional.stream().map(FormField::name).toList())
            .and("text", step.text()));
  }

  /** Whether all the fields bear one mark that none of the others bears. */
  private static boolean shareMark(List<FormField> fields, List<FormField> others) {
    Set<String> marks = new HashSet<>(marksOf(fields.get(0)));
    fields.forEach(field -> marks.retainAll(marksOf(field)));
    others.forEach(field -> marks.removeAll(marksOf(field)));
    return !marks.isEmpty();
  }

  private static Set<String> marksOf(FormField field) {
    return MARK.matcher(field.label().isEmpty() ? field.hint() : field.label())
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }
}
