// The one observer of the document and its shadow roots.

import { roots } from "./tree.js";

/** @type {Set<(records: MutationRecord[]) => void>} */
const listeners = new Set();
const observer = new MutationObserver(deliver);
let count = 0;
let hasGrown = true;

/** The document and its shadow roots, as of `observeRoots`. @type {(Document | ShadowRoot)[]} */
export let observedRoots = [];

// No observer hears that an element has been given a shadow root.
addEventListener("curbcut-shadow-root", () => {
  count++;
  hasGrown = true;
});

/** @param {MutationRecord[]} records */
function deliver(records) {
  count += records.length;
  hasGrown ||= records.some(({ addedNodes }) => addedNodes.length > 0);
  if (records.length > 0) listeners.forEach((listener) => listener(records));
}

/** Starts observing, or takes in the shadow roots that have appeared since. */
export function observeRoots() {
  const known = new Set(observedRoots);
  observedRoots = roots();
  hasGrown = false;
  for (const root of observedRoots.filter((each) => !known.has(each))) {
    const old = { attributeOldValue: true, characterDataOldValue: true };
    observer.observe(root, { subtree: true, childList: true, ...old });
  }
}

/** As `observeRoots`, but searches the page only if nodes have been added to it. */
export function observeAddedRoots() {
  mutationCount();
  if (hasGrown) observeRoots();
}

/** How many mutations there have been. Listeners have heard of them all when this returns. */
export function mutationCount() {
  if (observedRoots.length === 0) observeRoots();
  deliver(observer.takeRecords());
  return count;
}

/** Hears of mutations from now on, until the result is called. @param {(records: MutationRecord[]) => void} listener */
export function onMutations(listener) {
  mutationCount();
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
