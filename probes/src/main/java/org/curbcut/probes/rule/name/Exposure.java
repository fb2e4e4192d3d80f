package org.curbcut.probes.rule.name;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.curbcut.browser.AxNode;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.control.Control;

/** Checks the role, name and state that a control exposes at rest. */
final class Exposure {
  /** Roles that a user operates and that need a name. The capitalised ones are Chromium's. */
  private static final Set<String> WIDGETS =
      Set.of(
          "button",
          "link",
          "textbox",
          "searchbox",
          "combobox",
          "listbox",
          "checkbox",
          "radio",
          "switch",
          "slider",
          "spinbutton",
          "menuitem",
          "menuitemcheckbox",
          "menuitemradio",
          "tab",
          "treeitem",
          "option",
          "doc-backlink",
          "doc-biblioref",
          "doc-glossref",
          "doc-noteref",
          "Date",
          "DateTime",
          "InputTime",
          "ColorWell",
          "DisclosureTriangle",
          "DisclosureTriangleGrouped");

  private static final Map<String, String> REQUIRED_STATE =
      Map.of(
          "checkbox", "aria-checked",
          "radio", "aria-checked",
          "switch", "aria-checked",
          "menuitemcheckbox", "aria-checked",
          "menuitemradio", "aria-checked",
          "combobox", "aria-expanded",
          "slider", "aria-valuenow",
          "scrollbar", "aria-valuenow");

  private static final Set<String> STATES =
      Set.of("checked", "pressed", "expanded", "selected", "disabled");
  private static final Pattern SILENT = Pattern.compile("[\\p{Z}\\p{Co}\\p{Cf}\\s]*");
  private static final Pattern WORDLESS = Pattern.compile("[^\\p{L}\\p{N}]+|undefined|null");

  private final Control control;
  private final AxNode node;

  Exposure(Control control, AxNode node) {
    this.control = control;
    this.node = node;
  }

  /** Empty if the element is neither a control nor a frame to assistive technology. */
  Optional<Item> check() {
    if (node.ignored()) {
      return Optional.empty();
    }
    if (control.frame()) {
      return Optional.of(frame());
    }
    String state = REQUIRED_STATE.get(node.role());
    if (state != null && !supplies(state)) {
      return Optional.of(
          item(
              VIOLATION,
              "control-state",
              "The %s lacks %s, so its state is not exposed.".formatted(node.role(), state)));
    }
    if (WIDGETS.contains(node.role())) {
      return Optional.of(widget());
    }
    boolean unknownRole = node.role().equals("generic") && control.attributes().contains("role");
    return control.tabbable() && (control.builtin() || unknownRole)
        ? Optional.of(
            item(
                CANDIDATE,
                "control-role",
                "It takes focus but has no control's role; whether it acts as one needs a trial."))
        : Optional.empty();
  }

  private boolean supplies(String state) {
    return control.suppliesState()
        || control.attributes().contains(state)
        || (state.equals("aria-valuenow") && control.attributes().contains("aria-valuetext"));
  }

  private Item widget() {
    if (SILENT.matcher(node.name()).matches()) {
      return node.role().equals("listbox") && !control.tabbable() && !control.builtin()
          ? item(
              CANDIDATE,
              "control-name",
              "The list has no name; whether it is the popup of a named control needs a look.")
          : item(VIOLATION, "control-name", "The control has no name that can be announced.");
    }
    return WORDLESS.matcher(node.name()).matches()
        ? item(
            CANDIDATE,
            "control-name",
            "Its name has no real word; whether it identifies the control needs judgement.")
        : item(PASS, "control-name", "It exposes a role and a name.");
  }

  private Item frame() {
    if (!node.name().isEmpty()) {
      return item(PASS, "frame-name", "The frame has a name.");
    }
    return control.tabbable() && !node.role().equals("IframePresentational")
        ? item(VIOLATION, "frame-name", "The frame has no name.")
        : item(PASS, "frame-name", "The frame is presentational, unseen or out of the tab order.");
  }

  private Item item(Item.Kind kind, String check, String message) {
    String states =
        node.states().entrySet().stream()
            .filter(state -> STATES.contains(state.getKey()))
            .map(state -> state.getKey() + "=" + state.getValue())
            .collect(Collectors.joining(" "));
    return ControlItems.of(
        control,
        kind,
        check,
        message,
        Map.of("role", node.role(), "name", node.name(), "states", states));
  }
}
