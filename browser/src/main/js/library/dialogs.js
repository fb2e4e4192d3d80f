// Finds the layer that blocks a page, and the controls that may close it.

import { stackAt } from "./input.js";
import { isLive, stops, text } from "./meaning.js";
import { whileStill } from "./still.js";
import { all, chain, contains } from "./tree.js";
import { alphaOf, isVisible } from "./visibility.js";

/** CSS for what the markup calls a dialog. */
export const DIALOG = "dialog, [role~=dialog i], [role~=alertdialog i], [aria-modal=true i]";

// These words only choose which control to try first.
const CLOSING = /close|cancel|dismiss|no,? thanks|not now|^[×✕✖x]$/i;
const CONSENTING = /accept|agree|allow|reject|decline|got it|continue|done|\bok(ay)?\b/i;

/** The open dialog that the markup calls modal. */
export const declaredModal = () =>
  all("dialog:modal, [aria-modal=true i]").findLast(isVisible) ?? null;

/** Whether it dims or fills the screen, over the page. @param {Element} element */
function isBackdrop(element) {
  const style = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  return (
    style.position === "fixed" &&
    width >= innerWidth * 0.95 &&
    height >= innerHeight * 0.95 &&
    (alphaOf(style.backgroundColor) > 0.1 || style.backdropFilter !== "none") &&
    isVisible(element)
  );
}

/** @param {Element} element */
function isOnTop(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const [top] = stackAt(element, x + width / 2, y + height / 2);
  return Boolean(top) && contains(element, top);
}

/** The layer that a backdrop sets apart, if there are controls under it as well as over it. */
function overlay() {
  const backdrop = [4, innerWidth - 20]
    .flatMap((x) => stackAt(document.documentElement, x, innerHeight / 2).slice(0, 3))
    .find(isBackdrop);
  if (!backdrop) return null;
  const shown = stops().filter(isVisible);
  const above = shown.filter(isOnTop);
  // A fixed shell or background is no overlay: it holds the whole page, or lies under it.
  const buried = shown.some((stop) => {
    const { x, y } = stop.getBoundingClientRect();
    const stack = stackAt(stop, x + 2, y + 2);
    const depth = stack.indexOf(backdrop);
    return !contains(backdrop, stop) && depth >= 0 && depth < stack.indexOf(stop);
  });
  if (!buried || above.length === 0) return null;
  if (above.some((stop) => contains(backdrop, stop))) return backdrop;
  const layers = above.flatMap(
    (stop) =>
      chain(stop).findLast((e) => /fixed|absolute/.test(getComputedStyle(e).position)) ?? [],
  );
  const declared = layers.find((layer) => all(DIALOG, layer).length > 0);
  return declared ?? layers.toSorted((a, b) => b.clientHeight - a.clientHeight)[0] ?? null;
}

/** The dialog, declared or not, that now blocks the rest of this frame. */
export const modal = () => whileStill(() => declaredModal() ?? overlay());

/** The controls that may close a dialog, the likeliest first. @param {Element} dialog */
export function closers(dialog) {
  const rank = (/** @type {Element} */ control) => {
    const marks = ["aria-label", "title", "class", "id"].map((a) => control.getAttribute(a));
    if (CLOSING.test(text(control)) || CLOSING.test(marks.join())) return 0;
    return CONSENTING.test(`${text(control)} ${marks[0]}`) ? 1 : 2;
  };
  const buttons =
    "button, [role=button i], input[type=button], input[type=submit], a[href^='#'], a[tabindex]:not([href])";
  return /** @type {HTMLElement[]} */ (all(buttons, dialog))
    .filter(isLive)
    .sort((a, b) => rank(a) - rank(b));
}
