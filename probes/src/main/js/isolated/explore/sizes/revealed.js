// Tells from styles whether revealed content could suffer in a small window, since a resize costs
// a layout of the whole page.

import * as curbcut from "curbcut";
import { isDataTable } from "../../shared/geometry.js";

/** The window at 400% zoom. */
const SMALL = { width: 320, height: 256 };
const PLACED = /(^|[; ])left: ?[1-9][\d.]*px|translate(3d)?\(-?[\d.]+px/;

/** The length that its styles give a property; NaN for any other value. @param {Element} element @param {string} property */
function lengthOf(element, property) {
  const value = element.computedStyleMap().get(property);
  return value instanceof CSSUnitValue && value.unit === "px" ? value.value : NaN;
}

/** @param {Element} element */
function mayStayWide(element) {
  if (element.getBoundingClientRect().width <= SMALL.width) return false;
  const table = curbcut.closest(element, "table");
  if (curbcut.closest(element, "pre, code") || (table && isDataTable(table))) return false;
  const style = getComputedStyle(element);
  const capped = style.maxWidth.includes("%") || parseFloat(style.maxWidth) <= SMALL.width;
  // A script that has set a height sets it anew each time that it opens the panel.
  const clips =
    /hidden|clip/.test(style.overflowY) &&
    !element.getAttribute("style")?.includes("height") &&
    (lengthOf(element, "height") > 0 || lengthOf(element, "max-height") < 4 * element.scrollHeight);
  return (
    clips ||
    lengthOf(element, "min-width") > SMALL.width ||
    (lengthOf(element, "width") > SMALL.width && !capped) ||
    (style.textWrapMode === "nowrap" && curbcut.ownText(element).length > 40)
  );
}

/** Whether it is fixed, may outgrow a short window, and has nothing that scrolls. @param {Element} element */
function mayStayTall(element) {
  if (getComputedStyle(element).position !== "fixed") return false;
  const parts = curbcut.walk(element).filter(curbcut.isRendered);
  return (
    !parts.some((part) => /auto|scroll/.test(getComputedStyle(part).overflowY)) &&
    element.getBoundingClientRect().bottom > SMALL.height
  );
}

/** A script places a menu or tooltip as it opens, so in another window it would be placed anew. @param {Element} root */
function isPlacedOnOpening(root) {
  const floats = (/** @type {Element} */ e) => /absolute|fixed/.test(getComputedStyle(e).position);
  const floating = [...curbcut.chain(root), ...root.children].some(floats);
  const dialog = curbcut.closest(root, curbcut.DIALOG) ?? root.querySelector(curbcut.DIALOG);
  const placed = (/** @type {Element} */ e) => PLACED.test(e.getAttribute("style") ?? "");
  return floating && (dialog ? [root, dialog].some(placed) : curbcut.modal() === null);
}

export const needsSmallWindow = () =>
  innerWidth > SMALL.width &&
  curbcut.whileStill(() =>
    curbcut.scopeRoots().some((root) => {
      const worded = curbcut
        .walk(root)
        .filter((e) => e instanceof HTMLElement && curbcut.isRendered(e))
        .filter((e) => e.textContent?.trim() || curbcut.is(e, "input, textarea"));
      return worded.some((e) => mayStayWide(e) || mayStayTall(e)) && !isPlacedOnOpening(root);
    }),
  );
