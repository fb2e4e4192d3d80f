// Measures text while it is pointed at or has focus. Joined with subjects.js and computed.js.

import * as curbcut from "curbcut";
import { backdrops } from "../colour/backdrops.js";
import { paints } from "../colour/paints.js";
import { computedColours } from "./computed.js";
import { subjectOf, wordingsOf } from "./subjects.js";

const STATES = { hover: /:hover(?![\w-])/g, focus: /:focus(-visible)?(?![\w-])/g };
const FORCED = "data-curbcut-state";

/** One of each kind of control whose text a rule for the state seems to leave with little contrast.
 * The cascade is only guessed at here; `collectStates` has the browser work it out.
 * @param {RegExp} state
 */
function suspects(state) {
  /** @type {Map<Element, {ink?: string, fill?: string}>} */
  const changes = new Map();
  for (const { root, selector, rule } of paints.rules()) {
    if (selector.search(state) < 0 || !/color|background/.test(rule.style.cssText)) continue;
    const parts = selector.split(/,(?![^(]*\))/).filter((part) => part.search(state) >= 0);
    for (const element of paints.select(root, parts.join().replace(state, ":is(*)"))) {
      const before = changes.get(element);
      changes.set(element, {
        ink: paints.declared(rule, element, "color") || before?.ink,
        fill: paints.declared(rule, element, "background-color", "background") || before?.fill,
      });
    }
  }
  const kinds = new Set();
  return [...changes].flatMap(([element, { ink, fill }]) => {
    const control = curbcut.closest(element, `${curbcut.NATIVE}, ${curbcut.WIDGET}`);
    if (!control || !(ink || fill) || !element.textContent?.trim()) return [];
    const rest = backdrops.inside(element).colours[0];
    const { color } = getComputedStyle(element);
    const kind = [element.localName, element.getAttribute("class"), ink, fill, color, rest].join();
    if (kinds.has(kind) || !curbcut.isLive(control) || !curbcut.isVisible(element)) return [];
    kinds.add(kind);
    const outside = backdrops.inside(curbcut.parent(element)).colours[0];
    const behind = fill ? paints.over(paints.parse(fill), outside) : rest;
    const front = paints.parse(ink && !/inherit|currentcolor/i.test(ink) ? ink : color);
    return paints.ratio(paints.over(front, behind), behind) < 4.5 ? [control] : [];
  });
}

export function hasDoubtfulStates() {
  return Object.values(STATES).some((state) => suspects(state).length > 0);
}

/** Subjects for text that a state recolours. Rules are rewritten, so the page is spent afterwards. */
export function collectStates() {
  const doubtful = Object.entries(STATES).map(([name, state]) => ({
    name,
    state,
    controls: suspects(state),
  }));
  return doubtful.flatMap(({ name, state, controls }) => {
    if (controls.length === 0) return [];
    for (const { rule } of paints.rules()) {
      // An attribute has the specificity of a pseudo-class, so the cascade stays as it was.
      const forced = rule.selectorText.replace(state, `[${FORCED}=${name}]`);
      if (forced !== rule.selectorText) rule.selectorText = forced;
    }
    return [...new Set(controls)].flatMap((control) => measureIn(name, control));
  });
}

/** @param {string} state @param {Element} control */
function measureIn(state, control) {
  const texts = curbcut
    .walk(control)
    .filter(curbcut.isVisible)
    .flatMap(wordingsOf)
    .map((text) => ({ text, rest: computedColours(text) }));
  const holders = [control];
  // The pointer is also over every ancestor.
  for (let e = curbcut.parent(control); e && state === "hover"; e = curbcut.parent(e))
    holders.push(e);
  holders.forEach((holder) => holder.setAttribute(FORCED, state));
  backdrops.forget();
  // A pseudo-element may slide in as the new background, which styles alone cannot follow.
  const layered = paints
    .pseudos(control)
    .some((style) => style.position === "absolute" && parseFloat(style.height) > 6);
  const found = texts.flatMap(({ text, rest }) => {
    const now = computedColours(text);
    if (layered || !rest || !now?.even || now.ratio >= Math.min(rest.ratio, 4.5)) return [];
    return subjectOf({ ...text, part: state }, now);
  });
  holders.forEach((holder) => holder.removeAttribute(FORCED));
  backdrops.forget();
  return found;
}
