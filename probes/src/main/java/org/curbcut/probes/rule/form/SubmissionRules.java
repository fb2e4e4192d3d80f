package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.List;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.Occasion;
import org.curbcut.probes.record.form.Sending;
import org.curbcut.probes.record.form.Sending.Result;
import org.curbcut.probes.rule.WordPattern;
import org.curbcut.probes.rule.form.Findings.Question;

/** 3.3.1 and 3.3.3: what the browser said of submissions, and those that nothing answered. */
final class SubmissionRules {
  private static final List<String> BOTH = List.of("3.3.1", "3.3.3");
  private static final WordPattern EXAMPLE = WordPattern.of("[\\d@/]|\\w[.-]\\w");

  private SubmissionRules() {}

  static void check(Findings.State found, FormStep step) {
    Sending sending = step.sending();
    if (sending == null) {
      return;
    }
    for (Sending.Submission tried : sending.submissions()) {
      tried
          .refusals()
          .forEach(refusal -> checkBrowser(found, step.field(refusal.field()), refusal));
    }
    if (!step.isQuery() && !step.isInert() && step.complaints().isEmpty()) {
      checkSilence(found, step, sending);
    }
  }

  private static void checkBrowser(Findings.State found, FormField field, Sending.Refusal refusal) {
    String said =
        "The browser refuses %s with %s.".formatted(quote(field.name()), quote(refusal.text()));
    Facts facts =
        Facts.about(field)
            .and("browser_says", refusal.text())
            .and("title", field.title())
            .and("pattern", field.pattern());
    if (refusal.custom()) {
      found.ask(ErrorRules.DESCRIBED, field.element(), facts);
    } else {
      found.add(PASS, field.element(), "3.3.1", "browser-validation", said);
    }
    if (!refusal.ownRule()) {
      found.add(PASS, field.element(), "3.3.3", "browser-validation", said);
    } else if (refusal.custom()
        || !(field.title() + field.placeholder()).isEmpty()
        || Prose.isAt(field)
        || EXAMPLE.isIn(field.hint())
        || field.asksFor("email")) {
      found.ask(ErrorRules.SUGGESTED, field.element(), facts);
    } else {
      found.add(
          VIOLATION,
          field.element(),
          "3.3.3",
          "pattern-unexplained",
          said + " The field has only a short label, so nothing says what would be accepted.");
    }
  }

  private static void checkSilence(Findings.State found, FormStep step, Sending sending) {
    boolean demanding =
        step.typed().size() > 1
            || step.fields().stream().anyMatch(f -> f.required() || f.label().contains("*"));
    // A lone field that is left empty is not an error, if the page just waits for it.
    List<Result> bad =
        sending.submissions().stream()
            .filter(tried -> tried.occasion() != Occasion.PLAUSIBLE)
            .filter(
                tried ->
                    demanding
                        || tried.occasion() == Occasion.MALFORMED
                        || (step.typed().isEmpty()
                            && step.fields().stream().anyMatch(FormField::isTickBox)
                            && tried.result() == Result.SILENT
                            && sending.ending() != Result.SILENT))
            .map(Sending.Submission::result)
            .toList();
    Result good = sending.ending();
    boolean sure =
        !step.typed().isEmpty() && (good == Result.SENT || (good == Result.TAKEN && demanding));
    if (bad.contains(Result.SILENT) && sure) {
      for (String criterion : BOTH) {
        found.add(
            VIOLATION,
            sending.sender(),
            criterion,
            "silent-refusal",
            "With empty or malformed values the form is not sent and nothing says why, though it"
                + " is sent with good ones.");
      }
    } else if (bad.contains(Result.DISABLED)) {
      askUnseen(found, step, sending, "The button stays disabled, and no error is shown.");
    } else if (bad.contains(Result.SILENT) && (demanding || good != Result.SILENT)) {
      askUnseen(found, step, sending, "Nothing happens.");
    } else if (sending.submissions().stream()
        .anyMatch(tried -> tried.result() == Result.SILENT && !tried.erased().isEmpty())) {
      askUnseen(found, step, sending, "A field is emptied, and nothing else happens.");
    } else if (bad.contains(Result.SENT) && !bad.contains(Result.REFUSED)) {
      askUnseen(found, step, sending, "They go unchecked to a server, whose reply was not seen.");
    }
  }

  private static void askUnseen(
      Findings.State found, FormStep step, Sending sending, String outcome) {
    for (String criterion : BOTH) {
      found.ask(
          new Question(
              criterion,
              "errors-unseen",
              "These forms showed no error for empty or malformed values. Does any refuse such"
                  + " values without telling the visitor why?",
              false),
          sending.sender(),
          Facts.of("button", sending.caption())
              .and("fields", step.fields().stream().map(FormField::name).distinct().toList())
              .and("with_bad_values", outcome));
    }
  }
}
