// The flat tree: the document as it is rendered, with shadow roots and slots resolved.

import { SCRIPTED } from "./frame.js";
import { remembered } from "./still.js";

/**
 * A property of an element. A form's controls shadow its properties by name, even in an isolated
 * world: with <input name="id"> inside, form.id is that input.
 * @type {<K extends keyof Element>(element: Element, key: K) => Element[K]}
 */
export const read = (element, key) =>
  element instanceof HTMLFormElement ? Reflect.get(Element.prototype, key, element) : element[key];

/** @param {Node} node @returns {Node | null} */
export const parentNode = (node) =>
  node instanceof HTMLFormElement || node === document
    ? Reflect.get(Node.prototype, "parentNode", node)
    : node.parentNode;

/** Roots that `Element.shadowRoot` hides, by host. @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** Whether the document is known to have no shadow root and no slot. */
let flat = false;
/** The attributes that a selector for `allByMarkup` may name. */
const MARKS = ["href", "type", "tabindex", "controls", "contenteditable", "popover"];
/** What `allByMarkup` has found, by selector. @type {Map<string, Element[]>} */
const matched = new Map();
const growth = new MutationObserver(noteGrowth);
let showsClosedRoots = false;

const adoptAttached = () => globalThis.attachedRoots?.splice(0).forEach(adoptRoot);
adoptAttached();
// page/roots.js announces each root that a script attaches.
addEventListener("curbcut-shadow-root", () => {
  flat = false;
  adoptAttached();
});

/** Has the DOM show closed roots as it does open ones, in this world alone. axe-core needs that. */
function showClosedRoots() {
  showsClosedRoots = true;
  /** @param {object} owner @param {string} name @param {(node: any) => unknown} hidden */
  const extend = (owner, name, hidden) => {
    const native = Object.getOwnPropertyDescriptor(owner, name)?.get;
    Object.defineProperty(owner, name, {
      get() {
        return native?.call(this) ?? hidden(this) ?? null;
      },
    });
  };
  extend(Element.prototype, "shadowRoot", (host) => closedRoots.get(host));
  for (const { prototype } of [Element, Text]) {
    extend(prototype, "assignedSlot", (node) => {
      const root = closedRoots.get(/** @type {Element} */ (parentNode(node)));
      return [...(root?.querySelectorAll("slot") ?? [])].find((slot) =>
        slot.assignedNodes?.().includes(node),
      );
    });
  }
}

/** Makes a closed shadow root a part of the flat tree. @param {ShadowRoot} root */
export function adoptRoot(root) {
  if (!showsClosedRoots) showClosedRoots();
  closedRoots.set(root.host, root);
  flat = false;
}

/** @param {Element} element */
const isComposed = (element) => shadowRoot(element) !== null || element instanceof HTMLSlotElement;

/** @param {MutationRecord[]} records */
function noteGrowth(records) {
  for (const { type, addedNodes, removedNodes } of records) {
    const [added, removed] = [addedNodes, removedNodes].map((nodes) =>
      [...nodes].filter((node) => node instanceof Element),
    );
    if (type === "attributes" || added.length + removed.length > 0) matched.clear();
    flat &&= !added.some((element) => query(element, "*").some(isComposed));
  }
}

function isFlat() {
  noteGrowth(growth.takeRecords());
  return flat;
}

/** As `matches`, which a form hides if it has a field of that name. @param {Element} element @param {string} css */
export const is = (element, css) => Element.prototype.matches.call(element, css);

/** The element's open or closed shadow root. @param {Element} element */
export function shadowRoot(element) {
  return read(element, "shadowRoot") ?? null;
}

/** Shadow content for a host, and assigned nodes for a slot. @param {Node} node @returns {Node[]} */
export function children(node) {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const holder = (node instanceof Element && shadowRoot(node)) || node;
  if (holder instanceof HTMLFormElement) return [...read(holder, "childNodes")];
  const found = [];
  for (let child = holder.firstChild; child; child = sibling(child)) {
    found.push(child);
  }
  return found;
}

/** @param {ChildNode} node */
const sibling = (node) => (node instanceof Element ? read(node, "nextSibling") : node.nextSibling);

