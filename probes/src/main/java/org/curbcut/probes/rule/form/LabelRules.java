package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.curbcut.core.Texts;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.Occasion;
import org.curbcut.probes.record.form.Sending;
import org.curbcut.probes.rule.WordPattern;
import org.jspecify.annotations.Nullable;

/** 3.3.2: whether each field has a visible label, and is told the rules that it is held to. */
final class LabelRules {
  private static final WordPattern MARKED_REQUIRED =
      WordPattern.of("\\*|required|mandatory|optional|must (be )?(complete|fill|answer)");
  private static final WordPattern DATED = WordPattern.of("date|birth|expir");
  private static final WordPattern DATE_PART = WordPattern.of("^(day|month|year)$");
  private static final WordPattern PROMPT =
      WordPattern.of("^\\W*(select|choose|sort|filter|pick|all)\\b\\W+(?!one|an? option)\\w");
  private static final WordPattern BARE_ANSWER =
      WordPattern.of("^(yes|no|maybe|true|false|not sure|\\d+|(option )?[a-e])$");

  private final Findings found;
  private final FormStep step;
  private final boolean alone;

  LabelRules(Findings found, FormStep step) {
    this.found = found;
    this.step = step;
    this.alone =
        step.questionsAmong(IntStream.range(0, step.fields().size()).boxed().toList()).size() == 1;
  }

  private record Ruling(Item.Kind kind, String message) {}

  void check() {
    for (FormField field : step.fields()) {
      Ruling ruling = judgeLabel(field);
      report(ruling.kind(), field, "visible-label", ruling.message());
      checkFormat(field);
      checkQuestion(field);
    }
    if (step.sending() != null) {
      checkRequired(step.sending());
    }
  }

  private void report(Item.Kind kind, FormField field, String check, String message) {
    found.add(
        kind,
        field.element(),
        List.of("3.3.2"),
        check,
        message,
        Map.of(
            "name",
            field.name(),
            "text_nearby",
            Texts.cut(field.hint(), 200),
            "section",
            field.section()));
  }

  private Ruling judgeLabel(FormField field) {
    FormField.Surroundings around = field.surroundings();
    if (around == null) {
      return new Ruling(PASS, "The field has the visible label " + quote(field.label()) + ".");
    }
    if (around.floatingLabel()) {
      return new Ruling(PASS, "The field's label appears when it is filled in.");
    }
    if (step.search() && field.typed() && (step.button() || around.icon())) {
      return new Ruling(PASS, "A button or icon labels the search field.");
    }
    if (around.tableHeaders()) {
      return new Ruling(PASS, "The headers of its table label the field.");
    }
    return asPart(field, around)
        .or(() -> byTextBeside(field))
        .orElseGet(() -> unlabelled(field, around));
  }

  private static FormField.@Nullable Beside besideOf(FormField field) {
    return field.surroundings() == null ? null : field.surroundings().beside();
  }

  private Optional<Ruling> asPart(FormField field, FormField.Surroundings around) {
    List<FormField> parts = step.fieldsAt(field.parts());
    if (parts.size() < 2) {
      return Optional.empty();
    }
    FormField first = parts.get(0);
    FormField.Beside lead = besideOf(first);
    String whole =
        !first.label().isEmpty() ? first.label() : lead != null ? lead.text() : around.legend();
    FormField.Beside beside = around.beside();
    boolean ownText =
        beside != null
            && parts.stream()
                .filter(part -> !part.equals(field))
                .map(LabelRules::besideOf)
                .noneMatch(other -> other != null && other.holder().equals(beside.holder()));
    if (whole.isEmpty() || ownText) {
      return Optional.empty();
    }
    boolean dated = DATED.isIn(whole) && !FormWords.FORMAT.isIn(whole + " " + first.hint());
    if (!field.typed() || field.maxLength() == 1 || (around.named() && !dated)) {
      return Optional.of(new Ruling(PASS, "The field is a part of " + quote(whole) + "."));
    }
    boolean hinted = !field.placeholder().isEmpty() || FormWords.FORMAT.isIn(field.hint());
    return Optional.of(
        new Ruling(
            hinted ? CANDIDATE : VIOLATION,
            "The field is one of %d parts of %s, and no lasting label says which part goes in it."
                .formatted(parts.size(), quote(whole))));
  }

