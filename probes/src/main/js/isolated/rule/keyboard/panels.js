// Keeps track of the controls that are not shown when the page loads.

import * as curbcut from "curbcut";
import { controls } from "./controls.js";

/** @type {Set<Element>} */
const everShown = new Set();

/** Notes what is shown now, and says whether any of it is new. */
export function hasRevealed() {
  const fresh = curbcut.walk().filter((e) => !everShown.has(e) && curbcut.isRendered(e));
  fresh.forEach((element) => everShown.add(element));
  return fresh.length > 0;
}

/** Whether keys now act on a member of a widget that is no Tab stop, as in an open menu. */
export function isSteered() {
  const active = curbcut.activeElement();
  if (!active) return false;
  return (
    Boolean(active.ariaActiveDescendantElement) ||
    (!curbcut.isTabbable(active) && curbcut.is(active, `${curbcut.NATIVE}, ${curbcut.WIDGET}`)) ||
    curbcut.closest(active, controls.COMPOSITE) !== null
  );
}

/** Whether the markup leaves the element to arrow keys. @param {string} name */
export function isArrowed(name) {
  const element = controls.named(name);
  return Boolean(
    element &&
    curbcut.closest(
      element,
      `${controls.COMPOSITE}, [tabindex^='-']:not(dialog, [role~=dialog i])`,
    ),
  );
}

/**
 * One of each kind of thing in a closed panel that listens for a click and that no key could reach.
 * @param {{target: string, type: string}[]} listeners
 * @param {string[]} tried
 */
export function unopened(listeners, tried) {
  const operable = `${curbcut.NATIVE}, [tabindex], label, ${controls.COMPOSITE}`;
  const kinds = new Set(tried.flatMap((name) => controls.named(name) ?? []).map(controls.kind));
  return listeners
    .filter(({ type }) => /^(click|dblclick|mousedown|pointerdown)$/.test(type))
    .flatMap(({ target }) => controls.named(target) ?? [])
    .filter((element) => {
      const above = curbcut.parent(element);
      if (!above || curbcut.isRendered(above) || curbcut.isRendered(element)) return false;
      const served =
        curbcut.closest(element, `${curbcut.NATIVE}, ${controls.COMPOSITE}`) ||
        curbcut.all(operable, element).length > 0;
      return !served && !kinds.has(controls.kind(element)) && kinds.add(controls.kind(element));
    })
    .map(controls.describe);
}
