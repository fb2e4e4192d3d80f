// Tells what one load of a page shows that other loads did not. They share no element, so each
// element is known by a summary of what a rule could tell of it.

import * as curbcut from "curbcut";
import { propose } from "./scope.js";
import { CONTROL, lookOf } from "./variants.js";

const TELLING = ["role", "type", "tabindex", "aria-label", "aria-hidden", "alt", "title"];

/** The nearest background behind an element. @type {(element: Element) => string} */
const groundOf = curbcut.remembered((/** @type {Element} */ element) => {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  const above = curbcut.parent(element);
  const isBare = curbcut.alphaOf(backgroundColor) === 0 && backgroundImage === "none";
  return isBare && above ? groundOf(above) : lookOf(element).ground;
});

/** @param {Element} element */
const summaryOf = (element) =>
  [
    element.localName,
    element.getAttribute("class"),
    ...TELLING.map((name) => element.getAttribute(name)),
    curbcut.cut(
      (curbcut.is(element, CONTROL) ? curbcut.visibleText : curbcut.ownText)(element),
      100,
    ),
    [...new Set(curbcut.listenersOf(element).map(({ type }) => type))].sort(),
  ]
    .join()
    .replace(/\d+/g, "")
    .concat(lookOf(element).own, groundOf(element))
    .toWellFormed();

const shown = () => curbcut.all(":not(html, body, svg *)").filter(curbcut.isVisible);

export const summaries = () => curbcut.whileStill(() => [...new Set(shown().map(summaryOf))]);

/** Proposes what has none of these summaries. Java: `StatePart`. @param {string[]} others */
export const takeUnknown = (others) =>
  curbcut.whileStill(() => {
    const known = new Set(others);
    const unknown = new Set(
      shown()
        .filter((element) => !known.has(summaryOf(element)))
        .flatMap((element) => {
          const control = curbcut.closest(element, CONTROL);
          return control ? curbcut.walk(control) : [element];
        }),
    );
    return propose(curbcut.walk().filter((e) => unknown.has(e) && curbcut.isRendered(e)));
  });
