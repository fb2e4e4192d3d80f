// Keeps the matches of the few selectors that are looked up after every action.

import * as curbcut from "curbcut";

/** @type {Map<string, Set<Element>>} */
const matches = new Map();

/** Drops what the changes may have made wrong. @param {MutationRecord[]} records */
export function forgetMatches(records) {
  const moved = records
    .flatMap(({ addedNodes, removedNodes }) => [...addedNodes, ...removedNodes])
    .filter((node) => node instanceof Element);
  const marked = [...new Set(records.map(({ target }) => target))].filter(
    (node) => node instanceof Element,
  );
  for (const [css, known] of matches) {
    const holds = (/** @type {Element} */ element) => curbcut.all(css, element).length > 0;
    if (moved.some(holds) || marked.some((e) => curbcut.is(e, css) !== known.has(e)))
      matches.delete(css);
  }
}

/** As `curbcut.all`, for a selector that depends only on an element's own markup. @param {string} css */
export function query(css) {
  curbcut.mutationCount();
  const known =
    matches.get(css) ??
    new Set(curbcut.observedRoots.flatMap((root) => [...root.querySelectorAll(css)]));
  matches.set(css, known);
  return /** @type {HTMLElement[]} */ ([...known]);
}
