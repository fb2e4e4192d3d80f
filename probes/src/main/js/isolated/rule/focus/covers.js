// Finds content that hides the focused element (2.4.11).

import * as curbcut from "curbcut";
import { stage } from "./stage.js";
import { trail } from "./walk.js";
import { controls } from "../keyboard/controls.js";

const OPAQUE = 0.9;
const MAX_HIDDEN_BY_ONE = 5;

/** How many stops each layer has hidden. @type {Map<Element, number>} */
const hiddenBy = new Map();
/** @type {Set<Element>} */
const obscured = new Set();

/** @param {Element} element */
const isPinned = (element) => /fixed|sticky/.test(getComputedStyle(element).position);

/** How much of what is under the element it hides, from 0 to 1. @param {Element} element */
const density = (element) => {
  const { backgroundColor, backgroundImage, backdropFilter } = getComputedStyle(element);
  const stops = backgroundImage.match(/rgba?\([^)]*\)/g)?.map(stage.alpha) ?? [0];
  const picture = curbcut.is(element, "img, video, iframe");
  const blurred = parseFloat(/blur\(([\d.]+)/.exec(backdropFilter)?.[1] ?? "0") >= 8;
  const paint = picture ? 1 : Math.max(stage.alpha(backgroundColor), Math.min(...stops));
  return stage
    .chain(element)
    .reduce(
      (left, e) => left * Number(getComputedStyle(e).opacity),
      blurred && paint >= 0.7 ? 1 : paint,
    );
};

/** The layer that hides a point of the element. @param {Element} element @param {number[]} point */
const layerAt = (element, [x, y]) => {
  const stack = stage.stack(element, x, y);
  const depth = stack.findIndex((e) => curbcut.contains(element, e));
  for (const above of stack.slice(0, Math.max(depth, 0))) {
    if (curbcut.contains(above, element) || density(above) < OPAQUE) continue;
    const own = stage.chain(above).filter((e) => !curbcut.contains(e, element));
    const layer = own.findLast(isPinned);
    const floating = own.findLast((e) => getComputedStyle(e).position === "absolute");
    // What is drawn over a control at its own size is a skin for it, as on a styled checkbox.
    const area = (/** @type {Element} */ e) => curbcut.box(e).width * curbcut.box(e).height;
    const isPanel = floating && area(floating) > 2 * area(element) && curbcut.text(floating) !== "";
    if (layer || (isPanel && !curbcut.closest(floating, "label"))) return layer ?? floating;
  }
  return undefined;
};

/** The layer that hides all of the element that is on screen. @param {Element} element */
const coverOf = (element) => {
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const points = [...element.getClientRects()]
    .map((rect) => curbcut.intersect(rect, screen))
    .filter(({ width, height }) => width > 2 && height > 2)
    .flatMap(({ x, y, width, height }) =>
      [y + height / 2, y + 1, y + height - 1].flatMap((down) =>
        [x + width / 2, x + 1, x + width - 1].map((across) => [across, down]),
      ),
    );
  const layer = points.length > 0 && layerAt(element, points[0]);
  return layer && points.every((point) => layerAt(element, point)) ? layer : null;
};

/** @type {Covers} */
export const covers = {
  async check(element, key) {
    if (!coverOf(element) || !curbcut.isVisible(element)) return false;
    // A script may yet scroll the element clear, or move the cover away.
    await controls.nextFrame();
    await stage.rest();
    const layer = coverOf(element);
    if (!layer) return false;
    const count = (hiddenBy.get(layer) ?? 0) + 1;
    hiddenBy.set(layer, count);
    if (count > MAX_HIDDEN_BY_ONE || obscured.has(element)) return true;
    obscured.add(element);
    const { position } = getComputedStyle(layer);
    const facts = { key, cover: curbcut.selector(layer), position, scrolled: Math.round(scrollY) };
    const message =
      `When ${key} brings focus to this element, all of it lies under ${facts.cover},` +
      ` which is opaque and has position: ${position}.`;
    const doubt = `${message} Check whether Escape or scrolling uncovers it while it keeps focus.`;
    trail.items.push(
      position === "absolute"
        ? curbcut.candidate(element, "2.4.11", "focus-obscured", doubt, facts)
        : curbcut.violation(element, "2.4.11", "focus-obscured", message, facts),
    );
    return true;
  },
};

/**
 * Visits the stops from last to first, if anything stays in place as the page scrolls. The browser
 * scrolls to an element that a script focuses just as it does for Shift+Tab.
 */
export async function walkBack() {
  const pinned = curbcut.walk().filter((e) => isPinned(e) && curbcut.isRendered(e));
  for (const stop of pinned.length > 0 ? trail.stops.toReversed() : []) {
    const from = scrollY;
    stop.focus();
    await controls.hurry();
    // Headers that slide in as the page is scrolled up are moved by a script.
    if (scrollY !== from && stage.mutations > 0) await controls.nextFrame();
    stage.skip(2000);
    if (curbcut.activeElement() === stop) await covers.check(stop, "Shift+Tab");
  }
  const message = "Some of this element stays in view when it has focus.";
  return trail.stops
    .filter((stop) => stop.isConnected && hiddenBy.size === 0)
    .slice(0, 25)
    .map((stop) => curbcut.pass(stop, "2.4.11", "focus-obscured", message));
}
