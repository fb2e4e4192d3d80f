// Finds content that hides the focused element.

import * as curbcut from "curbcut";
import { isPinned } from "./stops.js";

const OPAQUE = 0.9;
const LONG_WALK = 8;
const MAX_LAYERS = 100;

/** How much of what is under the element it hides, from 0 to 1. @param {Element} element */
const density = (element) => {
  const { backgroundColor, backgroundImage, backdropFilter } = getComputedStyle(element);
  const stops = backgroundImage.match(/rgba?\([^)]*\)/g)?.map(curbcut.alphaOf) ?? [0];
  const picture = curbcut.is(element, "img, video, iframe");
  const blurred = parseFloat(/blur\(([\d.]+)/.exec(backdropFilter)?.[1] ?? "0") >= 8;
  const paint = picture ? 1 : Math.max(curbcut.alphaOf(backgroundColor), Math.min(...stops));
  return curbcut
    .chain(element)
    .reduce(
      (left, e) => left * Number(getComputedStyle(e).opacity),
      blurred && paint >= 0.7 ? 1 : paint,
    );
};

/** The layer that hides a point of the element. @param {Element} element @param {number[]} point */
const layerAt = (element, [x, y]) => {
  const stack = curbcut.stackAt(element, x, y);
  const depth = stack.findIndex((e) => curbcut.contains(element, e));
  for (const above of stack.slice(0, Math.max(depth, 0))) {
    if (curbcut.contains(above, element) || density(above) < OPAQUE) continue;
    const own = curbcut.chain(above).filter((e) => !curbcut.contains(e, element));
    const layer = own.findLast(isPinned);
    const floating = own.findLast((e) => getComputedStyle(e).position === "absolute");
    // What is drawn over a control at its own size is a skin for it, as on a styled checkbox.
    const area = (/** @type {Element} */ e) => curbcut.box(e).width * curbcut.box(e).height;
    const isPanel = floating && area(floating) > 2 * area(element) && curbcut.text(floating) !== "";
    if (layer || (isPanel && !curbcut.closest(floating, "label"))) return layer ?? floating;
  }
  return undefined;
};

/** The page's positioned elements; null while they are not known. @type {Element[] | null} */
let positioned = null;
let quietLooks = 0;
let mutationsSeen = -1;

/**
 * Whether no positioned content comes near the element. To ask what lies on top, the browser goes
 * through the whole page, so on a long walk through a page that stays as it is, boxes are compared.
 * @param {Element} element
 */
function isClearOfLayers(element) {
  if (mutationsSeen !== curbcut.mutationCount()) [positioned, quietLooks] = [null, 0];
  mutationsSeen = curbcut.mutationCount();
  if (++quietLooks === LONG_WALK) {
    positioned = curbcut
      .walk()
      .filter((e) => /fixed|sticky|absolute/.test(getComputedStyle(e).position));
  }
  if (!positioned || positioned.length > MAX_LAYERS) return false;
  const own = element.getBoundingClientRect();
  const content = new Range();
  return positioned.every((layer) => {
    if (!curbcut.isRendered(layer) || curbcut.contains(layer, element)) return true;
    content.selectNodeContents(layer);
    return [layer, content]
      .map((part) => curbcut.intersect(own, part.getBoundingClientRect()))
      .every(({ width, height }) => width <= 0 || height <= 0);
  });
}

/** The layer that hides all of the element that is on screen. @param {Element} element */
const layerOver = (element) => {
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const points = [...element.getClientRects()]
    .map((rect) => curbcut.intersect(rect, screen))
    .filter(({ width, height }) => width > 2 && height > 2)
    .flatMap(({ x, y, width, height }) =>
      [y + height / 2, y + 1, y + height - 1].flatMap((down) =>
        [x + width / 2, x + 1, x + width - 1].map((across) => [across, down]),
      ),
    );
  if (points.length === 0) return null;
  // Listing all that lies at a point costs far more than asking what is on top.
  const tree = /** @type {Document} */ (element.getRootNode());
  if (curbcut.contains(element, tree.elementFromPoint(points[0][0], points[0][1]))) return null;
  const layer = layerAt(element, points[0]);
  return layer && points.every((point) => layerAt(element, point)) ? layer : null;
};

/**
 * The opaque panel over the element, if a backdrop only dims the rest of a page that still scrolls.
 * Whether the panel or the backdrop lies over a stop then depends on how far the page is scrolled.
 * @param {Element} element
 */
function panelOnBackdrop(element) {
  const root = document.scrollingElement ?? document.documentElement;
  if (root.scrollHeight <= innerHeight) return null;
  const { x, y, width, height } = curbcut.intersect(
    element.getBoundingClientRect(),
    new DOMRect(0, 0, innerWidth, innerHeight),
  );
  const stack = curbcut.stackAt(element, x + width / 2, y + height / 2);
  const depth = stack.findIndex((e) => curbcut.contains(element, e));
  const above = stack.slice(0, Math.max(depth, 0)).filter((e) => !curbcut.contains(e, element));
  const fillsWindow = (/** @type {Element} */ e) => {
    const box = e.getBoundingClientRect();
    return box.width >= 0.9 * innerWidth && box.height >= 0.9 * innerHeight;
  };
  const panel = above.findLast((e) => density(e) >= OPAQUE);
  const dimmed = above.some((e) => fillsWindow(e) && density(e) > 0 && density(e) < OPAQUE);
  return panel && dimmed && !fillsWindow(panel) ? curbcut.nameOf(panel) : null;
}

/** Java: `FocusSightings.Cover`. @param {Element} element */
export async function coverOf(element) {
  if (isClearOfLayers(element) || !layerOver(element) || !curbcut.isVisible(element)) return null;
  // A script may yet scroll the element clear, or move the cover away.
  await curbcut.nextFrame();
  await curbcut.settle();
  const layer = layerOver(element);
  return (
    layer && {
      element: curbcut.identify(element),
      layer: curbcut.nameOf(layer),
      position: getComputedStyle(layer).position,
      panel: panelOnBackdrop(element),
      backward: false,
      scrolled: Math.round(scrollY),
    }
  );
}
