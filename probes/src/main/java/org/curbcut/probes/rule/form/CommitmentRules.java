package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.form.Commitment;
import org.curbcut.probes.record.form.FormEffect;
import org.curbcut.probes.record.form.FormMessage;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.FormVisit;
import org.curbcut.probes.record.form.Occasion;
import org.curbcut.probes.record.form.Sending;
import org.curbcut.probes.record.form.Sending.Result;
import org.curbcut.probes.rule.WordPattern;
import org.jspecify.annotations.Nullable;

/** 3.3.4: whether a payment, a commitment or a deletion can be reviewed, confirmed or undone. */
final class CommitmentRules {
  private static final WordPattern UNDOING =
      WordPattern.of(
          "\\b(undo|restore|recover(ed)?|(to|in) (the )?(trash|bin))\\b|\\b(can"
              + "|may|to) (still )?(cancel|amend|change|edit|withdraw)\\b"
              + "|cancel(led)? (\\w+ ){0,3}(within|until|any ?time|up to)"
              + "|free cancellation|cooling.off");
  private static final WordPattern DENIAL =
      WordPattern.of(
          "\\b(cannot|can.t|not|no|never)\\b[^.]{0,40}\\b(undo|undone|restored?"
              + "|recover(ed)?|cancel\\w*|amend\\w*|chang\\w+|edit\\w*|revers\\w+"
              + "|refund\\w*)[^.]*");
  private static final WordPattern FINAL =
      WordPattern.of(
          "immediate|instantly|\\bfinal\\b|irreversible|non.refundable"
              + "|permanent|binding|cannot be (undone|cancel|revers|chang)");
  private static final WordPattern SAID_TO_BE_FINAL =
      WordPattern.of(
          "cannot be (undone|re(called|versed)|changed|cancell?ed)"
              + "|irreversible|legally binding|\\b(one|single) attempt");
  private static final WordPattern REVIEW =
      WordPattern.of(
          "\\b(review|check|confirm) (your|the|and|these|this)\\b|are you sure"
              + "|please confirm|summary");
  private static final WordPattern ATTESTING =
      WordPattern.of("\\b(reviewed|checked|correct|confirm|understand)\\b");
  private static final WordPattern PRICE = WordPattern.of("[£$€]\\s?\\d|\\d\\s?€");
  private static final WordPattern REVISING =
      WordPattern.of("^\\W*(edit|change|back|go back|amend)\\b");
  private static final WordPattern ASKING =
      WordPattern.of("\\b(confirm|yes|cancel|keep|edit|change|go back|sure)\\b");
  private static final WordPattern ENDED =
      WordPattern.of("\\b(removed|closed|cancell?ed|erased)\\b");

  private final Findings found;
  private final Commitment press;
  private final FormEffect effect;
  private final @Nullable FormStep step;
  private final boolean deleting;

  private CommitmentRules(Findings found, Commitment press, @Nullable FormStep step) {
    this.found = found;
    this.press = press;
    this.effect = press.effect();
    this.step = step;
    this.deleting = press.stakes() == Commitment.Stakes.DELETION;
  }

  static void check(Findings found, FormVisit visit) {
    for (FormStep step : visit.steps()) {
      Commitment press = step.sending() == null ? null : step.sending().commitment();
      if (press != null && press.stakes() != null) {
        new CommitmentRules(found, press, step).checkSafeguards();
      } else if (press != null && !step.search()) {
        new CommitmentRules(found, press, step).checkUnknownStakes(step);
      }
    }
    visit.commitments().forEach(press -> new CommitmentRules(found, press, null).checkSafeguards());
    Element button = visit.firstButton();
    if (button != null && found.items().stream().noneMatch(item -> item.bearsOn("3.3.4"))) {
      SAID_TO_BE_FINAL
          .firstIn(visit.text())
          .ifPresent(
              said ->
                  found.add(
                      CANDIDATE,
                      button,
                      "3.3.4",
                      "error-prevention",
                      "The page says %s, and the step that it means was not reached. Judge whether that step can be reviewed or confirmed."
                          .formatted(quote(said))));
    }
  }

  private void checkUnknownStakes(FormStep sent) {
    boolean priced =
        PRICE.isIn(sent.text())
            && sent.fields().stream()
                .anyMatch(f -> f.asksFor("street") || f.purpose().endsWith("name"));
    if (priced && effect.hasLeft()) {
      say(
          CANDIDATE,
          "sends a form that names a price. Whether it commits the visitor, and what follows, is"
              + " not in the saved page.");
    } else if (!sent.signIn() && !found.isEnglish()) {
      say(
          CANDIDATE,
          "sends a form that is not in English. Judge whether it pays, commits or deletes.");
    }
  }

  private void checkSafeguards() {
    String deed = deleting ? "deletes data" : "makes a payment or commitment";
    List<FormMessage> answers = effect.messages().stream().filter(m -> !m.late()).toList();
    String after =
        Stream.concat(answers.stream().map(FormMessage::text), effect.alerts().stream())
            .collect(Collectors.joining(" "));
    String safeguard = safeguard(after);
    if (safeguard != null) {
      say(PASS, deed + ", and " + safeguard + ".");
      return;
    }
    boolean done =
        effect.successAlert()
            || answers.stream().anyMatch(FormMessage::success)
            || ENDED.isIn(after)
            || (deleting
                && (press.rowGone() || effect.requests().contains("DELETE"))
                && !effect.dialog());
    boolean saidFinal =
        step != null
            && (effect.hasLeft() || !effect.requests().isEmpty())
            && FINAL.isIn(press.text());
    boolean unchecked =
        !firstWas(Occasion.EMPTY, Result.REFUSED)
            || firstWas(Occasion.MALFORMED, Result.TAKEN)
            || firstWas(Occasion.MALFORMED, Result.SENT);
    if ((done || saidFinal) && unchecked) {
      String outcome =
          !after.isEmpty()
              ? "The page then says " + quote(after) + "."
              : done ? "It took effect at once." : "The page says that it is final.";
      say(
          found.worded(),
          deed
              + " in one press, with no review, confirmation, check of the values or way to undo"
              + " it. "
              + outcome);
    } else {
      say(
          CANDIDATE,
          deed
              + ", and no review, confirmation or way to undo it was seen. "
              + (done
                  ? "Only missing values are checked; judge whether that is enough."
                  : "What follows it is not in the saved page."));
    }
  }

  private @Nullable String safeguard(String after) {
    if (!effect.questions().isEmpty()
        || press.newButtons().stream().anyMatch(ASKING::isIn)
        || (press.inDialog() && deleting)) {
      return "asks for confirmation first";
    }
    if (UNDOING.isIn(DENIAL.removeFrom(after + ". " + press.text()))) {
      return "the page offers a way to undo it";
    }
    if (step != null
        && step.fields().stream()
            .anyMatch(f -> (deleting || f.type().equals("checkbox")) && ATTESTING.isIn(f.name()))) {
      return "the visitor must first confirm it in the form";
    }
    if (!deleting
        && press.controls().stream().anyMatch(REVISING::isIn)
        && REVIEW.isIn(press.text())) {
      return "follows a review of what was entered";
    }
    return firstWas(Occasion.MALFORMED, Result.REFUSED)
        ? "what was entered is checked first"
        : null;
  }

  private boolean firstWas(Occasion occasion, Result result) {
    Sending sending = step == null ? null : step.sending();
    return sending != null && sending.firstWas(occasion, result);
  }

  private void say(Item.Kind kind, String message) {
    found.add(
        kind, press.control(), "3.3.4", "error-prevention", quote(press.caption()) + " " + message);
  }
}
