package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.List;
import java.util.Map;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.Occasion;
import org.curbcut.probes.record.form.Sending;
import org.curbcut.probes.record.form.Sending.Result;
import org.curbcut.probes.rule.WordPattern;

/** What the browser said of a step's submissions, and what they leave open. */
final class SubmissionRules {
  private static final WordPattern MARKED = WordPattern.of("\\*|required");
  private static final WordPattern NUMBERED = WordPattern.of("\\bstep \\d");

  private SubmissionRules() {}

  static void check(Findings found, FormStep step) {
    Sending sending = step.sending();
    if (sending == null) {
      return;
    }
    for (Sending.Submission tried : sending.submissions()) {
      tried
          .refusals()
          .forEach(refusal -> checkBrowserError(found, step.field(refusal.field()), refusal));
    }
    if (step.search()) {
      return;
    }
    List<Result> bad =
        sending.submissions().stream()
            .filter(tried -> tried.occasion() != Occasion.PLAUSIBLE)
            .map(Sending.Submission::result)
            .toList();
    List<Sending.Submission> plausible = sending.on(Occasion.PLAUSIBLE);
    // A step that took bad values and went would have taken good ones.
    Result good =
        !plausible.isEmpty()
            ? plausible.get(plausible.size() - 1).result()
            : bad.contains(Result.TAKEN) ? Result.TAKEN : Result.SILENT;
    checkSilence(found, step, sending, bad, good);
    if ((sending.forward() || NUMBERED.isIn(step.text()))
        && !step.signIn()
        && good != Result.TAKEN) {
      found.add(
          CANDIDATE,
          sending.sender(),
          "3.3.7",
          "other-steps",
          "The form is one step of a process whose other steps were not reached, so what they ask"
              + " was not compared.");
    }
  }

  private static void checkBrowserError(Findings found, FormField field, Sending.Refusal refusal) {
    String said =
        "The browser refuses %s with %s.".formatted(quote(field.name()), quote(refusal.text()));
    found.add(PASS, field.element(), "3.3.1", "browser-validation", said);
    if (!refusal.ownRule()
        || !field.terms().containsAll(refusal.adviceTerms())
        || (refusal.empty() && FormWords.MISSING.isIn(refusal.text()))
        || FormWords.FORMAT.isIn(field.hint())) {
      found.add(PASS, field.element(), "3.3.3", "browser-validation", said);
    } else {
      found.add(
          found.worded(),
          field.element(),
          List.of("3.3.3"),
          "error-suggestion",
          said + " Neither that nor any text at the field says what would be accepted.",
          Map.of("pattern", field.pattern()));
    }
  }

  private static void checkSilence(
      Findings found, FormStep step, Sending sending, List<Result> bad, Result good) {
    boolean demanding =
        step.fields().stream()
            .anyMatch(
                f ->
                    f.required()
                        || MARKED.isIn(f.label())
                        || (f.typed() && !f.purpose().isEmpty()));
    if (!demanding && step.fields().stream().filter(FormField::typed).count() < 2) {
      return;
    }
    if (bad.contains(Result.SILENT) && (good == Result.SENT || good == Result.TAKEN)) {
      say(
          found,
          sending,
          VIOLATION,
          "silent-refusal",
          "With empty or malformed values the form is not sent and nothing says why, though it is"
              + " sent with good ones.");
    } else if (bad.contains(Result.DISABLED)) {
      say(
          found,
          sending,
          CANDIDATE,
          "silent-refusal",
          "The button stays disabled while values are empty or malformed, and no error is shown."
              + " Judge whether a visitor is told what is wrong.");
    } else if (!bad.contains(Result.REFUSED)) {
      if (bad.contains(Result.SENT)) {
        say(
            found,
            sending,
            CANDIDATE,
            "server-validation",
            "Empty or malformed values were sent on unchecked. What the server would say of them is"
                + " not in the saved page.");
      } else if (bad.contains(Result.SILENT) && !sending.errorsRemain()) {
        say(
            found,
            sending,
            CANDIDATE,
            "silent-refusal",
            "Submitting the form did nothing, with bad values or good, so its error messages were"
                + " not seen.");
      }
    }
  }

  private static void say(
      Findings found, Sending sending, Item.Kind kind, String check, String message) {
    found.add(kind, sending.sender(), List.of("3.3.1", "3.3.3"), check, message, Map.of());
  }
}
