// 3.2.2: changes each field's setting, and sees whether that alone changes the context.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

const WARNING =
  /automatic|\b(will|to) (be )?(take|open|reload|load|submit|redirect|move|refresh|jump|advance|sen[dt])|\b(takes you|opens|reloads|submits|redirects|moves|jumps|advances)\b|as soon as|immediately|new (window|tab)/i;
const TRIED_OF_A_KIND = 4;

/** The ways to change a field, each of which is tried. @param {FormField} field @returns {(() => void)[]} */
function changesOf(field) {
  const { element } = field;
  if (element.readOnly || /^(file|color)$/.test(element.type)) return [];
  if (element instanceof HTMLSelectElement) {
    const others = [...element.options].filter((option) => !option.selected && !option.disabled);
    const tried = others.length > 6 ? [...others.slice(0, 2), ...others.slice(-1)] : others;
    return tried.map((option) => () => forms.enter(element, option.value));
  }
  if (element.type === "range") return [() => forms.enter(element, element.max || "100")];
  if (!field.typed)
    return element.checked && element.type === "radio" ? [] : [() => element.click()];
  const value = forms.goodValue(field);
  // A short field may act only once it is full.
  const short = element.maxLength > 0 && element.maxLength <= 20;
  const full = short ? [value.padEnd(element.maxLength, "1").slice(0, element.maxLength)] : [];
  return [...new Set([value, ...full])].map((each) => () => forms.enter(element, each));
}

/** @param {FormField} field @param {FormStep} step @param {FormEffect} effect */
function judgeChange(field, step, effect) {
  const { element } = field;
  const alerted = [...effect.alerts, ...effect.questions][0];
  const change =
    effect.left ||
    (effect.dialog && effect.focus && "opened a dialog") ||
    (effect.focus && `moved focus to ${curbcut.selector(effect.focus)}`) ||
    (alerted !== undefined && `opened a dialog saying ${forms.quote(alerted)}`) ||
    (effect.routed && `changed the address to ${location.pathname}`) ||
    (!curbcut.isRendered(element) &&
      !curbcut.activeElement()?.checkVisibility() &&
      "removed the field, and focus with it");
  if (!change) return false;
  const told = `${field.hint} ${forms.referenced(element, "aria-describedby").map(curbcut.text)}`;
  const said = `Changing ${forms.quote(field.name)}, with no button pressed, ${change}.`;
  const sentences = `${told}. ${step.text.length < 1500 ? step.text : ""}`.split(/(?<=[.!?])\s/);
  const warning = sentences.find((sentence) => WARNING.test(sentence));
  if (warning) {
    const fits =
      /select|choos|chang|pick|tick|check|typ|enter|focus|cursor|digit/i.test(warning) &&
      WARNING.test(told);
    const advice = fits ? "The page warns of it:" : "Judge whether this warns of it beforehand:";
    forms.report(
      fits ? "pass" : "candidate",
      element,
      "3.2.2",
      "on-input",
      `${said} ${advice} ${forms.quote(warning)}.`,
    );
    return true;
  }
  // Code boxes that hand on focus, and complaints about our value, divide auditors.
  const plain =
    effect.left || (effect.focus ? element.maxLength !== 1 : alerted !== undefined && !field.typed);
  const unread = !forms.isEnglish() && told.length > field.name.length + 25;
  forms.report(
    plain && !unread ? "violation" : "candidate",
    element,
    "3.2.2",
    "on-input",
    `${said} No warning of that was found before the field.`,
    { text_nearby: curbcut.cut(told, 200) },
  );
  return true;
}

/** @type {Forms["checkSettings"]} */
async function checkSettings(step) {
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
    let changed = false;
    for (const change of changesOf(field)) {
      const effect = await forms.act(element, change);
      changed = judgeChange(field, step, effect);
      if (effect.dialog) await forms.dismiss(effect.dialog);
      if (changed) break;
      forms.checkStatus(element, `Changing ${forms.quote(field.name)}`, effect);
    }
    if (!changed)
      forms.report(
        "pass",
        element,
        "3.2.2",
        "on-input",
        "Changing the field left the page and focus where they were.",
      );
    const ticked = element.type === "checkbox" && element.checked !== checked;
    if (!ticked && element.value === value) continue;
    const undone = await forms.act(element, () =>
      ticked ? element.click() : forms.enter(element, value),
    );
    // A modal that stayed open would keep focus from the fields that follow.
    if (undone.dialog) await forms.dismiss(undone.dialog);
  }
}

Object.assign(forms, { checkSettings });
