// Notes how a control and its frame are at one moment.

import * as curbcut from "curbcut";

const STATES = [
  "aria-expanded",
  "aria-pressed",
  "aria-checked",
  "aria-selected",
  "aria-current",
  "aria-sort",
  "aria-valuenow",
  "aria-valuetext",
];
const MAX_PEERS = 40;

/**
 * @typedef {object} Snapshot
 * @property {string} states
 * @property {string} nearby the states of what is just around and inside it
 * @property {string} name
 * @property {string} look the control's own appearance
 * @property {string} setting the colours around it, which a change of theme alters
 * @property {string} panel whether what it controls is shown
 * @property {Map<Element, boolean>} shown for the frame's other elements
 * @property {string} page the same, in a form that survives their being rendered anew
 * @property {number} count how many of them are shown
 */

/** @param {Element} element */
function statesOf(element) {
  return STATES.filter((state) => element.hasAttribute(state))
    .map((state) => `${state}=${element.getAttribute(state)}`)
    .join(" ");
}

/** @param {Element} element @returns {Snapshot} */
export function snapshot(element) {
  // A control may remove itself when it is activated.
  const root = /** @type {Document} */ (element.isConnected ? element.getRootNode() : document);
  const panels = (element.getAttribute("aria-controls") ?? "").split(/\s+/);
  const own = new Set(curbcut.walk(element));
  const parts = [...own].slice(0, 20);
  const labels = parts.flatMap((e) =>
    ["aria-label", "title", "alt", "value"].map((a) => e.getAttribute(a)),
  );
  const above = curbcut.chain(element).slice(1);
  /** @type {Map<Element, boolean>} */
  const shown = new Map();
  root.querySelectorAll("*").forEach((e) => {
    if (!own.has(e)) shown.set(e, e.checkVisibility({ visibilityProperty: true }));
  });
  const flags = [...shown.values()];
  return {
    states: statesOf(element),
    nearby: [...above.slice(0, 3), ...parts.slice(1)].map(statesOf).filter(Boolean).join(),
    name: [/** @type {HTMLElement} */ (element).innerText, ...labels]
      .join()
      .replace(/[^\p{L}\p{N}]/gu, ""),
    look: parts.map((e) => lookOf(e) + e.getAttribute("d")).join() + element.textContent,
    setting: above
      .slice(-3)
      .map((e) => getComputedStyle(e))
      .map((style) => style.color + style.backgroundColor)
      .join(),
    panel: panels
      .map((id) => root.getElementById(id))
      .map((e) => e && curbcut.isVisible(e))
      .join(),
    shown,
    page: flags.map(Number).join(""),
    count: flags.filter(Boolean).length,
  };
}

/** The elements of its type beside it, or in the wrappers beside its own. @param {Element} element */
export function peersOf(element) {
  const holder = element.parentElement;
  const near =
    holder?.childElementCount === 1
      ? [...(holder.parentElement?.children ?? [])].flatMap((e) => e.firstElementChild ?? [])
      : [...(holder?.children ?? [])];
  return near.filter((e) => e !== element && e.localName === element.localName).slice(0, MAX_PEERS);
}

/** @param {Element} element */
export function lookOf(element) {
  const styles = [null, "::before", "::after"].map((pseudo) => {
    const s = getComputedStyle(element, pseudo);
    if (pseudo && s.content === "none") return [];
    const edges = [s.borderTop, s.borderBottom, s.textDecorationLine];
    return [s.display, s.color, s.background, s.content, s.transform, s.opacity, s.fill]
      .concat(s.fontWeight, edges)
      .join();
  });
  return [...styles, element.getAttribute("src")].join();
}
