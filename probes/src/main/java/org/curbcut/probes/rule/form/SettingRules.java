package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.Optional;
import java.util.stream.Stream;
import org.curbcut.probes.record.form.FormEffect;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.FormVisit;
import org.curbcut.probes.rule.WordPattern;
import org.curbcut.probes.rule.form.Findings.Question;

/** 3.2.2: whether changing a setting alone changes the context. */
final class SettingRules {
  /** These leave a change to a judge even where the text is short or far from the field. */
  private static final WordPattern WARNING =
      WordPattern.of("automati|reload|redirect|as soon as|immediately|new (window|tab)");

  private static final Question WARNED =
      new Question(
          "3.2.2",
          "change-warned",
          "Changing each of these, with no button pressed, had the effect given. Is that a change"
              + " of context of which no text warned beforehand?",
          true);

  private SettingRules() {}

  static void check(Findings.State found, FormVisit.Switch pressed) {
    if (pressed.left().isEmpty()) {
      found.add(
          PASS,
          pressed.control(),
          "3.2.2",
          "on-input",
          "Changing " + quote(pressed.caption()) + " left the page where it was.");
    } else {
      found.ask(
          WARNED,
          pressed.control(),
          Facts.of("field", pressed.caption()).and("effect", pressed.left()));
    }
  }

  static void check(Findings.State found, FormStep step) {
    for (FormStep.SettingChange change : step.changes()) {
      FormField field = step.field(change.field());
      if (change.interruption() == null) {
        found.add(
            PASS,
            field.element(),
            "3.2.2",
            "on-input",
            "Changing the field left the page and focus where they were.");
      } else {
        judge(found, step, field, change.interruption(), change.description());
      }
    }
  }

  private static Optional<String> dialogText(FormEffect effect) {
    return Stream.concat(effect.alerts().stream(), effect.questions().stream()).findFirst();
  }

  private static String describe(FormEffect effect) {
    if (effect.hasLeft()) {
      return effect.left();
    }
    if (effect.focus() != null) {
      return effect.dialog() ? "opened a dialog" : "moved focus to " + effect.focus();
    }
    if (effect.route() != null) {
      return "changed the address to " + effect.route();
    }
    return dialogText(effect)
        .map(text -> "opened a dialog saying " + quote(text))
        .orElse(
            effect.controlGone()
                ? "removed the field, and focus with it"
                : "replaced the page's main heading");
  }

  private static void judge(
      Findings.State found, FormStep step, FormField field, FormEffect effect, String description) {
    // Code boxes that hand on focus, and complaints about our value, divide auditors.
    boolean plain =
        effect.hasLeft()
            || (effect.focus() != null
                ? field.maxLength() != 1
                : dialogText(effect).isPresent() && !field.typed());
    boolean elsewhere = step.text().length() < 1500 && WARNING.isIn(step.text());
    if (plain && !elsewhere && !Prose.isAt(field) && !Prose.couldInstruct(description)) {
      found.add(
          VIOLATION,
          field.element(),
          "3.2.2",
          "on-input",
          "Changing %s, with no button pressed, %s. No sentence at or before the field could warn of that."
              .formatted(quote(field.name()), describe(effect)));
    } else {
      found.ask(
          WARNED,
          field.element(),
          Facts.about(field)
              .and("description", description)
              .and("text_of_form", elsewhere ? step.text() : "")
              .and("effect", describe(effect)));
    }
  }
}
