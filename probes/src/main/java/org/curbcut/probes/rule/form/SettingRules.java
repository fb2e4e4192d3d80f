package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.Texts;
import org.curbcut.probes.record.form.FormEffect;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.FormVisit;
import org.curbcut.probes.rule.WordPattern;

/** 3.2.2: whether changing a setting alone changes the context. */
final class SettingRules {
  private static final WordPattern WARNING =
      WordPattern.of(
          "automatic|\\b(will|to) (be )?(take|open|reload|load|submit|redirect"
              + "|move|refresh|jump|advance|sen[dt])|\\b(takes you|opens|reloads"
              + "|submits|redirects|moves|jumps|advances)\\b|as soon as|immediately"
              + "|new (window|tab)");
  private static final WordPattern ABOUT_INPUT =
      WordPattern.of("select|choos|chang|pick|tick|check|typ|enter|focus|cursor|digit");
  private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s");

  private SettingRules() {}

  static void check(Findings found, FormVisit.Switch pressed) {
    boolean stayed = pressed.left().isEmpty();
    String outcome =
        stayed
            ? "left the page where it was."
            : pressed.left() + ". Judge whether a warning comes first.";
    found.add(
        stayed ? PASS : CANDIDATE,
        pressed.control(),
        "3.2.2",
        "on-input",
        "Changing " + quote(pressed.caption()) + " " + outcome);
  }

  static void check(Findings found, FormStep step) {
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
        judge(found, step, field, change.interruption(), field.hint() + " " + change.description());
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
    return dialogText(effect)
        .map(text -> "opened a dialog saying " + quote(text))
        .orElse(
            effect.route() != null
                ? "changed the address to " + effect.route()
                : "removed the field, and focus with it");
  }

  private static void judge(
      Findings found, FormStep step, FormField field, FormEffect effect, String told) {
    String said =
        "Changing %s, with no button pressed, %s. "
            .formatted(quote(field.name()), describe(effect));
    Optional<String> warning =
        SENTENCE_END
            .splitAsStream(told + ". " + (step.text().length() < 1500 ? step.text() : ""))
            .filter(WARNING::isIn)
            .findFirst();
    if (warning.isPresent()) {
      boolean fits = ABOUT_INPUT.isIn(warning.get()) && WARNING.isIn(told);
      String advice =
          fits ? "The page warns of it: " : "Judge whether this warns of it beforehand: ";
      found.add(
          fits ? PASS : CANDIDATE,
          field.element(),
          "3.2.2",
          "on-input",
          said + advice + quote(warning.get()) + ".");
      return;
    }
    // Code boxes that hand on focus, and complaints about our value, divide auditors.
    boolean plain =
        effect.hasLeft()
            || (effect.focus() != null
                ? field.maxLength() != 1
                : dialogText(effect).isPresent() && !field.typed());
    boolean unread = !found.isEnglish() && told.length() > field.name().length() + 25;
    found.add(
        plain && !unread ? VIOLATION : CANDIDATE,
        field.element(),
        List.of("3.2.2"),
        "on-input",
        said + "No warning of that was found before the field.",
        Map.of("text_nearby", Texts.cut(told, 200)));
  }
}
