// What elements say and do.

import { frame } from "./frame.js";
import { remembered, whileStill } from "./still.js";
import { all, allByMarkup, children, closest, is, parent } from "./tree.js";
import { isRendered, isVisible } from "./visibility.js";

/** @type {Exposed} */
const UNEXPOSED = {
  role: "none",
  name: "",
  name_source: "",
  description: "",
  value: "",
  ignored: true,
  states: {},
};

/** CSS for what the browser itself lets a keyboard operate. */
export const NATIVE =
  "a[href], area[href], button, input:not([type=hidden]), select, textarea, summary," +
  " audio[controls], video[controls], [contenteditable]:not([contenteditable=false])";

const FOCUSABLE = `${NATIVE}, [tabindex]`;

/** CSS for elements with one of these explicit roles, which spaces separate. @param {string} names */
export const withRole = (names) =>
  names
    .split(" ")
    .map((role) => `[role~=${role} i]`)
    .join();

/** @param {Node} node @param {(element: Element) => boolean} shows @returns {string} */
function textOf(node, shows) {
  if (node instanceof Text) {
    const holder = parent(node);
    return !/\S/.test(node.data) || (holder && shows(holder)) ? node.data : "";
  }
  if (!(node instanceof Element)) return "";
  if (is(node, "script, style, noscript, template, title, desc")) return "";
  const display = getComputedStyle(node).display;
  if (display === "none") return "";
  const inner = children(node)
    .map((child) => textOf(child, shows))
    .join("");
  return /^(inline|contents)$/.test(display) && node.localName !== "br" ? inner : ` ${inner} `;
}

/** With white space collapsed and trimmed. @param {string} text */
export const squeeze = (text) => text.replace(/\s+/g, " ").trim();

/** CSS for the ARIA roles of things that a user operates. */
export const WIDGET = withRole(
  "button link checkbox switch radio tab menuitem menuitemcheckbox menuitemradio option" +
    " treeitem slider spinbutton combobox",
);

/** @type {WeakMap<Node, Exposed>} */
const exposed = new WeakMap();

/** Takes in what Chromium has said of this frame's elements. @param {[Node, Exposed | undefined][]} nodes */
export function expose(nodes) {
  nodes.forEach(([node, exposure]) => exposed.set(node, exposure ?? UNEXPOSED));
}

/**
 * Role, name and state, as of the last `Tab.shareAccessibility` whose scope held the element. One
 * outside the tree has the role `none`, and so may one outside the scope.
 * @param {Element} element
 */
export const ax = (element) => exposed.get(element) ?? UNEXPOSED;

/** The rendered text in the flat tree, that for screen readers included. */
export const text = remembered((/** @type {Node} */ node) =>
  whileStill(() => squeeze(textOf(node, isRendered))),
);

/** The part of `text` that can be seen. */
export const visibleText = remembered((/** @type {Node} */ node) =>
  whileStill(() => squeeze(textOf(node, isVisible))),
);

/** The text of the element's own text nodes, rendered or not. @param {Element} element */
export const ownText = (element) =>
  squeeze(
    children(element)
      .map((child) => (child instanceof Text ? child.data : " "))
      .join(""),
  );

/** Rendered, and not disabled or inert. @param {Element} element */
export function isLive(element) {
  const shown = element instanceof HTMLAreaElement ? element.closest("map") : element;
  if (!shown || !isRendered(shown) || frame?.concealed) return false;
  return !closest(element, "[inert], [aria-disabled=true i], :disabled:not(fieldset)");
}

/** Whether the markup puts the element in the Tab order. @param {Element} element */
export function isTabbable(element) {
  const index = parseInt(element.getAttribute("tabindex") ?? "");
  return Number.isNaN(index) ? is(element, NATIVE) : index >= 0;
}

/** What Tab can reach now, by the markup, in document order. @param {Element} [root] */
export const stops = (root) =>
  /** @type {HTMLElement[]} */ (
    whileStill(() =>
      (root ? all(FOCUSABLE, root) : allByMarkup(FOCUSABLE)).filter(
        (element) => isLive(element) && isTabbable(element),
      ),
    )
  );

/** Where a link leads, unless only a script gives it a meaning. @param {Element} element */
export function destination(element) {
  const href = is(element, "a, area") ? element.getAttribute("href") : null;
  if (href === null || /^\s*(#?$|javascript:)/i.test(href)) return null;
  const url = URL.parse(href, document.baseURI);
  return url && url.href.replace(location.origin, "");
}

/** CSS for the ARIA roles of widgets that have one Tab stop, and arrow keys inside. */
export const COMPOSITE = withRole(
  "tablist menu menubar listbox radiogroup tree treegrid grid toolbar",
);
