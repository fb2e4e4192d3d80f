package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.form.FormField;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.rule.WordPattern;

/** 3.3.7: whether what has been entered is asked for again, in a later step or further down. */
final class RepeatRules {
  private static final WordPattern RECALLS =
      WordPattern.of("re-?(enter|type)|again|earlier|previous step");

  private RepeatRules() {}

  static void check(Findings found, FormStep step) {
    step.repeats().forEach(repeat -> checkRepeat(found, step.field(repeat.field()), repeat));
    for (FormField field : step.fieldsAt(step.firstAsked())) {
      if (RECALLS.isIn(field.hint()) || !found.isEnglish()) {
        found.add(
            CANDIDATE,
            field.element(),
            "3.3.7",
            "asked-again",
            "Judge whether %s asks for something given in an earlier step."
                .formatted(quote(field.name())));
      } else {
        found.add(
            PASS,
            field.element(),
            "3.3.7",
            "asked-again",
            quote(field.name()) + " was not asked in an earlier step.");
      }
    }
    if (step.sending() != null && !step.signIn()) {
      step.sending()
          .submissions()
          .forEach(tried -> checkKept(found, step.fieldsAt(tried.erased())));
    }
  }

  private static void checkRepeat(Findings found, FormField field, FormStep.Repeat repeat) {
    BiConsumer<Item.Kind, String> say =
        (kind, verdict) ->
            found.add(
                kind,
                field.element(),
                List.of("3.3.7"),
                "asked-again",
                "%s asks for what %s did %s. %s"
                    .formatted(
                        quote(field.name()),
                        quote(repeat.firstName()),
                        repeat.earlierStep() ? "in an earlier step" : "higher up",
                        verdict),
                Map.of("first_section", repeat.firstSection(), "section", field.section()));
    if (repeat.someoneElse()) {
      if (repeat.earlierStep()) {
        say.accept(CANDIDATE, "Judge whether it means the same person or thing.");
      }
    } else if (repeat.copied()) {
      say.accept(PASS, "It is filled in already.");
    } else if (repeat.offered()) {
      say.accept(PASS, "The earlier answer is there to be chosen.");
    } else if (repeat.earlierStep() || repeat.addresses()) {
      say.accept(found.worded(), "It is empty, and nothing offers the earlier answer.");
    } else {
      say.accept(
          CANDIDATE,
          "It has to be typed again. Judge whether it is the same information, and whether that is"
              + " essential.");
    }
  }

  private static void checkKept(Findings found, List<FormField> erased) {
    List<FormField> lost = erased.stream().filter(field -> !field.asksFor("card")).toList();
    if (!lost.isEmpty()) {
      found.add(
          lost.size() > 1 ? VIOLATION : CANDIDATE,
          lost.get(0).element(),
          "3.3.7",
          "erased-on-error",
          "When the form is refused, it also erases answers that it did not complain of: %s."
              .formatted(
                  lost.stream()
                      .map(field -> quote(field.name()))
                      .collect(Collectors.joining(", "))));
    }
  }
}
