package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.List;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.Pasting;
import org.curbcut.probes.rule.WordPattern;
import org.curbcut.probes.rule.form.Findings.Question;

/** 3.3.8: whether signing in needs something remembered, transcribed or solved, with no help. */
final class SignInRules {
  private static final WordPattern SUM = WordPattern.of("\\d\\s*[+×*−]\\s*\\d[\\d\\s+×*−-]*[=?？]");
  private static final WordPattern TWO_NUMBERS = WordPattern.of("\\d\\D{1,12}\\d");

  /** These leave a blocked paste to a judge. */
  private static final WordPattern OTHER_WAY =
      WordPattern.of(
          "passkey|\\blink\\b|(sign|log) ?in (with|using)|continue with|security key|fingerprint"
              + "|face id|single sign|\\bsso\\b|google|apple|microsoft");

  private static final Question HINDERED =
      new Question(
          "3.3.8",
          "test-needed",
          "Is this a step of signing in that has the visitor recall, copy out or solve something,"
              + " with no other way in?",
          true);

  private final Findings.State found;
  private final FormStep step;
  private final Pasting pasting;

  private SignInRules(Findings.State found, FormStep step, Pasting pasting) {
    this.found = found;
    this.step = step;
    this.pasting = pasting;
  }

  static void check(Findings.State found, FormStep step) {
    if (step.pasting() != null) {
      SignInRules rules = new SignInRules(found, step, step.pasting());
      rules.checkBoxes();
      step.pasting().pastes().forEach(rules::checkPaste);
      if (step.pasting().signing()) {
        rules.checkExtras();
      }
    }
  }

  private List<String> otherWays() {
    return Stream.concat(
            pasting.buttons().stream(), pasting.controls().stream().filter(OTHER_WAY::isIn))
        .distinct()
        .toList();
  }

  /** Whether the markup shows a secret that exists already, as opposed to one being chosen. */
  private boolean provesIdentity() {
    List<FormField> secrets =
        step.fields().stream()
            .filter(f -> f.type().equals("password") || f.autocomplete().contains("one-time-code"))
            .toList();
    return pasting.signing()
        && (pasting.spread() != null
            || secrets.stream().anyMatch(f -> f.autocomplete().contains("current-password"))
            || (secrets.size() == 1 && step.typed().size() <= 3));
  }

  private void fail(Element element, String check, String message) {
    if (provesIdentity() && otherWays().isEmpty()) {
      found.add(VIOLATION, element, "3.3.8", check, message);
    } else {
      ask(element, message);
    }
  }

  private void ask(Element element, String seen) {
    found.ask(
        HINDERED,
        element,
        Facts.of("seen", seen).and("text", step.text()).and("other_controls", otherWays()));
  }

  private void checkBoxes() {
    if (pasting.spread() == null) {
      return;
    }
    Element first = step.field(pasting.boxes().get(0)).element();
    if (pasting.spread()) {
      found.add(PASS, first, "3.3.8", "paste", "A pasted code is spread over its boxes.");
    } else {
      fail(
          first,
          "paste",
          "Text pasted into the first of %d boxes does not fill them, so it has to be entered one character at a time."
              .formatted(pasting.boxes().size()));
    }
  }

  private void checkPaste(Pasting.Paste paste) {
    FormField field = step.field(paste.field());
    Element element = field.element();
    String name = quote(field.name());
    if (field.readOnly()) {
      if (field.type().equals("password")) {
        ask(element, name + " is read-only, so nothing can be typed or pasted into it.");
      }
    } else if (!paste.arrives()) {
      fail(
          element,
          "paste",
          "Text pasted into %s does not arrive, so it has to be remembered or copied out by hand."
              .formatted(name));
    } else if (paste.menuBlocked()) {
      fail(element, "paste", "Ctrl+V and the context menu are cancelled in %s.".formatted(name));
    } else if (paste.keysBlocked()) {
      ask(element, "Ctrl+V is cancelled in %s, though the context menu opens.".formatted(name));
    } else {
      found.add(PASS, element, "3.3.8", "paste", name + " takes pasted text.");
    }
  }

  /** A sign-in needs a name and one secret. Whatever else it has may be a test. */
  private void checkExtras() {
    List<FormField> asked =
        step.fields().stream()
            .filter(f -> !f.type().equals("checkbox") && !f.readOnly())
            .filter(f -> pasting.spread() == null || !step.fieldsAt(pasting.boxes()).contains(f))
            .toList();
    boolean named =
        !asked.isEmpty() && asked.get(0).typed() && !asked.get(0).type().equals("password");
    List<FormField> extras =
        asked.stream()
            .skip(named ? 1 : 0)
            .filter(
                f -> !f.type().equals("password") && !f.autocomplete().contains("one-time-code"))
            .toList();
    for (FormField field : asked) {
      if (field.typed() && SUM.isIn(field.label())) {
        fail(
            field.element(),
            "sum",
            "Signing in needs a sum solved: %s.".formatted(quote(field.label())));
      } else if (extras.contains(field)
          || (field.type().equals("password") && asksForPart(field))) {
        ask(field.element(), "The form asks for %s.".formatted(quote(field.name())));
      }
    }
    if (pasting.challenge() != null) {
      ask(pasting.challenge(), "A picture or an embedded widget stands among the fields.");
    } else if (pasting.buttons().size() > 4) {
      ask(step.root(), "The form has many buttons, as a keypad or a puzzle would.");
    }
  }

  private static boolean asksForPart(FormField secret) {
    return (secret.maxLength() > 0 && secret.maxLength() < 4)
        || TWO_NUMBERS.isIn(secret.label() + " " + secret.leadIn())
        || Prose.couldInstruct(secret.label());
  }
}
