// Says where texts are, and brings them on screen.

import * as curbcut from "curbcut";
import { overlapOf, unionOf } from "../../shared/geometry.js";
import { pseudosOf } from "../../shared/styles.js";
import { Overrides, finishTransitions } from "../overrides.js";

/** The attribute by which paint.js hides a layer. */
export const HIDDEN = "data-curbcut-hidden";
/** Pixels at the top of the window that a pinned header commonly takes. */
const HEADER_ROOM = 100;

/** By key. @type {Map<string, StyledText>} */
export const knownTexts = new Map();

/** The layers that are hidden for now, since no scrolling clears a text of them. @type {Set<Element>} */
const hiddenLayers = new Set();
const hiding = new Overrides();

/** Gives a text the key by which Java names it. @param {StyledText} text */
export function register(text) {
  const key = `${curbcut.frame?.owner ?? ""}#${knownTexts.size}`;
  knownTexts.set(key, text);
  return key;
}

/** @param {StyledText} text */
const linesOf = (text) => text.rects().filter((rect) => rect.width > 0 && rect.height > 0);

/** The lines, less what is clipped or scrolled away. @param {Element} element @param {DOMRect[]} rects */
const unclipped = (element, rects) =>
  rects
    .map((rect) => curbcut.intersect(curbcut.box(rect), clipInside(element)))
    // A sliver of a line is not enough to measure.
    .filter((box, i) => box.width > 1 && box.height >= Math.min(rects[i].height / 2, 20));

/** The lines of a text that are in plain view. What has just been revealed lies on top. @param {string} key */
export function plainBoxes(key) {
  const text = knownTexts.get(key);
  if (text && curbcut.isScoped()) return unclipped(text.element, linesOf(text));
  return placeOf(key)?.boxes ?? [];
}

/** Where a text can be seen now; null if it is in another frame or covered. Java: `TextPlace`. @param {string} key */
function placeOf(key) {
  const text = knownTexts.get(key);
  if (!text || [...hiddenLayers].some((layer) => curbcut.contains(layer, text.element)))
    return null;
  const rects = linesOf(text);
  const boxes = unclipped(text.element, rects);
  const layers = layersOver(text.element, rects);
  if (layers.some((layer) => !hiddenLayers.has(layer))) return null;
  return { key, boxes, covered: layers.length > 0 };
}

/** The places of the first text, and of those others that are near the window. @param {string[]} keys */
export function locate(keys) {
  const isNear = (/** @type {string} */ key) => {
    const box = knownTexts.get(key)?.element.getBoundingClientRect();
    return box && box.bottom > -innerHeight / 2 && box.top < innerHeight * 1.5;
  };
  return curbcut.whileStill(() =>
    keys.filter((key, i) => i === 0 || isNear(key)).flatMap((key) => placeOf(key) ?? []),
  );
}

/** The lines of texts that have just been located. @param {string[]} keys */
export const relocate = (keys) =>
  curbcut.whileStill(() =>
    keys.flatMap((key) => {
      const text = knownTexts.get(key);
      return text ? { key, boxes: unclipped(text.element, linesOf(text)) } : [];
    }),
  );

const EVERYWHERE = { x: -1e7, y: -1e7, width: 2e7, height: 2e7 };

/**
 * The area outside which an element's content is cut off.
 * @type {(element: Element) => Box}
 */
const clipInside = curbcut.remembered((element) => {
  if (element === document.documentElement) return curbcut.frame?.box ?? EVERYWHERE;
  const { position, overflowX, overflowY, display } = getComputedStyle(element);
  const positioned = position === "absolute" || position === "fixed";
  const outer =
    positioned && element instanceof HTMLElement ? element.offsetParent : curbcut.parent(element);
  let clip = clipInside(outer ?? document.documentElement);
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
  return clip;
});

/** Kept from screen to screen, until the page itself changes something. @type {Element[] | undefined} */
let pinned;

