// Finds what a pointer might open by resting on it.

import * as curbcut from "curbcut";
import { selectAll, styleRules } from "../../shared/styles.js";
import { allNamed, ancestors } from "./stops.js";

/** Enough for the items of a menu bar, which lead to different places, but not for every card. */
const MAX_ALIKE = 8;
const HOVER_EVENT = /^(mouse|pointer)(over|enter)$/;
const CONTROL = `${curbcut.NATIVE}, ${curbcut.WIDGET}, [onclick]`;

/** Where the links lead that are not shown now. */
export function hiddenDestinations() {
  return curbcut
    .all("a[href]")
    .filter((element) => !curbcut.isRendered(element))
    .flatMap((link) => curbcut.destination(link) ?? []);
}

/** The elements that a style rule may show under the pointer, with all that they hold. */
function shownByHoverRules() {
  const rules = styleRules().filter(
    ({ selector, rule }) =>
      selector.includes(":hover") &&
      [...rule.style].some((name) => /^(display|visibility|content-visibility|--)/.test(name)),
  );
  // Whether it is pointed at or not, since a rule may also hide what is not.
  const either = (/** @type {string} */ selector) =>
    selector.replace(/:not\(:hover\)|:hover\b/g, ":is(*)");
  return new Set(rules.flatMap(({ root, selector }) => selectAll(root, either(selector))));
}

/**
 * For each hidden block of controls, the element before or around it, which a pointer might open
 * it from; then the elements that listen for the pointer, which might open any.
 * Java: `HoverMenu.Trigger`.
 * @param {string[]} stopNames
 */
export const hoverTriggers = (stopNames) => curbcut.whileStill(() => triggersAmong(stopNames));

/** @param {string[]} stopNames */
function triggersAmong(stopNames) {
  const listening = curbcut.listening(HOVER_EVENT).filter((e) => !curbcut.isPage(e));
  const answering = new Set([...curbcut.listening(HOVER_EVENT), ...shownByHoverRules()]);
  if (answering.size === 0) return [];
  /** @type {Set<Element>} */
  const stops = new Set(allNamed(stopNames));
  const modal = curbcut.declaredModal();
  /** @type {Set<Element>} */
  const triggers = new Set();
  for (const element of curbcut.all(CONTROL, modal ?? undefined)) {
    if (stops.has(element) || curbcut.is(element, "area") || curbcut.isRendered(element)) continue;
    const chain = [element, ...ancestors(element)];
    const shown = chain.findIndex(curbcut.isRendered);
    if (shown < 1 || curbcut.is(chain[shown], "details, select")) continue;
    let before = chain[shown - 1].previousElementSibling;
    while (before && !curbcut.isVisible(before)) before = before.previousElementSibling;
    const trigger = before ?? chain[shown];
    if ([trigger, ...chain].some((e) => answering.has(e))) triggers.add(trigger);
  }
  const besideHidden = new Set(triggers);
  const covered = new Set([...triggers].flatMap(curbcut.chain));
  for (const element of listening) {
    if (!covered.has(element) && (!modal || curbcut.contains(modal, element)))
      triggers.add(element);
  }
  const shown = [...triggers].filter(
    (e) => !curbcut.isPage(e) && curbcut.inScope(e) && curbcut.isLive(e) && curbcut.isVisible(e),
  );
  // With no hidden control beside them, those that hold no words are charts and icons.
  const mayOpen = (/** @type {Element} */ e) =>
    besideHidden.has(e) || (!curbcut.closest(e, "svg, canvas") && curbcut.text(e) !== "");
  const sample = curbcut.isScoped()
    ? curbcut.fewOfEach(
        shown.filter((e) => besideHidden.has(e)),
        curbcut.kindOf,
      )
    : [
        ...curbcut.fewOfEach(shown.filter(mayOpen), curbcut.kindOf, MAX_ALIKE),
        ...curbcut.fewOfEach(
          shown.filter((e) => !mayOpen(e)),
          curbcut.likenessOf,
        ),
      ];
  return sample.map((element) => {
    const above = curbcut.parent(element);
    const near = [...curbcut.walk(element), ...ancestors(element).slice(0, 2)];
    if (above && !curbcut.isPage(above)) near.push(...curbcut.walk(above));
    const link = curbcut.walk(element).find((e) => stops.has(e)) ?? curbcut.closest(element, "a");
    const entry = ancestors(element)
      .filter((e) => curbcut.is(e, curbcut.COMPOSITE))
      .flatMap((e) => curbcut.walk(e))
      .find((e) => stops.has(e));
    return {
      element: curbcut.identify(element),
      widget_stop: entry ? curbcut.nameOf(entry) : null,
      stops: [...new Set(near)]
        .filter((e) => stops.has(e))
        .slice(0, 3)
        .map(curbcut.nameOf),
      destination: link && curbcut.destination(link),
    };
  });
}

/** @type {Set<Element>} */
const everLive = new Set();

/** The controls that have appeared for the first time, once the page has answered the last input. */
export async function newControls() {
  await curbcut.settle();
  const fresh = curbcut.whileStill(() =>
    curbcut.all(CONTROL).filter((e) => !everLive.has(e) && curbcut.isLive(e)),
  );
  const first = everLive.size === 0;
  [document.documentElement, ...fresh].forEach((element) => everLive.add(element));
  return (first ? [] : fresh).map((element) => ({
    selector: curbcut.nameOf(element),
    text: (element.textContent ?? "").trim().slice(0, 40).toWellFormed(),
    destination: curbcut.destination(element),
  }));
}

/** Whether any of these is shown, once the page has answered the last input. @param {string[]} names */
export async function showsAny(names) {
  await curbcut.settle();
  return allNamed(names).some(curbcut.isLive);
}

/** Whether keys now act on this member of a widget, or on a part of it. @param {string} name */
export function isCurrent(name) {
  const member = curbcut.named(name);
  const active = curbcut.activeElement();
  const current = active?.ariaActiveDescendantElement ?? active;
  return Boolean(member && current && curbcut.contains(member, current));
}
