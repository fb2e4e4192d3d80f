// Announces each shadow root that a script attaches, and hands the closed ones to guard.js.

import { intercept, on, tell } from "./channel.js";

const { attachShadow } = Element.prototype;
const DECLARED_CLOSED = /(<template\s[^>]*shadowrootmode\s*=\s*["']?)closed/gi;

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();
let closesRoots = false;

/** The element's open or closed shadow root. @param {Element} element */
export const rootOf = (element) => element.shadowRoot ?? closedRoots.get(element);

/**
 * An event shows no other world a node of a closed tree. So it names a node that is in no tree, and
 * that node is then put in the root for a moment.
 * @param {ShadowRoot} root
 */
function handOver(root) {
  const marker = new Comment();
  dispatchEvent(new FocusEvent("curbcut-root-marker", { relatedTarget: marker }));
  root.appendChild(marker);
  tell("root-marked", null);
  root.removeChild(marker);
}

Element.prototype.attachShadow = function (/** @type {ShadowRootInit} */ options) {
  const root = attachShadow.call(this, options);
  if (root.mode === "closed") {
    closesRoots = true;
    closedRoots.set(this, root);
    handOver(root);
  }
  tell("shadow-root", null);
  return root;
};

// No script is given a closed root that the parser makes, so it is made an open one.
for (const { prototype } of [Element, ShadowRoot]) {
  intercept(prototype, "setHTMLUnsafe", (values) => {
    closesRoots = true;
    if (typeof values[0] === "string") values[0] = values[0].replace(DECLARED_CLOSED, "$1open");
  });
}

on("closes-roots", () => closesRoots);
