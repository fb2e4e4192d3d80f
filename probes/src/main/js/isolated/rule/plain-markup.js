// Spares a state axe-core, which reads the whole page first, if its ARIA is plainly sound.

import * as curbcut from "curbcut";
import { hasRuledStructure } from "../shared/markup.js";

/** These roles ask for no parent, child or attribute. */
const FREE = "[role=dialog], [role=document], [role=alert], [role=status], [role=navigation]";
const BUTTON = "button:not([role]), a[href]:not([role]), :is(a, button)[role=button]";

/** @param {string} ids @param {Element} element */
function namesOneEach(ids, element) {
  const root = /** @type {ParentNode} */ (element.getRootNode());
  return ids
    .split(" ")
    .every((id) => id !== "" && root.querySelectorAll(`#${CSS.escape(id)}`).length === 1);
}

/** @param {string} value */
const isBoolean = (value) => value === "true" || value === "false";

/** ARIA prohibits a name on a plain box, but that is reported only if the box has no text.
 * @param {Element} element
 */
const mayBeNamed = (element) =>
  curbcut.is(
    element,
    `${FREE}, ${BUTTON}, nav, dialog, :is(input, select, textarea):not([role])`,
  ) ||
  (curbcut.is(element, "div, ul") &&
    curbcut
      .walk(element)
      .some(
        (e) => curbcut.ownText(e) && curbcut.isLive(e) && !curbcut.closest(e, "[aria-hidden]"),
      ));

/** @type {Record<string, (value: string, element: Element) => boolean>} */
const SOUND = {
  role: (_, element) =>
    curbcut.is(element, `:is(div, nav, dialog):is(${FREE})`) ||
    (curbcut.is(element, BUTTON) && !element.querySelector(`${curbcut.NATIVE}, [tabindex]`)),
  "aria-hidden": isBoolean,
  "aria-modal": (value, element) => isBoolean(value) && curbcut.is(element, "[role=dialog]"),
  "aria-expanded": (value, element) => isBoolean(value) && curbcut.is(element, BUTTON),
  "aria-haspopup": (value, element) => isBoolean(value) && curbcut.is(element, BUTTON),
  "aria-current": (value) => isBoolean(value) || value === "page",
  "aria-controls": namesOneEach,
  "aria-describedby": namesOneEach,
  "aria-labelledby": (ids, element) => namesOneEach(ids, element) && mayBeNamed(element),
  "aria-label": (_, element) => mayBeNamed(element),
};

/** @param {Element} element */
const isPlainOne = (element) =>
  !hasRuledStructure(element) &&
  [...curbcut.read(element, "attributes")]
    .filter(({ name }) => name === "role" || name.startsWith("aria-"))
    .every(({ name, value }) => SOUND[name]?.(value, element)) &&
  (!element.getAttribute("id") || namesOneEach(element.getAttribute("id") ?? "", element));

/** False for a whole page, whose passes are wanted too. */
export const isPlain = () =>
  curbcut.isScoped() &&
  curbcut.whileStill(() => curbcut.subjects().every((e) => !curbcut.isPage(e) && isPlainOne(e)));
