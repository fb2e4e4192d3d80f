package org.curbcut.probes.rule.form;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Script;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;
import org.curbcut.probes.rule.Items;

/**
 * Uses a page's forms and buttons as a visitor would. Labels are read here too, because later steps
 * and dialogs have fields that an untouched page does not show.
 */
final class FormProbe implements ActingProbe {
  private static final String SUBJECT = "forms, buttons and the messages that they bring up";
  private static final String HOOKS = Script.standalone(FormProbe.class, "form-hooks");
  private static final Script SCRIPT = Script.of(FormProbe.class, "rule/form/exercise");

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
  public String prelude() {
    return HOOKS;
  }

  @Override
  public Optional<Observation> glance(Tab resting) {
    boolean idle =
        !anywhere(resting, "hasFields")
            && !anywhere(resting, "hasButtons", !resting.listeners().isEmpty());
    return idle ? Optional.of(Items.observe(resting, SUBJECT, List.of())) : Optional.empty();
  }

  private static boolean anywhere(Tab tab, String function, Object... arguments) {
    return tab.callEverywhere(SCRIPT, function, arguments).stream().anyMatch(JsonNode::asBoolean);
  }

  @Override
  public Observation run(Tab tab) {
    Set<String> gaps = new LinkedHashSet<>();
    Round first = exercise(tab, true, gaps);
    List<Item> items = new ArrayList<>(first.items());
    if (first.spoiled()) {
      tab.reload();
      items.removeIf(item -> OF_PROCESSES.containsAll(item.criteria()));
      exercise(tab, false, gaps).items().stream()
          .filter(item -> !Collections.disjoint(OF_PROCESSES, item.criteria()))
          .forEach(items::add);
    }
    Observation seen = Items.observe(tab, SUBJECT, items);
    return gaps.isEmpty() ? seen : seen.withGap(String.join(" ", gaps));
  }

  /**
   * One way through the page.
   *
   * @param spoiled whether a step took bad values, so that good ones never went through it
   */
  private record Round(List<Item> items, boolean spoiled) {}

  private static Round exercise(Tab tab, boolean withBadValues, Set<String> gaps) {
    List<Item> items = new ArrayList<>();
    boolean spoiled = false;
    List<Frame> frames = new ArrayList<>(tab.frames());
    // Inner frames first: using a page can remove them.
    Collections.reverse(frames);
    for (Frame frame : frames) {
      try {
        JsonNode result = frame.call(SCRIPT, "exercise", withBadValues);
        result.path("items").forEach(item -> items.add(Items.of(item)));
        result.path("gaps").forEach(gap -> gaps.add(gap.asText()));
        spoiled |= result.path("spoiled").asBoolean();
      } catch (ScriptException e) {
        gaps.add("The forms of a document could not be tried to the end: " + e.getMessage());
      }
    }
    return new Round(items, spoiled);
  }
}
