// Sorts stops into kinds that show focus alike, and poses one of each for its photographs.

import * as curbcut from "curbcut";
import { stage } from "./stage.js";
import { trail } from "./walk.js";
import { controls } from "../keyboard/controls.js";

const MARGIN = 32;
const TYPED =
  "textarea, [contenteditable]:not([contenteditable=false]), input:not([type=button]," +
  " [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], [type=range]," +
  " [type=color], [type=file])";
const LOOKS = (
  "outline box-shadow border-color border-width background-color background-image color" +
  " text-decoration font-weight opacity transform filter content outline-offset"
).split(" ");
/** What `-webkit-focus-ring-color` computes to. */
const BROWSER_RING = "rgb(16, 16, 16)";

/** @type {WeakMap<Element, string>} */
const restingOutlines = new WeakMap();
/** @type {Map<string, number>} */
const kinds = new Map();
/** @type {HTMLElement} */
let sitter = document.body;
/** @type {string[][]} */
let focusedLooks = [];
/** Hides the caret, which blinks. @type {Animation | null} */
let caretMask = null;

/** @param {Element} element */
const shownBy = (element) => {
  const map = element instanceof HTMLAreaElement && element.closest("map");
  return (map && document.querySelector(`img[usemap="#${CSS.escape(map.name)}"]`)) || element;
};

/** @param {string} colour */
const packed = (colour) => {
  const [, ...levels] = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour) ?? [];
  return levels.length > 0 ? levels.reduce((sum, level) => sum * 256 + Number(level), 0) : null;
};

/** The middles of the outline's sides that nothing clips. @param {Element} element */
const clearSides = (element) => {
  const style = getComputedStyle(element);
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const offset = parseFloat(style.outlineOffset);
  if (width < 4 || height < 4 || offset < 0) return [];
  const [x, y, reach] = [left + width / 2, top + height / 2, offset + 1];
  let sides = [
    [left - reach, y],
    [right + reach, y],
    [x, top - reach],
    [x, bottom + reach],
  ].filter(([across, down]) => across > 0 && down > 0 && across < innerWidth && down < innerHeight);
  for (const e of stage.chain(element).slice(0, -2)) {
    const { overflow, clipPath, maskImage, opacity, filter, clip, contain } = getComputedStyle(e);
    const altered = [clipPath, maskImage, filter].some((value) => value !== "none");
    if (altered || opacity !== "1" || clip !== "auto") return [];
    if (e === element || (overflow === "visible" && !/paint|content|strict/.test(contain)))
      continue;
    const edge = e.getBoundingClientRect();
    sides = sides.filter(
      ([across, down]) =>
        across > edge.left + e.clientLeft &&
        across < edge.right - e.clientLeft &&
        down > edge.top + e.clientTop &&
        down < edge.bottom - e.clientTop,
    );
  }
  return sides;
};

/** The plain colour at a point; null if only pixels can tell. @param {Element} element @param {number[]} point */
const groundAt = (element, [x, y]) => {
  for (const under of stage.stack(element, x, y)) {
    const { backgroundColor, backgroundImage, colorScheme } = getComputedStyle(under);
    if (backgroundImage !== "none" || curbcut.is(under, "img, svg, video, canvas")) return null;
    if (colorScheme.includes("dark") && stage.alpha(backgroundColor) === 0) return null;
    if (stage.alpha(backgroundColor) > 0) return packed(backgroundColor);
  }
  const { backgroundColor, backgroundImage } = getComputedStyle(document.body ?? element);
  const bare = !curbcut.frame && stage.alpha(backgroundColor) === 0 && backgroundImage === "none";
  return bare ? 0xffffff : null;
};

/** @param {Element} element */
const kindOf = (element) => {
  const style = getComputedStyle(element);
  const ground = stage
    .chain(element)
    .slice(1)
    .map((e) => getComputedStyle(e))
    .find((s) => stage.alpha(s.backgroundColor) > 0 || s.backgroundImage !== "none");
  return [
    stage.likeness(element),
    element.firstElementChild?.localName,
    ...LOOKS.slice(0, 8).map((name) => style.getPropertyValue(name)),
    ground?.backgroundColor,
    ground?.backgroundImage.slice(0, 80),
    clearSides(element).length > 1,
    curbcut.isVisible(element),
  ].join();
};

/** The element, its labels, and the wrappers that hold no other stop. @param {Element} element */
const surroundings = (element) => {
  const found = [
    shownBy(element),
    ...Array.from(/** @type {HTMLInputElement} */ (element).labels ?? []),
  ];
  for (const wrapper of stage.chain(element).slice(1, -2).slice(0, 4)) {
    if (wrapper.childElementCount > 12 || stage.stops(wrapper).length > 1) break;
    found.push(wrapper);
  }
  const next = element.nextElementSibling;
  return next && !curbcut.isVisible(element) ? [...found, next] : found;
};

