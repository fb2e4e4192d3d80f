// Tells what has come into view that was not seen before.

import * as curbcut from "curbcut";
import { isShape } from "./content.js";
import { propose } from "./scope.js";

const FIELD = "input, select, textarea";

/** The outermost of what has never been rendered. @type {Set<Element>} */
const unrendered = new Set();
/** What is rendered, but has always been transparent, clipped or off the page. @type {Set<Element>} */
const unseen = new Set();
/** What each element said when it was last rendered. @type {WeakMap<Element, string>} */
let said = new WeakMap();
/** What may have been reworded since. @type {Set<Element>} */
const touched = new Set();
/** What scripts have put into the page. @type {WeakSet<Element>} */
const added = new WeakSet();
let isWatching = false;

/** A field that has been marked as wrong says something new. @param {Element} element */
const saying = (element) =>
  curbcut.is(element, FIELD)
    ? `${element.getAttribute("class")}${element.getAttribute("aria-invalid")}`
    : curbcut.ownText(element);

/** @param {MutationRecord[]} records */
function noteMutations(records) {
  for (const { target, type, addedNodes } of records) {
    const element = target instanceof Element ? target : curbcut.parent(target);
    if (element && (type !== "attributes" || curbcut.is(element, FIELD))) touched.add(element);
    for (const node of addedNodes) {
      if (!(node instanceof Element) || said.has(node) || isShape(node)) continue;
      curbcut.walk(node).forEach((inner) => added.add(inner));
      unrendered.add(node);
    }
  }
}

/**
 * Sorts what is new under an element, and gathers what of it is rendered.
 * @param {Element} element @param {Set<Element>} rendered
 */
function survey(element, rendered) {
  if (!curbcut.isRendered(element)) return void unrendered.add(element);
  if (!said.has(element)) {
    said.set(element, saying(element));
    rendered.add(element);
    if (!isShape(element)) unseen.add(element);
  }
  for (const child of curbcut.children(element)) {
    if (child instanceof Element) survey(child, rendered);
  }
}

/** Takes what can now be seen out of `unseen`, and gives it. */
function takeSeen() {
  const seen = [...unseen].filter(curbcut.isVisible);
  seen.forEach((element) => unseen.delete(element));
  return seen;
}

function watch() {
  if (!isWatching) curbcut.onMutations(noteMutations);
  isWatching = true;
}

/** Takes the page as it is now for known. */
export function noteShown() {
  watch();
  curbcut.mutationCount();
  [unrendered, unseen, touched].forEach((set) => set.clear());
  said = new WeakMap();
  curbcut.whileStill(() => {
    survey(document.documentElement, new Set());
    takeSeen();
  });
}

/** Those of the touched elements that say something new. */
function takeReworded() {
  const reworded = [...touched].filter((element) => {
    const [was, now] = [said.get(element), saying(element)];
    if (was === undefined || was === now || isShape(element)) return false;
    said.set(element, now);
    return now !== "";
  });
  touched.clear();
  return reworded;
}

/** Proposes what has come into view since this was last called. Java: `StatePart`. */
export function takeShown() {
  if (!isWatching) {
    // A frame that has just loaded.
    watch();
    curbcut.walk().forEach((element) => added.add(element));
    unrendered.add(document.documentElement);
  }
  curbcut.observeAddedRoots();
  return curbcut.whileStill(() => {
    const reworded = new Set(takeReworded());
    reworded.forEach((element) => unseen.add(element));
    /** @type {Set<Element>} */
    const rendered = new Set();
    for (const element of [...unrendered]) {
      unrendered.delete(element);
      if (element.isConnected) survey(element, rendered);
    }
    const seen = takeSeen();
    const fresh = new Set(seen.length > 0 ? [...seen, ...rendered] : []);
    // Text for screen readers, and the shapes of drawings, go with what holds them.
    const isNew = (/** @type {Element} */ e) =>
      fresh.has(e) || unseen.has(e) || (isShape(e) && curbcut.isRendered(e));
    const elements = curbcut
      .outermost([...fresh])
      .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
      .flatMap((root) => curbcut.walk(root).filter(isNew));
    return propose(
      elements,
      elements.filter((element) => added.has(element)),
      seen.some((element) => reworded.has(element)),
    );
  });
}

/** Whether the element has yet to come into view. @param {Element} element */
export const isUnshown = (element) => !said.has(element) || unseen.has(element);