function pinnedBoxes() {
  curbcut.mutationCount();
  if (pinned) return pinned;
  const stop = curbcut.onMutations((records) => {
    if (records.every(({ attributeName }) => attributeName?.startsWith("data-curbcut"))) return;
    pinned = undefined;
    stop();
  });
  return (pinned = curbcut
    .all(":not(svg *)")
    .filter(
      (e) =>
        Element.prototype.checkVisibility.call(e) &&
        /fixed|sticky/.test(getComputedStyle(e).position),
    ));
}

/** Each of the fixed and sticky boxes, with an area that holds all that it draws. */
const pinnedAreas = curbcut.remembered((/** @type {Element[]} */ layers) =>
  layers.map((layer) => {
    const boxes = curbcut
      .walk(layer)
      .filter(curbcut.isRendered)
      .map((e) => e.getBoundingClientRect());
    // A backdrop or a generated box has no rectangle to ask for.
    const unbounded = curbcut.is(layer, ":modal") || pseudosOf(layer).length > 0;
    const extra = unbounded
      ? new DOMRect(0, 0, innerWidth, innerHeight)
      : layer.getBoundingClientRect();
    return { layer, area: unionOf([extra, ...boxes.filter((box) => box.width > 0)]) };
  }),
);

/** The fixed and sticky layers, such as banners and backdrops, that lie over some text.
 * @param {Element} element
 * @param {DOMRect[]} rects
 */
function layersOver(element, rects) {
  const root = /** @type {Document} */ (element.getRootNode());
  const layers = [];
  for (const rect of new Set([rects[0], rects.at(-1)])) {
    if (!rect || rect.top > innerHeight || rect.bottom < 0) continue;
    if (getComputedStyle(element).pointerEvents === "none") break;
    // A hit test is costly, and most text is nowhere near such a layer.
    const near = pinnedAreas(pinnedBoxes()).some(({ layer, area }) => {
      const { x, y } = overlapOf(area, rect);
      return x >= 0 && y >= 0 && !curbcut.contains(layer, element);
    });
    if (!near) continue;
    for (const hit of root.elementsFromPoint(rect.x + rect.width / 2, rect.y + rect.height / 2)) {
      if (curbcut.contains(hit, element)) break;
      for (
        let e = /** @type {Element | null} */ (hit);
        e && !curbcut.contains(e, element);
        e = curbcut.parent(e)
      ) {
        if (/fixed|sticky/.test(getComputedStyle(e).position) && !curbcut.contains(element, e))
          layers.push(e);
      }
    }
  }
  return layers;
}

/** Scrolls a text to where nothing covers it; failing that, hides what does. @param {string} key */
export async function reveal(key) {
  showLayers();
  const text = knownTexts.get(key);
  if (!text) return;
  const { element, rects } = text;
  /** @param {() => void} scroll */
  const layersAfter = async (scroll) => {
    const from = JSON.stringify(element.getBoundingClientRect());
    scroll();
    // The page answers a scroll in its next frame, as by pinning a header.
    if (curbcut.frame || from !== JSON.stringify(element.getBoundingClientRect())) {
      await curbcut.nextFrame();
      finishTransitions();
    }
    return curbcut.whileStill(() => layersOver(element, rects()));
  };
  /** @param {ScrollLogicalPosition} block */
  const scrollTo = (block) => {
    element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    scrollToText(element, rects);
  };
  // Near the top, so that the screen holds as much as it can of the text that follows.
  let layers = await layersAfter(() => {
    scrollTo("start");
    const [line] = rects();
    if (line && line.top < HEADER_ROOM)
      scrollBy({ top: line.top - HEADER_ROOM, behavior: "instant" });
    scrollToText(element, rects);
  });
  if (layers.length > 0) layers = await layersAfter(() => scrollTo("center"));
  for (const layer of layers) {
    hiddenLayers.add(layer);
    hiding.attribute(layer, HIDDEN, "");
  }
}

/** Whether a layer lies over a frame, whose own document cannot tell. @param {string} owner */
export function isCovered(owner) {
  const frame = curbcut.resolve(owner);
  return (
    frame !== null &&
    curbcut.whileStill(() => layersOver(frame, [frame.getBoundingClientRect()])).length > 0
  );
}

export function showLayers() {
  hiding.undo();
  hiddenLayers.clear();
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
