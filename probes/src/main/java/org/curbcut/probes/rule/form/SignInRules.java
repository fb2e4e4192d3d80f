package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.Pasting;
import org.curbcut.probes.rule.WordPattern;

/** 3.3.8: whether signing in needs something remembered, transcribed or solved, with no help. */
final class SignInRules {
  private static final WordPattern TRANSCRIBING =
      WordPattern.of(
          "captcha|\\b(characters|letters|text|code|words?"
              + "|numbers?)\\b[^.]{0,25}\\b(image|picture|shown|you see|displayed"
              + "|above|hear)\\b");
  private static final WordPattern CALCULATING =
      WordPattern.of(
          "\\d\\s*([+×*x−]|- |plus|minus|times|divided by|multiplied by)\\s*\\d"
              + "|\\b(solve|sum of|riddle|unscramble|backwards)\\b|what is \\w+ (plus"
              + "|minus|times)|comes next");
  private static final WordPattern OTHER_WAY =
      WordPattern.of(
          "passkey|magic link|(e-?mail|send|text) me a .{0,12}link"
              + "|sign.in link|(sign|log) ?in (with|using)|continue with"
              + "|security key|fingerprint|face id|single sign");
  private static final WordPattern WITH_PASSWORD = WordPattern.of("with (your |a )?password");
  private static final WordPattern OBJECTS =
      WordPattern.of(
          "(select|click|choose|pick|tap) .{0,25}(images?|pictures?|photos?" + "|squares)");
  private static final WordPattern PUZZLE =
      WordPattern.of("puzzle|in (the right |ascending )?order|rotate|\\bdrag\\b");

  private final Findings found;
  private final FormStep step;
  private final Pasting pasting;
  private final List<FormField> typed;

  private SignInRules(Findings found, FormStep step, Pasting pasting) {
    this.found = found;
    this.step = step;
    this.pasting = pasting;
    this.typed = step.fields().stream().filter(FormField::typed).toList();
  }

  static void check(Findings found, FormStep step) {
    if (step.pasting() != null) {
      SignInRules rules = new SignInRules(found, step, step.pasting());
      rules.checkSingleCharacters();
      step.pasting().pastes().forEach(rules::checkPaste);
      rules.checkChallenge();
    }
  }

  private void fail(Element element, String check, String message, boolean sure) {
    String doubt =
        pasting.controls().stream()
            .filter(caption -> OTHER_WAY.isIn(caption) && !WITH_PASSWORD.isIn(caption))
            .findFirst()
            .map(way -> " Judge whether " + quote(way) + " is a way in without it.")
            .orElse(pasting.signing() ? "" : " Judge whether this form is part of signing in.");
    found.add(
        sure && doubt.isEmpty() ? VIOLATION : CANDIDATE, element, "3.3.8", check, message + doubt);
  }

  private void checkSingleCharacters() {
    if (pasting.someCharacters() != null) {
      fail(
          step.field(0).element(),
          "some-characters",
          "The form asks for single characters of a secret (%s), which cannot be pasted or filled in by a password manager."
              .formatted(quote(pasting.someCharacters())),
          true);
    } else if (pasting.spread() != null) {
      Element first = step.field(pasting.boxes().get(0)).element();
      if (pasting.spread()) {
        found.add(PASS, first, "3.3.8", "paste", "A pasted code is spread over its boxes.");
      } else {
        fail(
            first,
            "paste",
            "A code pasted into the first of %d boxes does not fill them, so it has to be copied out by hand."
                .formatted(pasting.boxes().size()),
            true);
      }
    }
  }

  private void checkPaste(Pasting.Paste paste) {
    FormField field = step.field(paste.field());
    Element element = field.element();
    String name = quote(field.name());
    boolean secret = field.asksFor("password", "code", "email", "user");
    String words = String.join(" ", field.hint(), field.name(), field.group(), field.id());
    if (!secret && (CALCULATING.isIn(words) || TRANSCRIBING.isIn(words))) {
      fail(
          element,
          "puzzle",
          "Signing in needs a puzzle solved or characters transcribed: %s."
              .formatted(field.hint().isEmpty() ? name : quote(field.hint())),
          true);
    } else if (!paste.arrives()) {
      if (!field.readOnly() || field.asksFor("password")) {
        fail(
            element,
            "paste",
            "Text pasted into %s does not arrive, so it has to be remembered or copied out by hand."
                .formatted(name),
            !field.readOnly());
      }
    } else if (paste.keysBlocked()) {
      String menu =
          paste.menuBlocked() ? "and so is the context menu" : "though the context menu opens";
      fail(
          element,
          "paste",
          "Ctrl+V is cancelled in %s, %s.".formatted(name, menu),
          paste.menuBlocked());
    } else if (secret || field.equals(typed.get(0))) {
      found.add(PASS, element, "3.3.8", "paste", name + " takes pasted text.");
    } else {
      fail(
          element,
          "puzzle",
          "Signing in also asks %s. Judge whether that tests memory or reasoning.".formatted(name),
          false);
    }
  }

  private void checkChallenge() {
    boolean challenged =
        pasting.challenge() != null
            || PUZZLE.isIn(step.text())
            || (typed.size() < step.fields().size() && CALCULATING.isIn(step.text()));
    if (pasting.signing() && challenged && !OBJECTS.isIn(step.text())) {
      fail(
          pasting.challenge() != null ? pasting.challenge() : step.root(),
          "challenge",
          "The sign-in has a challenge. Judge whether it asks for more than recognising objects.",
          false);
    }
  }
}
