package org.curbcut.probes.rule.form;

import static java.util.stream.Collectors.joining;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.Locale;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.record.form.FormAction;
import org.curbcut.probes.record.form.FormEffect;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormMessage;
import org.curbcut.probes.record.form.FormMessage.Place;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.Sending;
import org.curbcut.probes.rule.form.Findings.Question;

/** 3.3.4: finds by their effect the controls that act, and asks what each puts at stake. */
final class CommitmentRules {
  private static final Question AT_STAKE =
      new Question(
          "3.3.4",
          "at-stake",
          "Each of these controls acted on one use. Does any pay, commit the visitor, or change or"
              + " delete stored data, with no check, review, confirmation or way to undo it?",
          false);

  private static final int MANY_ENTRIES = 12;

  private CommitmentRules() {}

  static void check(Findings.State found, FormStep step) {
    Sending sending = step.sending();
    FormEffect effect = sending == null ? null : sending.last();
    if (sending == null || effect == null) {
      return;
    }
    if (!effect.questions().isEmpty()) {
      passConfirmed(found, sending.sender(), sending.caption());
    } else if (sending.stakes() || !(isHarmless(step) || step.isInert())) {
      found.ask(
          AT_STAKE,
          sending.sender(),
          Facts.of("button", sending.caption())
              .and("text_around", step.text())
              .and(
                  "fields",
                  step.fields().stream().map(FormField::name).distinct().collect(joining(" | ")))
              .and(
                  "submissions",
                  sending.submissions().stream().map(CommitmentRules::outcome).distinct().toList())
              .and(Facts.after(effect)));
    }
  }

  private static String outcome(Sending.Submission tried) {
    return (tried.occasion() + " values: " + tried.result()).toLowerCase(Locale.ROOT);
  }

  /** A query, a sign-in, or a form that takes only an email address. */
  private static boolean isHarmless(FormStep step) {
    return step.isQuery()
        || (step.typed().size() <= 2
            && step.typed().stream().filter(f -> f.type().equals("password")).count() == 1)
        || (step.fields().size() == 1 && step.field(0).type().equals("email"));
  }

  static void check(Findings.State found, FormAction action) {
    FormEffect effect = action.effect();
    boolean acted =
        switch (action.kind()) {
          case PRESS -> action.stakes() || hasActed(action);
          // A setting that is still there can be changed back.
          case CHANGE -> effect.controlGone();
          case SUBMIT -> false;
        };
    if (!acted) {
      return;
    }
    if (action.confirms() || !effect.questions().isEmpty()) {
      passConfirmed(found, action.control(), action.name());
    } else if (!onlyOpensChoice(effect)) {
      found.ask(
          AT_STAKE,
          action.control(),
          Facts.of("button", action.name())
              .and("text_around", action.around())
              .and(Facts.after(effect)));
    }
  }

  private static boolean hasActed(FormAction action) {
    FormEffect effect = action.effect();
    if (action.discloses() || turnsPage(effect)) {
      return effect.hasWritten();
    }
    return effect.hasSubmitted()
        || !effect.requests().isEmpty()
        || !effect.alerts().isEmpty()
        || !effect.questions().isEmpty()
        || effect.removed()
        || (effect.controlGone() && effect.lostCount() > 1 && action.path().isEmpty())
        || effect.messages().stream().anyMatch(CommitmentRules::mayReport);
  }

  private static boolean mayReport(FormMessage message) {
    return message.written()
        && message.place() != Place.POPUP
        && message.place() != Place.OWN
        && message.text().codePoints().filter(Character::isLetter).count() > 1;
  }

  /** Whether many entries of a list have made way for others, as in paging or sorting. */
  private static boolean turnsPage(FormEffect effect) {
    return effect.lostCount() >= MANY_ENTRIES && count(effect, Place.ITEM) >= MANY_ENTRIES;
  }

  private static long count(FormEffect effect, Place place) {
    return effect.messages().stream().filter(message -> message.place() == place).count();
  }

  /** The dialog's own buttons are pressed and judged in their turn. */
  private static boolean onlyOpensChoice(FormEffect effect) {
    return effect.dialog()
        && !effect.removed()
        && !effect.hasWritten()
        && count(effect, Place.CONTROL) > 1;
  }

  private static void passConfirmed(Findings.State found, Element control, String name) {
    found.add(
        PASS, control, "3.3.4", "confirmed", quote(name) + " acts only after a confirmation.");
  }
}
