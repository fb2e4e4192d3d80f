// Changes each field's setting, with no button pressed. Java: `SettingChange`.

import * as curbcut from "curbcut";
import { act, dismiss } from "./actions.js";
import { referenced } from "./fields.js";
import { effectNote, noteAction } from "./notes.js";
import { enter, goodValue } from "./values.js";

const TRIED_OF_A_KIND = 4;

/** The ways to change a field, each of which is tried. @param {FormField} field @returns {(() => void)[]} */
function changesOf(field) {
  const { element } = field;
  if (element.readOnly || /^(file|color)$/.test(element.type)) return [];
  if (element instanceof HTMLSelectElement) {
    const others = [...element.options].filter((option) => !option.selected && !option.disabled);
    const tried = others.length > 6 ? [...others.slice(0, 2), ...others.slice(-1)] : others;
    return tried.map((option) => () => enter(element, option.value));
  }
  if (element.type === "range") return [() => enter(element, element.max || "100")];
  if (!field.typed)
    return element.checked && element.type === "radio" ? [] : [() => element.click()];
  const value = goodValue(field);
  // A short field may act only once it is full.
  const short = element.maxLength > 0 && element.maxLength <= 20;
  const full = short ? [value.padEnd(element.maxLength, "1").slice(0, element.maxLength)] : [];
  return [...new Set([value, ...full])].map((each) => () => enter(element, each));
}

/** Makes each change, until one takes the visitor elsewhere. @param {FormField} field */
async function tryChanges(field) {
  const { element, index, name } = field;
  for (const change of changesOf(field)) {
    const effect = await act(element, change);
    const removed = !curbcut.isRendered(element) && !curbcut.activeElement()?.checkVisibility();
    const { left, focus, routed, alerts, questions } = effect;
    const interrupted = left || focus || routed || removed || alerts.length + questions.length > 0;
    const note = interrupted && {
      field: index,
      interruption: effectNote(effect, element),
      description: referenced(element, "aria-describedby").map(curbcut.text).join(),
    };
    if (!note) noteAction("CHANGE", element, name, effect);
    if (effect.dialog) await dismiss(effect.dialog);
    if (note) return note;
  }
  return { field: index, interruption: null, description: "" };
}

/** @param {FormStep} step */
export async function trySettings(step) {
  /** @type {Map<string, number>} */
  const tried = new Map();
  for (const field of step.fields) {
    const { element } = field;
    const stem = (element.name || element.id).replace(/\d+/g, "");
    const kind = [
      element.type,
      stem,
      element.className,
      element.getAttribute("onchange"),
      element.getAttribute("onclick"),
    ].join();
    tried.set(kind, (tried.get(kind) ?? 0) + 1);
    if (
      Number(tried.get(kind)) > TRIED_OF_A_KIND * (field.typed ? 2 : 1) ||
      !curbcut.isRendered(element)
    )
      continue;
    const { value, checked } = element;
    step.trials.changes.push(await tryChanges(field));
    const ticked = element.type === "checkbox" && element.checked !== checked;
    if (!ticked && element.value === value) continue;
    const undone = await act(element, () => (ticked ? element.click() : enter(element, value)));
    // A modal that stayed open would keep focus from the fields that follow.
    if (undone.dialog) await dismiss(undone.dialog);
  }
}