/** @param {Element} element */
const looks = (element) =>
  [...new Set(surroundings(element).flatMap((e) => curbcut.walk(e).slice(0, 15)))].flatMap((e) =>
    [null, "::before", "::after"].map((pseudo) => {
      const style = getComputedStyle(e, pseudo);
      const drawn = !pseudo || style.content !== "none";
      return LOOKS.map((name) => (drawn ? style.getPropertyValue(name) : ""));
    }),
  );

/** @type {Rings} */
export const rings = {
  begin() {
    for (const stop of stage.stops()) restingOutlines.set(stop, getComputedStyle(stop).outline);
  },
  async subject(element) {
    if (!curbcut.isVisible(shownBy(element)) && !kinds.has(kindOf(element))) {
      // Content that fades in as it is scrolled to needs a frame or two.
      await controls.nextFrame();
      await stage.rest();
    }
    const key = kindOf(element);
    const count = kinds.get(key) ?? 0;
    kinds.set(key, count + 1);
    if (count > 0 || curbcut.activeElement() !== element) return null;
    sitter = element;
    const style = getComputedStyle(element);
    const visible = curbcut.isVisible(shownBy(element));
    const gained = (restingOutlines.get(element) ?? style.outline) !== style.outline;
    const sides = visible && gained && style.outlineWidth !== "0px" ? clearSides(element) : [];
    const grounds = new Set(sides.map((side) => groundAt(element, side)));
    const plain = sides.length > 1 && grounds.size === 1 && style.outlineStyle !== "none";
    return {
      element: curbcut.describe(element),
      kind: kinds.size - 1,
      visible,
      caret:
        visible &&
        curbcut.is(element, TYPED) &&
        curbcut.is(element, ":read-write") &&
        stage.alpha(style.caretColor) > 0,
      browser_ring:
        sides.length > 1 && style.outlineStyle === "auto" && style.outlineColor === BROWSER_RING,
      outline: plain ? packed(style.outlineColor) : null,
      ground: plain ? [...grounds][0] : null,
    };
  },
};

/** Readies the focused subject for its photograph, and says where an indicator would be. */
export async function pose() {
  if (stage.mutations > 0) await stage.rest();
  caretMask = sitter.animate({ caretColor: "transparent" }, { fill: "forwards" });
  focusedLooks = looks(sitter);
  const screen = curbcut.frame?.seen ?? curbcut.box(new DOMRect(0, 0, innerWidth, innerHeight));
  const boxes = surroundings(sitter)
    .map((e) => curbcut.intersect(curbcut.box(e), screen))
    .filter(({ width, height }) => width > 0 && height > 0);
  const x = Math.min(...boxes.map((box) => box.x)) - MARGIN;
  const y = Math.min(...boxes.map((box) => box.y)) - MARGIN;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN - y;
  const body = surroundings(sitter).find(curbcut.isVisible) ?? sitter;
  return {
    area: boxes.length > 0 ? curbcut.intersect({ x, y, width, height }, screen) : null,
    body: curbcut.box(body),
    screen,
  };
}

/** Focuses the subject again, by way of the stops that reveal it if need be. */
export async function refocus() {
  const here = trail.stops.indexOf(sitter);
  const opener = trail.stops.findLastIndex((stop, i) => i <= here && curbcut.isRendered(stop));
  for (const stop of trail.stops.slice(Math.max(opener, 0), here + 1)) {
    stop.focus({ preventScroll: true });
    await controls.hurry();
    stage.skip(2000);
  }
  caretMask?.cancel();
}

/** Takes focus from the subject, and says what that changed. Java: `Indicators.Release`. */
export async function unfocus() {
  const before = stage.mutations;
  const visible = curbcut.isVisible(sitter);
  sitter.blur();
  await controls.hurry();
  stage.skip(2000);
  const scripted = stage.mutations !== before;
  if (scripted) await stage.rest();
  let revealed = visible && !curbcut.isVisible(sitter);
  // In a menu that focus holds open, the item is compared with itself while another has focus.
  const menu = revealed && stage.chain(sitter).findLast((e) => !curbcut.isVisible(e));
  if (menu) {
    const mask = caretMask;
    caretMask = null;
    await refocus();
    caretMask = mask;
    const others = stage.stops(menu).filter((stop) => stop !== sitter);
    const other = others.findLast(curbcut.isVisible);
    (other ?? sitter)[other ? "focus" : "blur"]({ preventScroll: true });
    await stage.rest();
    revealed = !other;
  }
  const now = looks(sitter);
  const changed = LOOKS.filter((_, i) => focusedLooks.some((look, e) => look[i] !== now[e]?.[i]));
  const moving = surroundings(sitter).some((e) => e.querySelector("video, canvas, [src$='.gif']"));
  return { changed, scripted, revealed, crowded: Boolean(menu) && !revealed, moving };
}

/** How many stops there are of each kind. */
export function kindCounts() {
  return [...kinds.values()];
}
