// Tells what has come into view, and what it lies over.

import * as curbcut from "curbcut";
import { stage } from "../focus/stage.js";

const CONTENT = "img, svg, video, canvas, input, select, textarea, button";
/** Content further than this from its trigger is taken for a change of its own. */
const MAX_DISTANCE = 400;

/** @type {Set<Element>} */
let shown = new Set();
/** @type {Element[]} */
let hidden = [];
let markedAt = -1;

/** @param {Element} element */
const hasWords = (element) => /[\p{L}\p{N}]/u.test(curbcut.ownText(element));
/** @param {Element} element */
const isContent = (element) => curbcut.is(element, CONTENT) || hasWords(element);

/** @param {Box} a @param {Box} b */
const distance = (a, b) =>
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);

/** @param {Element} element @param {string} pseudo */
const pseudoText = (element, pseudo) => {
  const { content, display, visibility, opacity, transform } = getComputedStyle(element, pseudo);
  const drawn = display !== "none" && visibility === "visible" && opacity !== "0";
  const text = /^"(.*\p{L}{2}.*)"/su.exec(content)?.[1] ?? "";
  return drawn && !transform.startsWith("matrix(0, 0") ? text : "";
};

/** No API gives the box of a pseudo-element. @param {Element} element @param {string} pseudo */
const pseudoRect = (element, pseudo) => {
  const style = getComputedStyle(element, pseudo);
  if (style.position !== "absolute") return element.getBoundingClientRect();
  const block = stage.chain(element).find((e) => getComputedStyle(e).position !== "static");
  const origin = block?.getClientRects()[0] ?? { x: -scrollX, y: -scrollY };
  const sum = (/** @type {string} */ names) =>
    names.split(" ").reduce((total, n) => total + (parseFloat(style.getPropertyValue(n)) || 0), 0);
  const padded = style.boxSizing === "content-box";
  const { e: across, f: down } = new DOMMatrix(style.transform);
  return new DOMRect(
    origin.x + (block?.clientLeft ?? 0) + sum("left margin-left") + across,
    origin.y + (block?.clientTop ?? 0) + sum("top margin-top") + down,
    sum(padded ? "width padding-left padding-right" : "width"),
    sum(padded ? "height padding-top padding-bottom" : "height"),
  );
};

/** @param {Element} trigger @returns {Popup[]} */
const pseudoPopups = (trigger) =>
  curbcut
    .walk(trigger)
    .slice(0, 10)
    .flatMap((element) =>
      ["::before", "::after"]
        .filter((pseudo) => pseudoText(element, pseudo) !== "")
        .map((pseudo) => ({
          element,
          text: pseudoText(element, pseudo),
          floats: getComputedStyle(element, pseudo).position === "absolute",
          isShown: () => pseudoText(element, pseudo) !== "",
          rect: () => pseudoRect(element, pseudo),
        })),
    );

/** @type {Set<string>} */
let generated = new Set();

/** @param {Element} leaf @param {Element} trigger @returns {Popup} */
const popupAround = (leaf, trigger) => {
  const own = stage.chain(leaf).filter((e) => !curbcut.contains(e, trigger));
  const layer = own.find((e) => /absolute|fixed/.test(getComputedStyle(e).position));
  const element = layer ?? own.findLast((e) => !curbcut.walk(e).some((x) => shown.has(x))) ?? leaf;
  return {
    element,
    text: curbcut.visibleText(element),
    floats: Boolean(layer),
    isShown: () =>
      [leaf, ...curbcut.walk(element).filter((e) => !shown.has(e) && isContent(e))].some(
        curbcut.isVisible,
      ),
    rect: () => element.getBoundingClientRect(),
  };
};

/** Where an element's own content is drawn. @param {Element} element */
const inkOf = (element) => {
  if (curbcut.is(element, CONTENT)) return [element.getBoundingClientRect()];
  const range = new Range();
  return [...element.childNodes].flatMap((node) => {
    if (!(node instanceof Text) || !/\S/.test(node.data)) return [];
    range.selectNodeContents(node);
    return [...range.getClientRects()];
  });
};

/** @type {Reveals} */
export const reveals = {
  mark(trigger) {
    if (markedAt < 0) {
      const content = curbcut.walk().filter(isContent);
      shown = new Set(content.filter(curbcut.isVisible));
      hidden = content.filter((element) => !shown.has(element));
    } else if (markedAt !== stage.mutations) {
      const grown = [...stage.grown].flatMap((e) => curbcut.walk(e)).filter(isContent);
      const doubtful = [...new Set([...hidden, ...grown])];
      doubtful.filter(curbcut.isVisible).forEach((element) => shown.add(element));
      hidden = doubtful.filter((element) => !shown.has(element));
    }
    markedAt = stage.mutations;
    stage.grown.clear();
    generated = new Set(pseudoPopups(trigger).map(({ text }) => text));
  },
  find(trigger) {
    const grown = [...stage.grown].flatMap((e) => curbcut.walk(e)).filter(isContent);
    const box = trigger.getBoundingClientRect();
    // An icon that fades in is a change of the control's looks, and no further content.
    const isLarge = (/** @type {Element} */ e) => Math.min(e.clientWidth, e.clientHeight) > 48;
    const leaves = [...new Set([...hidden, ...grown])]
      .filter((e) => !shown.has(e) && e !== trigger && curbcut.isVisible(e))
      .filter((e) => hasWords(e) || isLarge(e))
      .slice(0, 20);
    const popups = [
      ...leaves.map((leaf) => popupAround(leaf, trigger)),
      ...pseudoPopups(trigger).filter(({ text }) => !generated.has(text)),
    ].filter((popup) => distance(popup.rect(), box) <= MAX_DISTANCE);
    return popups.find(({ floats }) => floats) ?? popups[0] ?? null;
  },
  covered(popup, trigger) {
    const rect = popup.rect();
    const under = (/** @type {Box} */ ink) => {
      const { width, height } = curbcut.intersect(ink, rect);
      return width > 5 && height > 5;
    };
    const lies = (/** @type {Element} */ e) =>
      under(e.getBoundingClientRect()) && inkOf(e).some(under) && curbcut.isVisible(e);
    const all = popup.floats ? [...shown].filter(lies) : [];
    return all.find((e) => !curbcut.contains(trigger, e)) ?? all[0] ?? null;
  },
};
