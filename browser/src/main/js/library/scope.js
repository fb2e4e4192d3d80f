// The part of the page that is under inspection. At rest that is all of it. In a state that a
// visitor has revealed, or in a variant, it is what is new or different there.

import { whileStill } from "./still.js";
import { all, is, parent } from "./tree.js";

/** In document order; null for the whole page. @type {Set<Element> | null} */
let scope = null;

/** @param {Iterable<Element> | null} elements */
export function setScope(elements) {
  scope = elements && new Set(elements);
}

/** Whether only a part of the page is under inspection. */
export const isScoped = () => scope !== null;

/** @param {Element} element */
export const inScope = (element) => scope?.has(element) ?? true;

/** The elements that a rule is to judge. `all` gives those that it may need for context. @param {string} css */
export const subjects = (css = "*") =>
  scope ? [...scope].filter((element) => element.isConnected && is(element, css)) : all(css);

/** The outermost elements of the scope. */
export const scopeRoots = () => (scope ? outermost(subjects()) : [document.documentElement]);

/** Those of the elements that lie in no other of them. @param {Element[]} elements */
export function outermost(elements) {
  const members = new Set(elements);
  const isInner = (/** @type {Element} */ element) => {
    for (let e = parent(element); e; e = parent(e)) if (members.has(e)) return true;
    return false;
  };
  return whileStill(() => elements.filter((element) => !isInner(element)));
}
