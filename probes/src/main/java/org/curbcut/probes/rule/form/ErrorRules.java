package org.curbcut.probes.rule.form;

import static java.util.Objects.requireNonNull;
import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.PageText.cut;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.form.Complaint;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormMessage;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.Occasion;
import org.curbcut.probes.rule.WordPattern;

/** 3.3.1 and 3.3.3: whether errors say where the fault is, what it is, and how to mend it. */
final class ErrorRules {
  private static final List<String> BOTH = List.of("3.3.1", "3.3.3");
  private static final WordPattern DIGIT = WordPattern.of("\\d");
  private static final WordPattern ALL_FIELDS = WordPattern.of("\\ball (the )?fields");

  private final Findings found;
  private final FormStep step;

  ErrorRules(Findings found, FormStep step) {
    this.found = found;
    this.step = step;
  }

  void check() {
    for (Complaint complaint : step.complaints()) {
      if (complaint.occasion() == Occasion.PLAUSIBLE) {
        // What is wrong with a plausible value may be known only to a server, or be unsafe to say.
        found.inDoubt(() -> check(complaint));
      } else {
        check(complaint);
      }
    }
  }

  private static String when(Occasion occasion) {
    return switch (occasion) {
      case UNTOUCHED -> "Before any input";
      case EMPTY -> "After an empty submission";
      case MALFORMED -> "After a submission with malformed values";
      case PLAUSIBLE -> "After a submission with plausible values";
      case LEFT -> "After a malformed value";
    };
  }

  private void check(Complaint complaint) {
    String when = when(complaint.occasion());
    Map<Integer, FormMessage> told = new LinkedHashMap<>();
    for (Complaint.Said error : complaint.errors()) {
      checkTwins(error, when);
      error
          .meant()
          .forEach(
              index -> told.merge(index, error.message(), (a, b) -> worth(b) > worth(a) ? b : a));
    }
    for (int index : step.questionsAmong(told.keySet())) {
      new ErrorWording(
              found,
              step,
              step.field(index),
              complaint.values().getOrDefault(index, ""),
              requireNonNull(told.get(index)),
              when)
          .check();
    }
    checkUntold(complaint, told.keySet(), when);
  }

  /** The fullest of what can be seen and heard speaks for a field. */
  private static int worth(FormMessage message) {
    return message.text().length() + (message.visible() && !message.concealed() ? 1000 : 0);
  }

  private void checkTwins(Complaint.Said error, String when) {
    List<FormField> named = step.fieldsAt(error.named());
    List<FormField> twins =
        named.stream()
            .filter(
                a -> a.typed() && named.stream().filter(b -> b.name().equals(a.name())).count() > 1)
            .toList();
    FormMessage message = error.message();
    if (error.at().isEmpty()
        && !twins.isEmpty()
        && twins.stream().allMatch(f -> Collections.disjoint(f.sectionTerms(), message.terms()))) {
      found.add(
          VIOLATION,
          message.element(),
          "3.3.1",
          "error-identified",
          "%s, the page says %s, but several fields are called %s and it does not say which."
              .formatted(when, quote(message.text()), quote(twins.get(0).name())));
    }
  }

  private void checkUntold(Complaint complaint, Set<Integer> told, String when) {
    List<FormMessage> loose =
        complaint.errors().stream()
            .filter(error -> error.meant().isEmpty())
            .map(Complaint.Said::message)
            .toList();
    Optional<FormMessage> particular =
        loose.stream()
            .filter(m -> !m.terms().stream().allMatch(DIGIT::isIn) || ALL_FIELDS.isIn(m.text()))
            .findFirst();
    Item.Kind kind = particular.isPresent() ? CANDIDATE : VIOLATION;
    Set<String> groups =
        told.stream()
            .map(index -> step.field(index).group())
            .filter(group -> !group.isEmpty())
            .collect(Collectors.toSet());
    List<String> texts =
        complaint.errors().stream().map(error -> cut(error.message().text())).toList();
    for (int index : step.questionsAmong(complaint.marked())) {
      FormField field = step.field(index);
      if (!told.contains(index) && !groups.contains(field.group())) {
        found.add(
            kind,
            field.element(),
            BOTH,
            "error-in-text",
            "%s, %s is marked as wrong by its colour or state, and no text was found that says what is wrong with it."
                .formatted(when, quote(field.name())),
            Map.of("messages", texts));
      }
    }
    if (told.isEmpty() && !loose.isEmpty()) {
      FormMessage message = particular.orElse(loose.get(0));
      found.add(
          kind,
          message.element(),
          BOTH,
          "error-identified",
          "%s, the page says %s, which names none of its %d fields and stands at none."
              .formatted(when, quote(message.text()), complaint.questions()),
          Map.of());
    }
  }
}
