// Finds what a visitor could use to reveal something, however it is built.

import * as curbcut from "curbcut";
import { findTriggers } from "../hover/triggers.js";
import { isUnshown } from "./shown.js";

const PRESS = /^(click|(mouse|pointer)(down|up)|touch(start|end))$/;
const TICKED = "input:is([type=checkbox i], [type=radio i])";
/** What the browser itself may open something for. */
const NATIVELY = `summary, [popovertarget], [commandfor], ${TICKED}`;
const SCRIPTED = `a, button, input:is([type=button i], [type=submit i], [type=image i]), ${curbcut.WIDGET}`;
/** What says that it opens something. */
const PROMISING =
  "details:not([open]) > summary, [popovertarget], [commandfor], [aria-expanded=false i]," +
  " [aria-haspopup]:not([aria-haspopup=false i], [aria-expanded=true i]), [role~=tab i]:not([aria-selected=true i])";
const MAX_OPTIONS = 4;

/** @param {Element} element */
const labelOf = (element) =>
  curbcut.cut(
    curbcut.text(element) ||
      (element.getAttribute("aria-label") ??
        element.getAttribute("title") ??
        element.getAttribute("value") ??
        ""),
    40,
  );

/** @param {Element} element */
function showsHand(element) {
  const above = curbcut.parent(element);
  return (
    getComputedStyle(element).cursor === "pointer" &&
    !(above && getComputedStyle(above).cursor === "pointer") &&
    !curbcut.is(element, "label, select, input, option")
  );
}

/** Whether it links to something hidden, which `:target` or a script may show. @param {Element} element */
function linksToHidden(element) {
  const id = /^#(.+)/.exec(element.getAttribute("href") ?? "")?.[1];
  const target = id && document.getElementById(id);
  return Boolean(target && isUnshown(target) && target.hasChildNodes());
}

/** The label of a hidden checkbox is the only way to it. @param {Element} element */
const ticksHidden = (element) =>
  element instanceof HTMLLabelElement &&
  element.control !== null &&
  curbcut.is(element.control, TICKED) &&
  !curbcut.isVisible(element.control);

/**
 * Java: `Opener`.
 * @param {Element} element @param {string} action
 * @param {{promises?: boolean, handled?: boolean, styled?: boolean}} facts
 */
const opener = (element, action, { promises = false, handled = false, styled = false }) => ({
  step: { action, selector: curbcut.nameOf(element), label: labelOf(element) },
  kind: action + curbcut.kindOf(element).toWellFormed(),
  promises,
  handled,
  styled,
  // These hide other things, which may be openers too.
  last: curbcut.is(element, "[role~=tab i]") || curbcut.destination(element) !== null,
});

/** @param {(element: Element, types: RegExp) => boolean} handles @param {boolean} scripted */
function clickOpeners(handles, scripted) {
  return curbcut.subjects().flatMap((element) => {
    if (curbcut.isPage(element) || !curbcut.isLive(element)) return [];
    if (element instanceof HTMLSelectElement) {
      const heard = curbcut.chain(element).some((e) => handles(e, /^(change|input)$/));
      const options = heard && curbcut.isVisible(element) ? [...element.options] : [];
      return options
        .filter((option) => !option.selected && !option.disabled)
        .slice(0, MAX_OPTIONS)
        .map((option) => opener(option, "SELECT", { handled: handles(element, /^change$/) }));
    }
    const handled = handles(element, PRESS);
    const promises = curbcut.is(element, PROMISING) || linksToHidden(element);
    const leaves =
      curbcut.destination(element) !== null && !/^#/.test(element.getAttribute("href") ?? "");
    const marked = () => element.getAttributeNames().some((name) => name.startsWith("data-"));
    const tried =
      promises ||
      handled ||
      curbcut.is(element, NATIVELY) ||
      ticksHidden(element) ||
      (scripted && (leaves ? marked() : curbcut.is(element, SCRIPTED) || showsHand(element)));
    return tried && curbcut.isVisible(element)
      ? opener(element, "CLICK", {
          promises,
          handled: (handled && !leaves) || ticksHidden(element),
        })
      : [];
  });
}

/** Those in the scope. @param {boolean} pointing whether to seek what answers hover and focus too */
export function findOpeners(pointing) {
  const scripted =
    curbcut.listening(/./).length > 0 ||
    document.querySelector("a[href^='javascript:' i]") !== null;
  const delegated = scripted ? curbcut.delegatedTypes() : new Map();
  /** @param {Element} element @param {RegExp} types */
  const handles = (element, types) =>
    curbcut.listenersOf(element, types).length > 0 ||
    [...(delegated.get(element) ?? [])].some((type) => types.test(type));
  return curbcut.whileStill(() => {
    const mayHide = () =>
      curbcut.scopeRoots().some((root) => curbcut.walk(root).some(isUnshown)) ||
      curbcut.subjects().some((element) => handles(element, /^(mouse|pointer)(over|enter)$/));
    const triggers = pointing || mayHide() ? findTriggers(true) : [];
    return [
      ...clickOpeners(handles, scripted),
      ...triggers.map(({ element, by, styled }) => opener(element, by.toUpperCase(), { styled })),
    ];
  });
}
