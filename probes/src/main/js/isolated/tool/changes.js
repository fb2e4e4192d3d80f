// Compares the page before and after an action, in what a user or assistive technology can notice.

import * as curbcut from "curbcut";

const WATCHED = /^(aria-.+|role|open|disabled|inert|tabindex|class|src|alt|title)$/;
const PROPERTIES = ["value", "checked", "indeterminate"];

/** @typedef {{shown: boolean, state: Record<string, string>}} Look */

/** @type {Map<Element, Look> | undefined} */
let before;
let address = "";

/** @param {string} text */
function brief(text) {
  return curbcut.squeeze(text).slice(0, 160).toWellFormed();
}

/** @param {Element} element @returns {Look} */
function look(element) {
  /** @type {Record<string, string>} */
  const state = {};
  for (const { name, value } of curbcut.read(element, "attributes")) {
    if (WATCHED.test(name)) state[name] = value;
  }
  if (curbcut.is(element, "input, select, textarea")) {
    PROPERTIES.forEach((name) => (state[name] = String(Reflect.get(element, name))));
  }
  const texts = curbcut.children(element).filter((child) => child instanceof Text);
  state.text = texts.map((text) => text.data).join("");
  return { shown: curbcut.isVisible(element), state };
}

function survey() {
  return curbcut.whileStill(
    () => new Map(curbcut.walk().map((element) => [element, look(element)])),
  );
}

export function remember() {
  before = survey();
  address = location.hash;
}

/** @param {Look} then @param {Look} now */
function differences(then, now) {
  /** @param {string | undefined} value */
  const quote = (value) => (value === undefined ? "absent" : JSON.stringify(brief(value)));
  return Object.keys({ ...then.state, ...now.state })
    .filter((name) => then.state[name] !== now.state[name])
    .map((name) => `${name} went from ${quote(then.state[name])} to ${quote(now.state[name])}.`);
}

/** What differs since `remember`. Of a subtree that came or went, only its top is named. @param {number} limit */
export function changes(limit) {
  const earlier = before;
  if (!earlier) return [];
  const later = survey();
  /** @param {Element} e */
  const flipped = (e) => Boolean(earlier.get(e)?.shown) !== Boolean(later.get(e)?.shown);
  /** @type {Map<Element, string[]>} */
  const found = new Map();
  /** @param {Element} element @param {string[]} sentences */
  const note = (element, ...sentences) => {
    if (sentences.length > 0) found.set(element, [...(found.get(element) ?? []), ...sentences]);
  };
  if (location.hash !== address) {
    note(document.documentElement, `The address now ends in "${brief(location.hash)}".`);
  }
  for (const [element, now] of later) {
    const then = earlier.get(element);
    const above = curbcut.parent(element);
    const text = () => JSON.stringify(brief(element.textContent ?? ""));
    if (flipped(element) && !(above && flipped(above))) {
      note(element, now.shown ? `Appeared, with the text ${text()}.` : "Is no longer visible.");
    } else if (!then && !now.shown && above && earlier.has(above) && curbcut.isRendered(element)) {
      note(element, `Was added out of sight, with the text ${text()}.`);
    }
    if (then) note(element, ...differences(then, now));
  }
  const removed = [...earlier].filter(([element, then]) => then.shown && !later.has(element));
  const gone = new Set(removed.map(([element]) => element));
  for (const element of [...gone].filter((e) => !e.parentElement || !gone.has(e.parentElement))) {
    if (found.get(document.documentElement)?.length === 5) break;
    note(document.documentElement, `Removed from the page: ${curbcut.html(element)}`);
  }
  return [...found]
    .slice(0, limit)
    .map(([element, sentences]) => ({ ...curbcut.describe(element), what: sentences.join(" ") }));
}

/** Chooses an option as a visitor would, and says whether there was one. @param {string} selector */
export function choose(selector) {
  const option = curbcut.resolve(selector);
  if (!(option instanceof HTMLOptionElement)) return false;
  option.selected = true;
  for (const type of ["input", "change"]) {
    option.closest("select")?.dispatchEvent(new Event(type, { bubbles: true }));
  }
  return true;
}
