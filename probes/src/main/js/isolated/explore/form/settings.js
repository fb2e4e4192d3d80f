// Changes each field's setting, with no button pressed. Java: `SettingChange`.

import * as curbcut from "curbcut";
import { act, dismiss } from "./actions.js";
import { referenced } from "./fields.js";
import { clickOn, effectNote, watchAction } from "./notes.js";
import { enter, goodValue } from "./values.js";

const TRIED_OF_A_KIND = 4;

/** @typedef {(by: PathStep) => Promise<void>} Revealed looks at what a change has brought on show */

/** The ways to change a field, each of which is tried. @param {FormField} field @returns {(() => void)[]} */
function changesOf(field) {
  const { element } = field;
  if (element.readOnly || /^(file|color)$/.test(element.type)) return [];
  if (element instanceof HTMLSelectElement) {
    const others = [...element.options].filter((option) => !option.selected && !option.disabled);
    // An option that leads elsewhere tends to have a value of another shape, such as an address.
    const shapeOf = (/** @type {HTMLOptionElement} */ { value }) =>
      value.replace(/[\p{L}\d\s'’,()-]+/gu, "a");
    const few = [
      ...curbcut.fewOfEach(others, shapeOf, 2).slice(0, 8),
      ...curbcut.fewOfEach(others, shapeOf),
    ];
    const tried = others.length > 6 ? [...new Set([...few, ...others.slice(-1)])] : others;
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

/** Makes each change, until one takes the visitor elsewhere. @param {FormField} field @param {FormStep} step @param {Revealed} revealed */
async function tryChanges(field, step, revealed) {
  const { element, index, name } = field;
  for (const change of changesOf(field)) {
    const noteAction = watchAction("CHANGE", element, name, step.path);
    const effect = await act(element, change);
    const removed = !curbcut.isRendered(element) && !curbcut.activeElement()?.checkVisibility();
    const { left, focus, routed, alerts, questions } = effect;
    const retitled = effect.lost.some(({ node }) => node.parentElement?.closest("h1"));
    const interrupted =
      left || focus || routed || removed || retitled || alerts.length + questions.length > 0;
    const note = interrupted && {
      field: index,
      interruption: effectNote(effect, element),
      description: referenced(element, "aria-describedby").map(curbcut.text).join(),
    };
    noteAction(effect);
    const [option] = element instanceof HTMLSelectElement ? element.selectedOptions : [];
    if (!field.typed && effect.messages.length > 0)
      await revealed(option ? clickOn(option, option.text) : clickOn(element, name));
    if (effect.dialog) await dismiss(effect.dialog);
    if (note) return note;
  }
  return { field: index, interruption: null, description: "" };
}

/** @param {FormStep} step @param {Revealed} revealed */
export async function trySettings(step, revealed) {
  /** @type {Map<string, number>} */
  const tried = new Map();
  for (const field of step.fields) {
    const { element } = field;
    const stem = (element.name || element.id).replace(/\d+/g, "");
    const kind = [
      element.type,
      stem,
      element.className,
      ...curbcut.listenersOf(element).map(({ source }) => source.replace(/\d+/g, "")),
    ].join();
    tried.set(kind, (tried.get(kind) ?? 0) + 1);
    if (
      Number(tried.get(kind)) > TRIED_OF_A_KIND * (field.typed ? 2 : 1) ||
      !curbcut.isRendered(element)
    )
      continue;
    const { value, checked } = element;
    step.trials.changes.push(await tryChanges(field, step, revealed));
    const ticked = element.type === "checkbox" && element.checked !== checked;
    if (!ticked && element.value === value) continue;
    const undone = await act(element, () => (ticked ? element.click() : enter(element, value)));
    // A modal that stayed open would keep focus from the fields that follow.
    if (undone.dialog) await dismiss(undone.dialog);
  }
}