  private Optional<Ruling> byTextBeside(FormField field) {
    FormField.Beside beside = besideOf(field);
    if (beside == null) {
      return Optional.empty();
    }
    boolean titled = beside.heading() || beside.text().length() > 60;
    boolean echoes = beside.echoesPlaceholder();
    boolean blank = field.placeholder().isEmpty();
    if (alone ? !titled || echoes : !titled && (blank || echoes || beside.inLabel())) {
      return Optional.of(
          new Ruling(PASS, "The text " + quote(beside.text()) + " stands where a label would."));
    }
    return alone || blank || !titled
        ? Optional.of(
            new Ruling(
                CANDIDATE,
                "The field has no label of its own. Judge whether %s, beside it, says what to enter."
                    .formatted(quote(beside.text()))))
        : Optional.empty();
  }

  private Ruling unlabelled(FormField field, FormField.Surroundings around) {
    String shown = around.option();
    if (shown != null) {
      return PROMPT.isIn(shown)
          ? new Ruling(PASS, "The list says what it is for: " + quote(shown) + ".")
          : new Ruling(
              around.named() || step.button() ? CANDIDATE : VIOLATION,
              "The list has no visible label; all that tells what it is for is the option %s."
                  .formatted(quote(shown)));
    }
    String lack =
        field.placeholder().isEmpty()
            ? "The field has no visible label, and no text stands beside it."
            : "The field's only visible label is the placeholder %s, which goes as soon as anything is typed."
                .formatted(quote(field.placeholder()));
    boolean bare = field.isTickBox() && !around.icon() && !around.inRow();
    boolean open = around.icon() || step.search() || !field.typed() || (alone && step.button());
    return open && !bare
        ? new Ruling(
            CANDIDATE,
            lack + " Judge whether an icon, a button or its place makes its purpose plain.")
        : new Ruling(VIOLATION, lack);
  }

  private void checkQuestion(FormField first) {
    if (first.lead() != FormField.Lead.NOTHING && first.lead() != FormField.Lead.TITLE) {
      return;
    }
    List<String> answers =
        step.fields().stream()
            .filter(f -> f.group().equals(first.group()))
            .map(FormField::name)
            .toList();
    if (answers.size() > 1) {
      boolean bare =
          first.lead() == FormField.Lead.NOTHING && answers.stream().allMatch(BARE_ANSWER::isIn);
      report(
          bare ? VIOLATION : CANDIDATE,
          first,
          "group-question",
          "No visible question comes before the options %s."
              .formatted(quote(String.join(", ", answers))));
    }
  }

  private void checkFormat(FormField field) {
    if (!field.typed() || step.signIn() || FormWords.FORMAT.isIn(field.hint())) {
      return;
    }
    if (!field.pattern().isEmpty()
        && !field.asksFor("email", "card", "security code", "postcode", "number", "url")) {
      if (!field.takesPlainValue()) {
        boolean elsewhere =
            !field.title().isEmpty()
                || FormWords.INSTRUCTION.isIn(step.text())
                || field.parts().size() > 1;
        report(
            elsewhere ? CANDIDATE : found.worded(),
            field,
            "format-stated",
            "The field takes only values that match %s, and no visible text at it says so."
                .formatted(field.pattern()));
      }
    } else if (field.asksFor("date", "birth date")
        && field.type().equals("text")
        && !field.readOnly()
        && !DATE_PART.isIn(field.name())) {
      report(
          CANDIDATE,
          field,
          "format-stated",
          "A date is to be typed, and no format is stated. Judge whether only one is accepted.");
    }
  }

  private void checkRequired(Sending sending) {
    // A page that complains of one field at a time does not show which it needs.
    List<FormField> enforced =
        sending.on(Occasion.EMPTY).stream()
            .filter(tried -> tried.faults().size() > 1)
            .flatMap(tried -> step.fieldsAt(tried.faults()).stream())
            .toList();
    List<FormField> typed = step.fields().stream().filter(f -> f.typed() && !f.readOnly()).toList();
    List<FormField> needed =
        typed.stream().filter(f -> f.required() || enforced.contains(f)).toList();
    // Where every field is needed, a visitor who fills in the form is not caught out.
    if (step.signIn()
        || needed.size() == typed.size()
        || MARKED_REQUIRED.isIn(step.text())
        || typed.stream().anyMatch(f -> MARKED_REQUIRED.isIn(f.hint()))) {
      return;
    }
    for (FormField field : needed) {
      report(
          typed.size() - needed.size() > 1 || needed.size() > 1 ? found.worded() : CANDIDATE,
          field,
          "required-stated",
          "The field %s must be filled in while others may be left empty, and no visible text or mark says which."
              .formatted(quote(field.name())));
    }
  }
}
