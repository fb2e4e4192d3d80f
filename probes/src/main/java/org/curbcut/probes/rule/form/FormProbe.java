package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.PageRecord;
import org.curbcut.probes.record.form.FormStep;
import org.curbcut.probes.record.form.FormUse;
import org.curbcut.probes.record.form.FormVisit;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.RecordProbe;

/** The rules for forms, buttons and the messages that they bring up. */
final class FormProbe implements RecordProbe {
  private static final String SUBJECT = "forms, buttons and the messages that they bring up";

  /** The criteria that need a process gone through with good values. */
  private static final Set<String> OF_PROCESSES = Set.of("3.3.4", "3.3.7");

  @Override
  public String name() {
    return "probe_forms";
  }

  @Override
  public String description() {
    return "Reads each field's label, changes its setting, pastes into sign-in fields, submits each"
        + " form empty, malformed and well, follows its steps, and presses one of each kind of"
        + " button. Reports changes of context, errors, status messages and safeguards.";
  }

  @Override
  public List<Class<? extends Record>> parts() {
    return List.of(FormUse.class);
  }

  @Override
  public Observation decide(PageRecord page) {
    FormUse use = page.part(FormUse.class);
    boolean again = use.visits().stream().anyMatch(FormVisit::usedUp);
    List<Item> items =
        Stream.concat(
                use.visits().stream()
                    .flatMap(FormProbe::judge)
                    .filter(item -> !again || !OF_PROCESSES.containsAll(item.criteria())),
                use.goodVisits().stream()
                    .flatMap(FormProbe::judge)
                    .filter(item -> !Collections.disjoint(OF_PROCESSES, item.criteria())))
            .toList();
    Observation seen = Items.observe(page.load(), SUBJECT, items);
    Set<String> gaps = gaps(use);
    return gaps.isEmpty() ? seen : seen.withGap(String.join(" ", gaps));
  }

  private static Stream<Item> judge(FormVisit visit) {
    Findings found = new Findings(visit.language());
    for (FormStep step : visit.steps()) {
      new LabelRules(found, step).check();
      new ErrorRules(found, step).check();
      SettingRules.check(found, step);
      SignInRules.check(found, step);
      RepeatRules.check(found, step);
      SubmissionRules.check(found, step);
    }
    visit.switches().forEach(pressed -> SettingRules.check(found, pressed));
    visit.actions().forEach(action -> new StatusRules(found, action).check());
    CommitmentRules.check(found, visit);
    checkUnreached(found, visit.unreached());
    return found.items().stream();
  }

  private static void checkUnreached(Findings found, List<FormVisit.Unreached> hidden) {
    String message =
        "The page holds fields that no action brought on show, so they were not tried.";
    hidden.stream()
        .filter(FormVisit.Unreached::secret)
        .findFirst()
        .ifPresent(field -> found.add(CANDIDATE, field.element(), "3.3.8", "unreached", message));
    if (hidden.size() > 1) {
      found.add(
          CANDIDATE,
          hidden.get(0).element(),
          List.of("3.3.1", "3.3.2", "3.3.3", "3.3.7"),
          "unreached",
          message,
          Map.of());
    }
  }

  private static Set<String> gaps(FormUse use) {
    Set<String> gaps = new LinkedHashSet<>();
    for (FormVisit visit :
        Stream.concat(use.visits().stream(), use.goodVisits().stream()).toList()) {
      if (visit.stepLimit() != null) {
        gaps.add("Only the first " + visit.stepLimit() + " forms and steps were tried.");
      }
      if (visit.buttonLimit() != null) {
        gaps.add("Only the first " + visit.buttonLimit() + " kinds of button were pressed.");
      }
    }
    use.failures()
        .forEach(why -> gaps.add("The forms of a document could not be tried to the end: " + why));
    return gaps;
  }
}
