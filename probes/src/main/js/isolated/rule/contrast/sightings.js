// Says where subjects are, and brings them on screen. Joined with subjects.js.

import * as curbcut from "curbcut";
import { subjects } from "./subjects.js";

/** The attribute by which paint.js hides a veil. */
const LIFTED = "data-curbcut-lifted";

/** @type {Set<Element>} */
const lifted = new Set();

/** Where subjects can be seen now. Those of other frames, or under a veil, are left out.
 * @param {string[]} keys
 */
export function locate(keys) {
  /** @type {Map<Element, Box>} */
  const clips = new Map();
  return keys.flatMap((key) => {
    const subject = subjects.get(key);
    if (!subject || [...lifted].some((veil) => curbcut.contains(veil, subject.element))) return [];
    const rects = subject.rects().filter((rect) => rect.width > 0 && rect.height > 0);
    const veils = veilsOver(subject.element, rects);
    if (veils.some((veil) => !lifted.has(veil))) return [];
    const clip = clipInside(subject.element, clips);
    const boxes = rects.map((rect) => curbcut.intersect(curbcut.box(rect), clip));
    return {
      key,
      // A sliver of a line is not enough to measure.
      boxes: boxes.filter(
        (box, i) => box.width > 1 && box.height >= Math.min(rects[i].height / 2, 20),
      ),
      veiled: veils.length > 0,
    };
  });
}

/** The area outside which an element's content is cut off.
 * @param {Element | null} element
 * @param {Map<Element, Box>} known
 * @returns {Box}
 */
function clipInside(element, known) {
  if (!element || element === document.documentElement) {
    return curbcut.frame?.box ?? { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };
  }
  let clip = known.get(element);
  if (clip) return clip;
  const { position, overflowX, overflowY, display } = getComputedStyle(element);
  const positioned = position === "absolute" || position === "fixed";
  const outer =
    positioned && element instanceof HTMLElement ? element.offsetParent : curbcut.parent(element);
  clip = clipInside(outer, known);
  // The body's overflow passes to the viewport, unless the root has its own.
  const passedOn =
    element === document.body && getComputedStyle(document.documentElement).overflow === "visible";
  if (
    !passedOn &&
    !/^(inline|contents)$/.test(display) &&
    `${overflowX} ${overflowY}` !== "visible visible"
  ) {
    const own = curbcut.intersect(clip, curbcut.box(element));
    const across = overflowX === "visible" ? clip : own;
    const down = overflowY === "visible" ? clip : own;
    clip = { x: across.x, width: across.width, y: down.y, height: down.height };
  }
  known.set(element, clip);
  return clip;
}

/** The fixed and sticky layers, such as banners and backdrops, that lie over some text.
 * @param {Element} element
 * @param {DOMRect[]} rects
 */
function veilsOver(element, rects) {
  const root = /** @type {Document} */ (element.getRootNode());
  const veils = [];
  for (const rect of new Set([rects[0], rects.at(-1)])) {
    if (!rect || rect.top > innerHeight || rect.bottom < 0) continue;
    if (getComputedStyle(element).pointerEvents === "none") break;
    for (const hit of root.elementsFromPoint(rect.x + rect.width / 2, rect.y + rect.height / 2)) {
      if (curbcut.contains(hit, element)) break;
      for (
        let e = /** @type {Element | null} */ (hit);
        e && !curbcut.contains(e, element);
        e = curbcut.parent(e)
      ) {
        if (/fixed|sticky/.test(getComputedStyle(e).position) && !curbcut.contains(element, e))
          veils.push(e);
      }
    }
  }
  return veils;
}

/** Scrolls a subject to where nothing covers it; failing that, hides what does. @param {string} key */
export function reveal(key) {
  lowerVeils();
  const subject = subjects.get(key);
  if (!subject) return;
  const { element, rects } = subject;
  for (const block of /** @type {const} */ (["start", "center"])) {
    element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    scrollToText(element, rects);
    if (veilsOver(element, rects()).length === 0) return;
  }
  for (const veil of veilsOver(element, rects())) {
    lifted.add(veil);
    veil.setAttribute(LIFTED, "");
  }
}

/** Whether a veil lies over a frame, whose own document cannot tell. @param {string} owner */
export function isVeiled(owner) {
  const frame = curbcut.resolve(owner);
  return frame !== null && veilsOver(frame, [frame.getBoundingClientRect()]).length > 0;
}

export function lowerVeils() {
  lifted.forEach((veil) => veil.removeAttribute(LIFTED));
  lifted.clear();
}

/** Scrolls on to text that lies deep inside its element.
 * @param {Element} element
 * @param {() => DOMRect[]} rects
 */
function scrollToText(element, rects) {
  for (let e = /** @type {Element | null} */ (element); e; e = curbcut.parent(e)) {
    const [line] = rects();
    const root = e === document.scrollingElement;
    if (!line || !(root || /auto|scroll/.test(getComputedStyle(e).overflowY))) continue;
    const { top, height } = root ? { top: 0, height: innerHeight } : e.getBoundingClientRect();
    if (line.top + Math.min(line.height, 20) > top + height || line.bottom < top) {
      e.scrollBy({ top: line.top - top - height / 2, behavior: "instant" });
    }
  }
}
