// Tells where the rules of `axe_markup` could find a fault, without the cost of starting axe-core.

import * as curbcut from "curbcut";

const RULED = `dl, dt, dd, table, img[ismap], area, input[type=image i],
  :is(ul, ol):has(> :not(li, script, template), > [role]), :not(ul, ol, menu) > li,
  :is(ul, ol)[role] > li, button:has(a, button, input, select, textarea, [tabindex])`;

/** @param {Element} element @param {string} name */
const needsChecking = (element, name) =>
  name.startsWith("aria-") &&
  !(name === "aria-hidden" && /^(true|false)$/.test(element.getAttribute(name) ?? "")) &&
  !(name === "aria-label" && curbcut.is(element, curbcut.NATIVE));

/** @param {Element} element */
const scrolls = (element) =>
  /auto|scroll/.test(getComputedStyle(element).overflow) &&
  (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth);

/** Whether it is a table or an irregular list, or scrolls. @param {Element} element */
export const hasRuledStructure = (element) =>
  curbcut.is(element, RULED) ||
  (curbcut.is(element, "ul, ol") && curbcut.ownText(element) !== "") ||
  scrolls(element);

/** Whether it has ARIA or such a structure. @param {Element} element */
export const hasRuledMarkup = (element) =>
  Element.prototype.getAttributeNames
    .call(element)
    .some((name) => name === "role" || needsChecking(element, name)) || hasRuledStructure(element);
