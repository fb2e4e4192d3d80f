// Tells what has come into view that was not seen before.

import * as curbcut from "curbcut";
import { propose } from "./scope.js";

const FIELD = "input, select, textarea";

/** What has never been rendered. @type {Set<Element>} */
const unrendered = new Set();
/** What is rendered, but has always been transparent, clipped or off the page. @type {Set<Element>} */
const unseen = new Set();
/** What each known element said when it was last seen. @type {WeakMap<Element, string>} */
const said = new WeakMap();
/** What has been added or reworded since. @type {Set<Element>} */
const touched = new Set();
/** @type {WeakSet<Element>} */
const added = new WeakSet();
let stopWatching = /** @type {(() => void) | null} */ (null);

/** A field that has been marked as wrong says something new. @param {Element} element */
const saying = (element) =>
  curbcut.is(element, FIELD)
    ? `${element.getAttribute("class")}${element.getAttribute("aria-invalid")}`
    : curbcut.ownText(element);

/** @param {MutationRecord[]} records */
function noteTouched(records) {
  for (const { target, type, addedNodes } of records) {
    const element = target instanceof Element ? target : curbcut.parent(target);
    if (element && (type !== "attributes" || curbcut.is(element, FIELD))) touched.add(element);
    for (const node of addedNodes) {
      if (node instanceof Element) curbcut.walk(node).forEach((inner) => touched.add(inner));
    }
  }
}

/** The shapes in a drawing go with the drawing. @param {Element} element */
const isShape = (element) => element instanceof SVGElement && element.ownerSVGElement !== null;

/** Takes the page as it is now for known. */
export function noteShown() {
  stopWatching ??= curbcut.onMutations(noteTouched);
  curbcut.mutationCount();
  [unrendered, unseen, touched].forEach((set) => set.clear());
  curbcut.whileStill(() => {
    for (const element of curbcut.walk()) {
      said.set(element, saying(element));
      if (isShape(element)) continue;
      if (!curbcut.isRendered(element)) unrendered.add(element);
      else if (!curbcut.isVisible(element)) unseen.add(element);
    }
  });
}

/** Moves elements on that have come further into view, and gives them. */
function advance() {
  /** @type {Set<Element>} */
  const fresh = new Set();
  for (const element of touched) {
    const now = saying(element);
    if (!said.has(element)) added.add(element);
    if ((now !== "" || !said.has(element)) && said.get(element) !== now && !isShape(element))
      unrendered.add(element);
    said.set(element, now);
  }
  touched.clear();
  for (const element of unrendered) {
    if (element.isConnected && !curbcut.isRendered(element)) continue;
    unrendered.delete(element);
    if (!element.isConnected) continue;
    unseen.add(element);
    fresh.add(element);
  }
  let isSeen = false;
  for (const element of unseen) {
    if (!curbcut.isVisible(element)) continue;
    unseen.delete(element);
    fresh.add(element);
    isSeen = true;
  }
  return isSeen ? [...fresh] : [];
}

/** Proposes what has come into view since this was last called. Java: `StatePart`. */
export function takeShown() {
  if (!stopWatching) {
    // A frame that has just loaded.
    stopWatching = curbcut.onMutations(noteTouched);
    curbcut.walk().forEach((element) => touched.add(element));
  }
  curbcut.observeAddedRoots();
  return curbcut.whileStill(() => {
    const fresh = new Set(advance());
    const isNew = (/** @type {Element} */ e) =>
      fresh.has(e) || unseen.has(e) || (isShape(e) && curbcut.isRendered(e));
    const elements = curbcut
      .outermost([...fresh])
      .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
      .flatMap((root) => curbcut.walk(root).filter(isNew));
    return propose(
      elements,
      elements.filter((element) => added.has(element)),
    );
  });
}

/** Whether the element has yet to come into view. @param {Element} element */
export const isUnshown = (element) => unrendered.has(element) || unseen.has(element);
