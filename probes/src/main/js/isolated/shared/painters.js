// Finds the boxes that paint something, by where they are.

import * as curbcut from "curbcut";
import { parseColour } from "./colours.js";
import { overlapOf, scopeArea } from "./geometry.js";
import { pseudosOf } from "./styles.js";

const REPLACED = "img, svg, canvas, video, iframe, object, embed";
/** The height of the strips by which painted boxes are looked up. */
const STRIP = 128;
/** A box or overlap this thin is a rule or an underline, not a background. */
export const HAIRLINE = 3;

/** @typedef {{element: Element, box: Box, pseudo: boolean}} Painter */

/** By the element that they lie in. @type {Map<Element, {strips: Map<number, Painter[]>, fixed: Element[]}>} */
const painters = new Map();
/** @type {{animated: Set<unknown>, area: Layout.Edges | null, mutations: number} | undefined} */
let moment;

export const thisMoment = () =>
  (moment ??= {
    animated: new Set(
      document
        .getAnimations()
        .filter(({ playState }) => playState !== "finished")
        .map((a) => /** @type {KeyframeEffect} */ (a.effect)?.target),
    ),
    area: scopeArea(),
    mutations: curbcut.mutationCount(),
  });

/** @param {Element} element */
function isFarFromScope(element) {
  const { area } = thisMoment();
  if (!area) return false;
  const box = element.getBoundingClientRect();
  const { x, y } = overlapOf(area, box);
  return Math.min(x, y) < 0 && box.width * box.height < (innerWidth * innerHeight) / 2;
}

/** @param {Element} ground */
export function paintedBoxes(ground) {
  let painted = painters.get(ground);
  if (painted) return painted;
  painters.set(ground, (painted = { strips: new Map(), fixed: [] }));
  for (const element of curbcut.walk(ground)) {
    if (element instanceof SVGElement && element.ownerSVGElement) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    if (isFarFromScope(element)) continue;
    for (const style of [getComputedStyle(element), ...pseudosOf(element).filter(isPositioned)]) {
      const pseudo = style.content !== "normal";
      if (!hasPaint(style) && (pseudo || !curbcut.is(element, REPLACED))) continue;
      const box = pseudo ? pseudoBox(element, style) : element.getBoundingClientRect();
      if (Math.min(box.width, box.height) <= HAIRLINE) continue;
      if (box.width * box.height > (innerWidth * innerHeight) / 2) {
        if (style.position === "fixed" || pinnedLayer(element)) painted.fixed.push(element);
      }
      for (const strip of stripsOf(box)) {
        if (!painted.strips.has(strip)) painted.strips.set(strip, []);
        painted.strips.get(strip)?.push({ element, box, pseudo });
      }
    }
  }
  return painted;
}

/** @param {Box} box */
export function stripsOf({ y, height }) {
  const first = Math.floor(y / STRIP);
  const length = Math.min(Math.floor((y + height) / STRIP) - first + 1, 10_000);
  return Array.from({ length }, (_, i) => first + i);
}

/** @param {CSSStyleDeclaration} style */
function isPositioned(style) {
  return style.position === "absolute" || style.position === "fixed";
}

/** Whether its background pictures are all underlines or rules. @param {CSSStyleDeclaration} style */
export const drawsOnlyLines = ({ backgroundRepeat, backgroundSize }) =>
  /^no-repeat(, no-repeat)*$/.test(backgroundRepeat) &&
  backgroundSize.split(/, (?![^(]*\))/).every((size) => thinnestOf(size) < HAIRLINE);

/** The lesser of a size's two lengths, of those that are plain pixels. @param {string} size */
const thinnestOf = (size) =>
  Math.min(...(size.match(/^[\d.]+(?=px)|(?<= )[\d.]+(?=px$)/g) ?? []).map(Number));

/** @param {CSSStyleDeclaration} style */
export function hasPaint(style) {
  return (
    parseColour(style.backgroundColor)[3] > 0 ||
    (style.backgroundImage !== "none" && !drawsOnlyLines(style)) ||
    style.backdropFilter !== "none" ||
    style.content.includes("url(") ||
    /\d\d(\.\d+)?px/.test(style.borderWidth)
  );
}

/** A box that holds a positioned pseudo-element, which has no rectangle to ask for.
 * @param {Element} host @param {CSSStyleDeclaration} style
 */
function pseudoBox(host, style) {
  const holds = getComputedStyle(host).position !== "static";
  const block = holds ? host : /** @type {HTMLElement} */ (host).offsetParent;
  const origin =
    style.position === "fixed" || !block ? new DOMRect() : block.getBoundingClientRect();
  const [left, top, width, height] = [style.left, style.top, style.width, style.height].map(
    (length) => parseFloat(length) || 0,
  );
  const { e, f, b } = new DOMMatrix(style.transform);
  const slack = b === 0 ? 0 : Math.max(width, height) / 2;
  return {
    x: origin.x + left + e + (parseFloat(style.marginLeft) || 0) - slack,
    y: origin.y + top + f + (parseFloat(style.marginTop) || 0) - slack,
    width: width + 2 * slack,
    height: height + 2 * slack,
  };
}

/** The nearest ancestor that stays put as the page scrolls. @param {Element | null} element */
export function pinnedLayer(element) {
  while (element && !/fixed|sticky/.test(getComputedStyle(element).position)) {
    element = curbcut.parent(element);
  }
  return element;
}

export function forgetPainters() {
  painters.clear();
  moment = undefined;
}

/** Whether the page's markup has changed since they were found. */
export const isOutOfDate = () =>
  moment !== undefined && moment.mutations !== curbcut.mutationCount();
