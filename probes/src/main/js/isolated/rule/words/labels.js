// 2.4.6: whether labels say what their fields want, and what their buttons do.

import * as curbcut from "curbcut";
import { isPlaceholder } from "./placeholders.js";
import { labelBeside, titleAbove } from "./prose.js";
import { askAbout } from "./question.js";

const CRITERION = "2.4.6";
const CONTROLS = "input, select, textarea, button, summary, [contenteditable], [role]";
const PRESSED = /^(button|tab|menuitem\w*|DisclosureTriangle\w*)$/;
const FIELD =
  /^(textbox|searchbox|combobox|listbox|spinbutton|slider|checkbox|radio|switch|Date\w*|InputTime|ColorWell)$/;

/** What the markup shows of the data that a field takes. @param {Element} field */
function dataOf(field) {
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options].slice(0, 4).map((option) => curbcut.cut(option.label, 25));
    return `offers ${options.join(", ")}`;
  }
  return ["type", "name", "autocomplete", "placeholder"]
    .map((key) => [key, curbcut.cut(field.getAttribute(key) ?? "", 30)])
    .filter(([, value]) => value && !/^(text|checkbox|radio|on|off)$/.test(value))
    .map((pair) => pair.join("="))
    .join(" ");
}

/** @param {Run} label @returns {Listed} */
function listed({ element, text }) {
  const { role } = curbcut.ax(element);
  const head = `${role} "${curbcut.cut(text, 100)}"`;
  if (PRESSED.test(role)) return { element, text: head };
  const title = titleAbove(element);
  const under =
    title.text && `under ${title.seen ? "" : "hidden "}"${curbcut.cut(title.text, 40)}"`;
  const partlyHidden = element.ariaLabelledByElements?.some((e) => !curbcut.isVisible(e));
  const parts = [head, partlyHidden && "(not all of it is shown)", dataOf(element), under];
  return { element, text: parts.filter(Boolean).join(" ") };
}

/** @param {Run} label */
const isLeftOver = ({ element, text }) =>
  isPlaceholder(element, text, curbcut.ax(element).role === "textbox");

export function inspectLabels() {
  const labels = curbcut.subjects(CONTROLS).flatMap((element) => {
    const { role, name } = curbcut.ax(element);
    if (!PRESSED.test(role) && !FIELD.test(role)) return [];
    const text = name || (FIELD.test(role) && labelBeside(element)?.text);
    return text ? [{ element, text }] : [];
  });
  const question = "Does each label tell what its field wants, or what its button does?";
  const open = labels.filter((label) => !isLeftOver(label)).map(listed);
  return [
    ...labels.filter(isLeftOver).map(({ element, text }) => {
      const message = `The label "${curbcut.cut(text)}" is placeholder text.`;
      return curbcut.violation(element, CRITERION, "placeholder", message);
    }),
    ...askAbout(CRITERION, "label", question, "labels", open),
  ];
}
