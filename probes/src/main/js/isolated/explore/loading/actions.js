// What a visitor can do to each element, as actions that are sent from within the page.

import * as curbcut from "curbcut";

const CONTROLS = `a, area, button, summary, label, input, select, textarea, form, [tabindex], ${curbcut.WIDGET}`;
const HOVER = ["pointerover", "pointerenter", "mouseover", "mouseenter", "mousemove"];
const LEAVE = ["pointerout", "pointerleave", "mouseout", "mouseleave"];
const KEYS = ["Enter", " ", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "Home", "End"];
const CHARACTERS = [..."abcdefghijklmnopqrstuvwxyz0123456789?/"];
const INPUT = /click|mouse|pointer|key|focus|blur|input|change|scroll|menu/;
const PICTURE = /\.(a?png|avif|gif|jpe?g|svg|webp|mp[34]|webm)$/i;
const POINTING = /over|enter|move|^focus/;
const MAX_OPTIONS = 50;

/** @type {Record<string, string>} */
const SAMPLES = { email: "a@example.com", url: "https://example.com", number: "1", tel: "1" };

/** @typedef {[name: string, act: () => void]} Action */

/** Whether it is a link to another document. @param {unknown} element @returns {element is HTMLAnchorElement} */
export const leaves = (element) =>
  (element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement) &&
  element.hasAttribute("href") &&
  element.protocol !== "javascript:" &&
  !element.getAttribute("href")?.startsWith("#");

/** A script that takes over every link would fetch the pages that they lead to. @param {Element} element */
function isOnlyLink(element) {
  const link = curbcut.closest(element, "a, area");
  return (
    leaves(link) &&
    !listens(element) &&
    !curbcut.is(link, "[role=tab i], [role=button i], [aria-haspopup], [aria-expanded]") &&
    !PICTURE.test(link.pathname)
  );
}

/** Whether a listener further up may answer for it. @param {Element} element */
function isDelegated(element) {
  const parent = element.parentElement;
  return (
    curbcut.is(element, "img") ||
    (parent !== null && listens(parent)) ||
    Element.prototype.getAttributeNames.call(element).some((name) => /^data-(?!v-)/.test(name)) ||
    (getComputedStyle(element).cursor === "pointer" &&
      (!parent || getComputedStyle(parent).cursor !== "pointer"))
  );
}

/** @param {Element} element */
export const isControl = (element) => curbcut.is(element, CONTROLS);

/** @param {Element} element */
export const listens = (element) => curbcut.listenersOf(element, INPUT).length > 0;

/** @param {Element} element */
export const mayAnswer = (element) =>
  (isControl(element) || listens(element) || isDelegated(element)) && !isOnlyLink(element);

/** @param {Element} element @param {string[]} types */
const send = (element, ...types) =>
  types.forEach((type) =>
    element.dispatchEvent(new Event(type, { bubbles: true, cancelable: true, composed: true })),
  );

/** @param {Element} element @param {string[]} keys @returns {Action[]} */
const keyActions = (element, keys) =>
  keys.map((key) => [
    `key ${key}`,
    () => ["keydown", "keypress", "keyup"].forEach((type) => curbcut.sendKey(element, type, key)),
  ]);

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function fill(field) {
  if (/checkbox|radio|file|hidden|submit|button|reset|image/.test(field.type)) return;
  field.value ||= SAMPLES[field.type] ?? "a";
  send(field, "input", "change");
  curbcut.sendKey(field, "keyup", "a");
}

/** @param {HTMLFormElement} form */
function submit(form) {
  const fields = /** @type {HTMLInputElement[]} */ (curbcut.all("input, textarea", form));
  fields.forEach(fill);
  fields.filter((field) => field.required).forEach((field) => (field.checked = true));
  send(form, "submit");
}

/** @param {Element} element @returns {Action[]} */
export function actionsOn(element) {
  if (element instanceof HTMLFormElement) {
    return [
      ["submit", () => send(element, "submit")],
      ["fill", () => submit(element)],
    ];
  }
  if (element instanceof HTMLSelectElement) {
    return [...element.options].slice(0, MAX_OPTIONS).map((_, index) => [
      `option ${index}`,
      () => {
        element.selectedIndex = index;
        send(element, "input", "change");
      },
    ]);
  }
  const hears = (/** @type {RegExp} */ types) => curbcut.listenersOf(element, types).length > 0;
  /** @type {Action[]} */
  const actions = [];
  if (curbcut.chain(element).some((each) => curbcut.listenersOf(each, POINTING).length > 0)) {
    actions.push([
      "point",
      () => {
        curbcut.sendPointer(element, HOVER);
        element.dispatchEvent(new FocusEvent("focus"));
        send(element, "focusin");
      },
    ]);
  }
  actions.push(["click", () => curbcut.sendPointer(element, curbcut.CLICK)]);
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    actions.push(["type", () => fill(element)]);
  }
  if (hears(/^key/)) actions.push(...keyActions(element, KEYS));
  for (const type of ["dblclick", "contextmenu"].filter((each) => hears(new RegExp(each)))) {
    actions.push([type, () => curbcut.sendPointer(element, [type])]);
  }
  if (hears(/^scroll/)) actions.push(["scroll", () => scrollToEnd(element)]);
  if (hears(/leave|out|blur/)) {
    actions.push([
      "leave",
      () => {
        curbcut.sendPointer(element, LEAVE);
        element.dispatchEvent(new FocusEvent("blur"));
      },
    ]);
  }
  return actions;
}

/** @param {Element} element */
function scrollToEnd(element) {
  element.scrollTo({ top: element.scrollHeight, left: element.scrollWidth, behavior: "instant" });
  send(element, "scroll");
}

/** Those that are aimed at no element. @param {boolean} keys whether the page listens for any @returns {Action[]} */
export const actionsOnPage = (keys) => [
  ["scroll", () => scrollToEnd(document.scrollingElement ?? document.documentElement)],
  ...(keys ? keyActions(document.body ?? document.documentElement, [...KEYS, ...CHARACTERS]) : []),
];
