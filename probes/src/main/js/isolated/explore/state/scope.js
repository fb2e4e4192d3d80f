// Makes what has been revealed, or what differs, the scope of the rules.

import * as curbcut from "curbcut";
import { contentIn, templateOf, wordsOf } from "./content.js";

/** @type {Element[]} */
let latest = [];

/**
 * Takes elements as this frame's share of the next scope. Java: `StatePart`.
 * @param {Element[]} elements in document order
 * @param {Element[]} added those whose listeners are not known
 */
export function propose(elements, added = []) {
  latest = elements;
  if (elements.length === 0) return null;
  return {
    roots: curbcut.nameAll(curbcut.outermost(elements)),
    added: curbcut.nameAll(curbcut.outermost(added)),
    content: contentIn(elements),
    template: templateOf(elements),
    words: wordsOf(elements),
  };
}

/** What was last proposed. */
export const proposed = () => latest;

/** @param {boolean} whole whether to inspect all of the page instead of what was proposed */
export function enterScope(whole) {
  curbcut.setScope(whole ? null : latest);
}

/** The names of what listens in the scope or above it. @param {Listener[]} found in what was added */
export function listeningInScope(found) {
  curbcut.learnListeners(found);
  return curbcut.whileStill(() => {
    const holders = new Set(curbcut.scopeRoots().flatMap(curbcut.chain));
    return curbcut.nameAll(
      curbcut.listening(/./).filter((e) => holders.has(e) || curbcut.inScope(e)),
    );
  });
}

/** Those of the names whose elements are in this frame's scope. @param {string[]} names */
export const inScope = (names) =>
  names.filter((name) => {
    const element = curbcut.named(name);
    return element && curbcut.inScope(element);
  });
