package org.curbcut.probes.rule.name;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.curbcut.browser.AxNode;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Script;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;

/** The checks that operate a page's controls, within one budget. */
final class Trials {
  private static final Script SCRIPT = Script.of(Trials.class, "rule/name/trials");
  private static final int MAX_TRIALS = 400;
  private static final int MAX_RELOADS = 8;

  /** Trials that wait in vain are slow, and a few of them settle the page. */
  private static final int MAX_SLOW = 20;

  /** How long a focus guard may take to hand focus on. */
  private static final int GUARD_MILLIS = 1000;

  private final Tab tab;
  private final List<Listener> listeners;
  private final Map<String, Optional<Trial>> byKind = new HashMap<>();
  private final boolean watchesFocus;
  private int trials;
  private int slow;
  private int reloads;
  private int skipped;
  private boolean disturbed;

  Trials(Tab tab, List<Listener> listeners) {
    this.tab = tab;
    this.listeners = listeners;
    this.watchesFocus = listeners.stream().anyMatch(l -> l.type().startsWith("focus"));
  }

  /** Whether checking this control means acting on the page. */
  boolean acts(Control control) {
    return control.hidden()
        ? control.tabbable() && !control.frame() && (watchesFocus || control.modal())
        : control.toggle() || control.inviting();
  }

  /** Whether focus rests on a tab stop that assistive technology is told to ignore. */
  Optional<Item> hiddenStop(Control control) {
    if (acts(control) && !admit()) {
      return Optional.empty();
    }
    boolean guarded =
        listeners.stream()
            .anyMatch(l -> l.type().startsWith("focus") && l.target().equals(control.selector()));
    boolean holds =
        !acts(control)
            || tab.callAt(control.selector(), SCRIPT, "holdsFocus", guarded ? GUARD_MILLIS : 20)
                .asBoolean();
    if (!holds) {
      return Optional.of(
          control.item(
              PASS, "hidden-focus", "It is hidden, and focus does not rest on it.", Map.of()));
    }
    slow += guarded ? 1 : 0;
    return Optional.of(
        control.modal()
            ? control.item(
                CANDIDATE,
                "hidden-focus",
                "It takes focus under aria-hidden; whether the open dialog keeps Tab from it needs"
                    + " a trial.",
                Map.of())
            : control.item(
                VIOLATION,
                "hidden-focus",
                "It is a tab stop under aria-hidden, so its name and role are withheld.",
                Map.of()));
  }

  /** An element that takes input by script and has no control's role. */
  Item scripted(Control control, AxNode node) {
    Map<String, String> facts =
        Map.of(
            "role",
            node.role(),
            "name",
            node.name(),
            "text",
            control.text(),
            "listeners",
            listeners.stream()
                .filter(listener -> listener.target().equals(control.selector()))
                .map(Listener::type)
                .distinct()
                .collect(Collectors.joining(" ")));
    return control.inviting()
            && activate(control).filter(t -> t.acted() && !t.relayed()).isPresent()
        ? control.item(
            VIOLATION,
            "control-role",
            "It presents itself as a control and acts when clicked, but has no control's role.",
            facts)
        : control.item(
            CANDIDATE,
            "control-role",
            "Script listens to it and it has no control's role; whether it is the only way to an"
                + " action needs a trial.",
            facts);
  }

  /** What is wrong or doubtful about a control's state after activation; empty if nothing is. */
  Optional<Item> toggle(Control control, AxNode node) {
    return activate(control).flatMap(trial -> trial.objection(control, node));
  }

  /** How many controls should have been operated and were not. */
  int skipped() {
    return skipped;
  }

  /** Puts the page back as it was loaded, if a trial changed it. */
  void restore() {
    if (disturbed) {
      tab.reload();
      disturbed = false;
    }
  }

  private Optional<Trial> activate(Control control) {
    return byKind.computeIfAbsent(control.kind(), kind -> tryOut(control));
  }

  private Optional<Trial> tryOut(Control control) {
    if (!admit()) {
      return Optional.empty();
    }
    Optional<Trial> trial = attempt(control);
    // An earlier trial may have removed or hidden this control.
    if (trial.isEmpty() && disturbed && reloads++ < MAX_RELOADS) {
      restore();
      trial = attempt(control);
    }
    skipped += trial.isEmpty() ? 1 : 0;
    if (trial.filter(t -> !t.before().isEmpty() && t.before().equals(t.after())).isPresent()) {
      slow++;
    }
    return trial;
  }

  private Optional<Trial> attempt(Control control) {
    try {
      if (control.scripted()) {
        // What the page tried earlier is not this control's doing.
        tab.takeIncidents();
      }
      JsonNode result = tab.callAt(control.selector(), SCRIPT, "activate");
      if (control.scripted()
          && result instanceof ObjectNode trial
          && !tab.takeIncidents().isEmpty()) {
        trial.put("acted", true);
      }
      disturbed |= result.path("acted").asBoolean();
      return Optional.ofNullable(Json.MAPPER.convertValue(result, Trial.class));
    } catch (ScriptException e) {
      // The click replaced the control's document.
      disturbed = true;
      return Optional.empty();
    }
  }

  private boolean admit() {
    boolean admitted = trials++ < MAX_TRIALS && slow < MAX_SLOW;
    skipped += admitted ? 0 : 1;
    return admitted;
  }
}
