// Finds what a pointer might open by resting on it.

import * as curbcut from "curbcut";
import { controls } from "./controls.js";

/** Enough for the items of a menu bar, which lead to different places, but not for every card. */
const MAX_ALIKE = 8;

/** Where the links lead that are not shown now. */
export function hiddenDestinations() {
  return curbcut
    .walk()
    .filter((element) => curbcut.is(element, "a[href]") && !curbcut.isRendered(element))
    .flatMap((link) => controls.destination(link) ?? []);
}

/** Whether a style sheet may show something under the pointer; so it may if it cannot be read. */
const hoverRulesReveal = () => {
  const roots = [document, ...curbcut.walk().flatMap((e) => curbcut.shadowRoot(e) ?? [])];
  /** @param {any} rule @returns {boolean} */
  const reveals = (rule) =>
    rule.selectorText?.includes(":hover")
      ? /display|visibility|[{;]\s*--/.test(rule.cssText)
      : [...(rule.cssRules ?? rule.styleSheet?.cssRules ?? [])].some(reveals);
  try {
    return roots.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]).some(reveals);
  } catch {
    return true;
  }
};

/**
 * For each hidden block of controls, the element before or around it, which a pointer might open
 * it from; then the elements that listen for the pointer, which might open any.
 * @param {string[]} listening
 * @param {string[]} stopNames
 */
export function hoverTriggers(listening, stopNames) {
  if (listening.length === 0 && !hoverRulesReveal()) return [];
  /** @type {Set<Element>} */
  const stops = new Set(stopNames.flatMap((name) => controls.named(name) ?? []));
  const modal = controls.modal();
  /** @type {Set<Element>} */
  const triggers = new Set();
  for (const element of curbcut.walk(modal ?? undefined)) {
    if (!curbcut.is(element, `${curbcut.NATIVE}, ${curbcut.WIDGET}, [onclick]`)) continue;
    if (stops.has(element) || curbcut.is(element, "area") || curbcut.isRendered(element)) continue;
    const chain = [element, ...controls.ancestors(element)];
    const shown = chain.findIndex(curbcut.isRendered);
    if (shown < 1 || curbcut.is(chain[shown], "details, select")) continue;
    let before = chain[shown - 1].previousElementSibling;
    while (before && !curbcut.isVisible(before)) before = before.previousElementSibling;
    triggers.add(before ?? chain[shown]);
  }
  for (const element of listening.flatMap((name) => controls.named(name) ?? [])) {
    const covered = [...triggers].some((trigger) => curbcut.contains(element, trigger));
    if (!covered && (!modal || curbcut.contains(modal, element))) triggers.add(element);
  }
  /** @type {Map<string, number>} */
  const tried = new Map();
  const isSampled = (/** @type {Element} */ element) => {
    const kind = controls.kind(element);
    tried.set(kind, (tried.get(kind) ?? 0) + 1);
    return Number(tried.get(kind)) <= MAX_ALIKE;
  };
  return [...triggers]
    .filter(
      (element) =>
        !controls.isPage(element) && curbcut.isLive(element) && curbcut.isVisible(element),
    )
    .filter(isSampled)
    .map((element) => {
      const above = curbcut.parent(element);
      const near = [...curbcut.walk(element), ...controls.ancestors(element).slice(0, 2)];
      if (above && !controls.isPage(above)) near.push(...curbcut.walk(above));
      const link = curbcut.walk(element).find((e) => stops.has(e)) ?? curbcut.closest(element, "a");
      const entry = controls
        .ancestors(element)
        .filter((e) => curbcut.is(e, controls.COMPOSITE))
        .flatMap((e) => curbcut.walk(e))
        .find((e) => stops.has(e));
      return {
        element: controls.describe(element),
        widget_stop: entry ? controls.name(entry) : null,
        stops: [...new Set(near)]
          .filter((e) => stops.has(e))
          .slice(0, 3)
          .map(controls.name),
        destination: link && controls.destination(link),
      };
    });
}

/** The controls that are rendered once the page has answered the last input. */
export async function shownControls() {
  await controls.finish();
  return curbcut
    .walk()
    .filter((e) => curbcut.is(e, `${curbcut.NATIVE}, ${curbcut.WIDGET}, [onclick]`))
    .filter(curbcut.isLive)
    .map((element) => ({
      selector: controls.name(element),
      text: (element.textContent ?? "").trim().slice(0, 40).toWellFormed(),
      destination: controls.destination(element),
    }));
}

/** Whether keys now act on this member of a widget, or on a part of it. @param {string} name */
export function isCurrent(name) {
  const member = controls.named(name);
  const active = curbcut.activeElement();
  const current = active?.ariaActiveDescendantElement ?? active;
  return Boolean(member && current && curbcut.contains(member, current));
}
