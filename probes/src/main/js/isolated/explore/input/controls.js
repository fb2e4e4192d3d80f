// Finds and works controls as a pointer does.

import * as curbcut from "curbcut";
import { handles } from "./handlers.js";

const CONTROL = `${curbcut.NATIVE}, ${curbcut.WIDGET}`;

/** All the words that a control may be known by, shown or not. @param {Element} element */
export function wordsOf(element) {
  const labels = [...(Reflect.get(element, "labels") ?? [])];
  const named = element.ariaLabelledByElements ?? [];
  const hints = ["aria-label", "title", "alt"].map((name) => element.getAttribute(name));
  const value = curbcut.is(element, "input[type=button]") ? element.getAttribute("value") : "";
  const texts = [...named, ...labels, element].map((e) => e.textContent);
  return curbcut.cut(curbcut.squeeze([...hints, value, ...texts].join(" ")), 120);
}

/** Its words and classes, and the text of the block that it is in. @param {Element} element */
export function contextOf(element) {
  const block = curbcut
    .chain(element)
    .slice(0, 3)
    .filter((e) => !curbcut.isPage(e) && e.textContent.length < 500);
  const marks = block.flatMap((e) => [e.id, e.getAttribute("class"), e.ariaLabel]);
  return [wordsOf(element), ...marks, block.at(-1)?.textContent].join(" ");
}

/** Everything that may answer a click, shown or not. @param {Element} [root] */
export function clickables(root) {
  const controls = new Set(curbcut.all(CONTROL, root));
  return curbcut
    .walk(root)
    .filter(
      (e) =>
        !curbcut.isPage(e) &&
        (controls.has(e) ||
          handles(e, /^(dbl)?click$/) ||
          (e.childElementCount === 0 &&
            !e.closest("a, button, label, head") &&
            getComputedStyle(e).cursor === "pointer")),
    );
}

/** Whether it is a link to another page. @param {Element} element */
export const leavesPage = (element) => /^[^#]+$/.test(curbcut.destination(element) ?? "");

/**
 * Where a pointer would meet the element; null if it is hidden or covered. The window is scrolled
 * back, which spares a painted frame, so the point may lie outside the viewport.
 * @param {Element} element
 * @returns {Aim | null}
 */
export function aimInPlace(element) {
  const [left, top] = [scrollX, scrollY];
  const aim = curbcut.isPage(element) ? curbcut.pointOn(element) : curbcut.aim(element);
  const [across, down] = [scrollX - left, scrollY - top];
  if (across || down) scrollTo({ left, top, behavior: "instant" });
  return aim && { ...aim, x: aim.x + across, y: aim.y + down };
}

/** Clicks, or gives a list or a number field another value. @param {Element} element @param {{x: number, y: number}} [at] */
export function operate(element, at) {
  if (element instanceof HTMLSelectElement) {
    element.selectedIndex = (element.selectedIndex + 1) % element.length;
  } else if (
    element instanceof HTMLInputElement &&
    /^(number|range|text)$/.test(element.type) &&
    !element.readOnly &&
    /\d/.test(element.value)
  ) {
    const step = (Number(element.step) || 1) * (element.value === element.max ? -1 : 1);
    element.value = element.value.replace(/\d+(\.\d+)?/, (n) => `${Number(n) + step}`);
  } else {
    curbcut.sendPointer(element, curbcut.CLICK, at);
    return;
  }
  for (const type of ["input", "change"]) {
    element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  }
}
