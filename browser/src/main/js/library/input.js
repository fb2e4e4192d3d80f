// Input that is sent from within the page. Real input takes round trips and a painted frame for
// each event, and cannot be aimed at a container rather than at the controls in it.

import { intersect } from "./boxes.js";
import { contains, is } from "./tree.js";
import { isRendered } from "./visibility.js";

export const CLICK = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];

/** CSS for what the browser sends a click when Enter is pressed on it. */
export const ENTER_CLICKS =
  "a[href], button, summary, input:is([type=button i], [type=submit i], [type=reset i], [type=image i])";

/** @type {Record<string, number>} */
const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, ArrowUp: 38, ArrowDown: 40 };

/** What lies at a point of the viewport, topmost first, as seen from an element's tree. @param {Element} from @param {number} x @param {number} y */
export const stackAt = (from, x, y) =>
  /** @type {Document} */ (from.isConnected ? from.getRootNode() : document).elementsFromPoint(
    x,
    y,
  );

/** The element that draws another: an area of an image map is drawn by its image. @param {Element} element */
export function shownBy(element) {
  const map = element instanceof HTMLAreaElement && element.closest("map");
  const image = map && document.querySelector(`img[usemap="#${CSS.escape(map.name || map.id)}"]`);
  return image || element;
}

/** Where in the viewport a pointer meets the element now; null if nowhere. @param {Element} element @returns {Aim | null} */
export function pointOn(element) {
  const tree = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  for (const rect of shownBy(element).getClientRects()) {
    const seen = intersect(rect, screen);
    for (const down of seen.width > 0 && seen.height > 0 ? [0.5, 0.1, 0.9] : []) {
      for (const across of [0.5, 0.3, 0.7, 0.1, 0.9]) {
        const [x, y] = [seen.x + seen.width * across, seen.y + seen.height * down];
        const hit = tree.elementFromPoint(x, y);
        if (hit && contains(element, hit)) return { x, y, hit };
      }
    }
  }
  return null;
}

/** As `pointOn`, after scrolling to the element if need be. @param {Element} element */
export function aim(element) {
  if (!isRendered(shownBy(element))) return null;
  const { top, bottom } = shownBy(element).getBoundingClientRect();
  const there = top >= 0 && bottom <= innerHeight && pointOn(element);
  if (there) return there;
  // The window first: moving a carousel's strip would be an effect in itself.
  scrollBy({ top: (top + bottom - innerHeight) / 2, behavior: "instant" });
  const met = pointOn(element);
  if (met) return met;
  shownBy(element).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return pointOn(element);
}

/**
 * Sends pointer, mouse or touch events, by default at the element's middle.
 * @param {Element} element @param {string[]} types @param {{x: number, y: number} | null} [at]
 */
export function sendPointer(element, types, at) {
  const box = element.getBoundingClientRect();
  const { x, y } = at ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const point = { clientX: x, clientY: y };
  let down = false;
  for (const type of types) {
    const init = { bubbles: !/enter|leave/.test(type), cancelable: true, composed: true };
    if (type.startsWith("touch")) {
      const changedTouches = [new Touch({ identifier: 1, target: element, ...point })];
      const touches = type === "touchend" ? [] : changedTouches;
      const lists = { changedTouches, touches, targetTouches: touches };
      element.dispatchEvent(new TouchEvent(type, { ...init, ...lists }));
    } else {
      down = type.endsWith("down") || (down && !/up|click/.test(type));
      const mouse = { pointerType: "mouse", pointerId: 1, isPrimary: true, view: window };
      const buttons = { button: type === "contextmenu" ? 2 : 0, buttons: Number(down) };
      const detail = type === "dblclick" ? 2 : 1;
      element.dispatchEvent(
        new PointerEvent(type, { ...init, ...point, ...mouse, ...buttons, detail }),
      );
    }
  }
}

/** Sends one key event, and says whether the page left it to the browser. @param {Element} element @param {string} type @param {string} key */
export function sendKey(element, type, key, shiftKey = false) {
  const keyCode = KEY_CODES[key];
  const codes = { keyCode, which: keyCode, charCode: type === "keypress" ? keyCode : 0 };
  const init = { key, code: key, shiftKey, bubbles: true, cancelable: true, composed: true };
  return element.dispatchEvent(new KeyboardEvent(type, { ...init, ...codes, view: window }));
}

/** Does to a focused element what the browser does for Enter. @param {HTMLElement} element */
export function sendEnter(element) {
  const free = sendKey(element, "keydown", "Enter") && sendKey(element, "keypress", "Enter");
  if (free && is(element, ENTER_CLICKS)) {
    const init = { bubbles: true, cancelable: true, composed: true, view: window, pointerId: -1 };
    element.dispatchEvent(new PointerEvent("click", init));
  }
  sendKey(document.activeElement ?? element, "keyup", "Enter");
}
