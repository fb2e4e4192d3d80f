package org.curbcut.probes.rule.name;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.curbcut.browser.AxNode;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.control.Control;
import org.curbcut.probes.record.control.Controls;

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
          "scrollbar", "aria-valuenow",
          "meter", "aria-valuenow");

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
    boolean widget = WIDGETS.contains(node.role());
    String state = REQUIRED_STATE.get(node.role());
    if (state != null && !supplies(state) && !(widget && isNameless())) {
      return Optional.of(stateless(state));
    }
    if (widget) {
      return Optional.of(widget());
    }
    if (node.role().endsWith("dialog") && isNameless()) {
      return Optional.of(
          item(CANDIDATE, "dialog-name", "The dialog has no name. Is its purpose announced?"));
    }
    boolean unknownRole = node.role().equals("generic") && control.attributes().contains("role");
    return control.tabbable() && (control.builtin() || unknownRole)
        ? Optional.of(
            item(
                CANDIDATE,
                "control-role",
                "It takes focus but has no control's role. Does it act as a control?"))
        : Optional.empty();
  }

  private boolean supplies(String state) {
    return control.suppliesState()
        || control.custom()
        || control.attributes().contains(state)
        || (state.equals("aria-valuenow") && control.attributes().contains("aria-valuetext"));
  }

  private Item stateless(String state) {
    String lack = "The %s lacks %s".formatted(node.role(), state);
    // The browser's default is true of a control that can never change.
    return control.operable() || state.equals("aria-valuenow")
        ? item(VIOLATION, "control-state", lack + ", so its state is not exposed.")
        : item(CANDIDATE, "control-state", lack + ". Does it look as its default state says?");
  }

  private boolean isNameless() {
    // The browser makes up "Submit" for an image button that its author did not name.
    boolean madeUp =
        control.attributes().contains("src")
            && control.builtin()
            && Set.of("", "type", "src", "contents").contains(node.nameSource());
    return madeUp || SILENT.matcher(node.name()).matches();
  }

  private Item widget() {
    if (isNameless() && control.titled() && !control.attributes().contains("title")) {
      return item(
          CANDIDATE,
          "control-name",
          "Only the title of an element inside it could name it, which some browsers use and"
              + " Chromium does not. Does that title identify the control?");
    }
    if (isNameless()) {
      return node.role().equals("listbox") && !control.tabbable() && !control.builtin()
          ? item(
              CANDIDATE,
              "control-name",
              "The list has no name. Is it the popup of a named control?")
          : item(VIOLATION, "control-name", "The control has no name that can be announced.");
    }
    return WORDLESS.matcher(node.name()).matches() && node.description().isEmpty()
        ? item(
            CANDIDATE, "wordless-name", "Its name has no real word. Does it identify the control?")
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
    return ControlItems.of(
        control,
        kind,
        check,
        message,
        Map.of("role", node.role(), "name", node.name(), "states", Controls.statesOf(node)));
  }
}