/** @type {(node: Node) => Element | null} */
export const parent = remembered((node) => {
  const above = parentNode(node);
  if (above instanceof ShadowRoot) return above.host;
  if (!(above instanceof Element)) return null;
  const root = shadowRoot(above);
  if (!root) return above;
  // Not assignedSlot, which is null when the root is closed.
  const slots = [...root.querySelectorAll("slot")];
  return slots.find((slot) => slot.assignedNodes?.().includes(node)) ?? above;
});

/** The element and its ancestors, nearest first. @param {Element} element */
export function chain(element) {
  const found = [];
  for (let e = /** @type {Element | null} */ (element); e; e = parent(e)) found.push(e);
  return found;
}

/** The nearest element that holds both. @param {Element} one @param {Element} other */
export const common = (one, other) =>
  chain(one).find((e) => contains(e, other)) ?? document.documentElement;

/** Whether it is the root or the body. @param {Element} element */
export const isPage = (element) =>
  element === document.body || element === document.documentElement;

/** @param {Element} root @param {string} css */
function query(root, css) {
  const matches = Element.prototype.querySelectorAll.call(root, css);
  const found = is(root, css) ? [root] : [];
  // An iterator over a NodeList is several times slower.
  for (let i = 0, count = matches.length; i < count; i++) found.push(matches[i]);
  return found;
}

/** The elements from a root down, and whether the DOM's own tree has the same ones. */
const below = remembered((/** @type {Element} */ root) => {
  const light = query(root, "*");
  if (isFlat() || !light.some(isComposed)) {
    if (root === document.documentElement && SCRIPTED) {
      flat = true;
      growth.observe(document, { subtree: true, childList: true, attributeFilter: MARKS });
    }
    return { elements: light, plain: true };
  }
  const elements = [];
  const pending = [root];
  for (let element; (element = pending.pop());) {
    elements.push(element);
    for (const child of children(element).reverse()) {
      if (child instanceof Element) pending.push(child);
    }
  }
  return { elements, plain: false };
});

/** The root, by default the document element, and all below it in order. @param {Element | null} root */
export function walk(root = document.documentElement) {
  return root ? below(root).elements.slice() : [];
}

/** The matches among `walk(root)`. @param {string} css @param {Element | null} root */
export function all(css, root = document.documentElement) {
  if (!root) return [];
  if (isFlat()) return query(root, css);
  const { elements, plain } = below(root);
  return plain ? query(root, css) : elements.filter((element) => is(element, css));
}

/**
 * As `all`, for a selector that goes by names and `MARKS` alone. The page is searched again only
 * once those have changed.
 * @param {string} css
 * @returns {readonly Element[]}
 */
export function allByMarkup(css) {
  if (!isFlat()) return all(css);
  let found = matched.get(css);
  if (!found) matched.set(css, (found = all(css)));
  return found;
}

/** The document and its shadow roots. @returns {(Document | ShadowRoot)[]} */
export const roots = () =>
  isFlat() ? [document] : [document, ...walk().flatMap((element) => shadowRoot(element) ?? [])];

/** By selector, since neighbours share their ancestors' answers. @type {Map<string, (element: Element) => Element | null>} */
const finders = new Map();

/**
 * The element itself or its nearest ancestor that matches.
 * @param {Element | null} element @param {string} css
 * @returns {Element | null}
 */
export function closest(element, css) {
  if (element && isFlat()) return Element.prototype.closest.call(element, css);
  let find = finders.get(css);
  if (!find) {
    find = remembered((e) => (is(e, css) ? e : closest(parent(e), css)));
    finders.set(css, find);
  }
  return element && find(element);
}

/** Whether `inner` is `outer` or lies below it. @param {Element} outer @param {Node | null} inner */
export function contains(outer, inner) {
  while (inner && inner !== outer) inner = parent(inner);
  return inner === outer;
}

/** The focused element of this frame, through shadow roots; null if that is just the body. */
export function activeElement() {
  let active = document.activeElement;
  for (let inner; active && (inner = shadowRoot(active)?.activeElement);) active = inner;
  return active === document.body && !active?.matches(":focus") ? null : active;
}
