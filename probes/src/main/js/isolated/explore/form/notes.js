// Turns what the explorer holds into plain data. Java: the package `record.form`.

import * as curbcut from "curbcut";
import { isError } from "./errors.js";
import { FIELDS, captionOf } from "./fields.js";
import { FORWARD, SUCCESS, termsOf } from "./words.js";

const DISCLOSURES =
  "[aria-expanded]:not(input), [aria-haspopup]:not(input), [role~=tab], [popovertarget]";

/** @type {WeakMap<Element, Described>} */
const seen = new WeakMap();

/** The actions that brought up text or progress, in order. Java: `FormAction`. @type {object[]} */
export const notedActions = [];

/** The element's name, and its markup from before it changed or went. @param {Element} element */
export function firstSeen(element) {
  const described = seen.get(element) ?? curbcut.identify(element);
  seen.set(element, described);
  return described;
}

/** @returns {StepTrials} */
export const noTrials = () => ({
  complaints: [],
  changes: [],
  repeats: [],
  first_asked: [],
  sending: null,
  pasting: null,
});

/** @param {Iterable<FormField>} fields */
export const indexesOf = (fields) => [...fields].map((field) => field.index);

/** Java: `FormMessage`. @param {FormMessage} message @param {Element} [control] */
export function messageNote(message, control) {
  const { element, text, line, visible, written, region, late } = message;
  return {
    element: firstSeen(element),
    text,
    line,
    terms: termsOf(text),
    visible,
    written,
    region,
    late,
    error: isError(message),
    success: SUCCESS.test(text),
    markup_names: [element, element.parentElement]
      .map((e) => `${e?.getAttribute("class")} ${e?.getAttribute("id")}`)
      .join(" "),
    concealed: curbcut.closest(element, "[aria-hidden=true]") !== null,
    in_popup: curbcut.closest(element, "[role~=option], [role~=tooltip]") !== null,
    in_control: control !== undefined && curbcut.contains(control, element),
  };
}

/** Java: `FormEffect`. @param {FormEffect} effect @param {Element} control */
export function effectNote(effect, control) {
  const { alerts, questions, left, requests, focus, progress } = effect;
  return {
    messages: effect.messages.map((message) => messageNote(message, control)),
    alerts,
    success_alert: alerts.some((text) => SUCCESS.test(text)),
    questions,
    left,
    requests,
    focus: focus && curbcut.nameOf(focus),
    dialog: effect.dialog !== null,
    route: effect.routed ? location.pathname : null,
    progress: progress && firstSeen(progress),
    progress_live: curbcut.closest(progress, "[aria-live], [role~=status]") !== null,
  };
}

/** @param {"PRESS" | "CHANGE" | "SUBMIT"} kind @param {Element} control @param {string} name @param {FormEffect} effect */
export function noteAction(kind, control, name, effect) {
  if (effect.messages.length === 0 && !effect.progress) return;
  notedActions.push({
    kind,
    name,
    caption: captionOf(control),
    forward: FORWARD.test(name),
    field: curbcut.is(control, FIELDS),
    discloses: curbcut.is(control, DISCLOSURES),
    effect: effectNote(effect, control),
  });
}
