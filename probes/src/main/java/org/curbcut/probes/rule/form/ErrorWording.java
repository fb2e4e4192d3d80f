package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.curbcut.core.Texts;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormMessage;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.rule.WordPattern;

/** Judges the words of one error about one field. */
final class ErrorWording {
  private static final WordPattern CODE =
      WordPattern.of("\\b(error|code|err)\\W*\\w*\\d+|\\((e|err)?[-_]?\\d{3,5}\\)");
  private static final WordPattern PAST_INPUT = WordPattern.of("\\b(entered|provided|typed)\\b");
  private static final WordPattern NO_WORDS = WordPattern.of("^\\P{L}*$|^\\W*error\\W*$");
  private static final WordPattern STRICT =
      WordPattern.of(
          "\\b(dd|mm|yyyy)\\b|format|at least \\d|must (contain|include|start"
              + "|begin)|exactly \\d");

  private final Findings found;
  private final FormStep step;
  private final FormField field;
  private final String value;
  private final FormMessage message;
  private final String when;

  ErrorWording(
      Findings found,
      FormStep step,
      FormField field,
      String value,
      FormMessage message,
      String when) {
    this.found = found;
    this.step = step;
    this.field = field;
    this.value = value;
    this.message = message;
    this.when = when;
  }

  void check() {
    String text = message.text();
    String uncoded = CODE.removeFrom(text);
    List<String> particular = particularTerms(uncoded);
    boolean empty = !field.typed() || value.isEmpty();
    boolean asks = FormWords.MISSING.isIn(PAST_INPUT.removeFrom(text));
    boolean vague = particular.isEmpty() && !(empty && asks);
    boolean advises =
        !particular.isEmpty()
            && FormWords.FORMAT.isIn(String.join(" ", particular) + text.replaceAll("\\d", ""));
    checkDescription(uncoded, vague, empty);
    if (step.signIn() && !empty) {
      say(PASS, "3.3.3", "error-suggestion", "A sign-in need not say more.");
    } else if (advises || (empty && asks)) {
      say(PASS, "3.3.3", "error-suggestion", "That says how to mend it.");
    } else if (vague
        && !FormWords.FORMAT.isIn(field.hint().replace(text, ""))
        && !(asks && field.asksFor("email", "card", "url"))) {
      say(
          VIOLATION,
          "3.3.3",
          "error-suggestion",
          "Neither that nor any text at the field says what would be accepted.");
    } else {
      say(
          CANDIDATE,
          "3.3.3",
          "error-suggestion",
          "Judge whether that is enough to mend the value.");
    }
    if (!empty
        && advises
        && STRICT.isIn(text)
        && !FormWords.FORMAT.isIn(field.hint())
        && !field.asksFor("email", "card", "url", "security code")) {
      boolean custom =
          field.asksFor("phone", "postcode", "name", "first name", "last name")
              || FormWords.INSTRUCTION.isIn(step.text());
      say(
          custom ? CANDIDATE : VIOLATION,
          "3.3.2",
          "format-stated",
          "No text at the field gave that rule beforehand.");
    }
  }

  /** The message's terms that are neither in an error code nor a name for the field. */
  private List<String> particularTerms(String uncoded) {
    Set<String> own = new HashSet<>(field.terms());
    own.addAll(List.of((field.purpose() + " address number").split(" ", -1)));
    String rest = uncoded.toLowerCase(Locale.ROOT).replace("e-mail", "email");
    return message.terms().stream()
        .filter(term -> rest.contains(term) && !own.contains(term))
        .toList();
  }

  private void checkDescription(String uncoded, boolean vague, boolean empty) {
    // Calling one of these invalid describes the fault: the value does not have the known form.
    boolean known =
        field.asksFor(
            "email",
            "phone",
            "postcode",
            "card",
            "url",
            "date",
            "birth date",
            "expiry",
            "security code");
    if (message.concealed()) {
      describe(VIOLATION, "The message is hidden from assistive technology.");
    } else if (!message.visible()) {
      describe(CANDIDATE, "The message cannot be seen. Judge whether other text shows the error.");
    } else if (NO_WORDS.isIn(uncoded)) {
      describe(VIOLATION, "That marks the field without describing the error.");
    } else if (!vague || known) {
      describe(PASS, "That identifies the field and describes the error.");
    } else if (empty) {
      describe(
          VIOLATION, "The field is empty, and the message does not say so or what else is wrong.");
    } else {
      describe(CANDIDATE, "Judge whether that describes the error.");
    }
  }

  private void describe(Item.Kind kind, String verdict) {
    say(kind, "3.3.1", "error-described", verdict);
  }

  private void say(Item.Kind kind, String criterion, String check, String verdict) {
    found.add(
        kind,
        field.element(),
        List.of(criterion),
        check,
        "%s, the page says %s of %s. %s"
            .formatted(when, quote(message.text()), quote(field.name()), verdict),
        Map.of("value", value, "hint", Texts.cut(field.hint(), 200)));
  }
}
