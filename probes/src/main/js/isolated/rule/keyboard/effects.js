// Records what a key or a click changes.

import * as curbcut from "curbcut";
import { controls } from "./controls.js";

const MAX_CHANGES = 100;

/** @type {MutationRecord[]} */
let records = [];
/** @type {Set<Element>} */
const changed = new Set();
/** @type {Set<Element>} */
const clicked = new Set();
/** @type {Map<Element, string>} */
let states = new Map();
let requested = false;
let address = "";
/** @type {Element | null} */
let focusedBefore = null;

const observer = new MutationObserver((batch) => (records = records.concat(batch)));
addEventListener("curbcut-request", () => (requested = true));
addEventListener(
  "click",
  (event) => {
    const [target] = event.composedPath();
    if (target instanceof Element) clicked.add(target);
  },
  true,
);

/** State that changes without a mutation. @param {any} element */
const stateOf = (element) =>
  [element.value, element.checked, element.paused, element.muted]
    .concat(curbcut.is(element, ":popover-open"))
    .join();

/** @param {NodeList} nodes */
const markup = (nodes) =>
  [...nodes].map((node) => (node instanceof Element ? node.outerHTML : node.nodeValue)).join("");

/** Keeps the mutations that made a difference: handlers often write back what was there. */
const sift = () => {
  /** @type {Map<Node, Set<string | null>>} */
  const seen = new Map();
  for (const record of records.concat(observer.takeRecords())) {
    const { target, attributeName, oldValue } = record;
    if (record.type === "childList") {
      if (markup(record.addedNodes) === markup(record.removedNodes)) continue;
    } else {
      const attributes = seen.get(target) ?? new Set();
      if (attributes.has(attributeName)) continue;
      seen.set(target, attributes.add(attributeName));
      const now =
        target instanceof Element ? target.getAttribute(attributeName ?? "") : target.nodeValue;
      if (now === oldValue) continue;
    }
    const element =
      target instanceof ShadowRoot
        ? target.host
        : target instanceof Element
          ? target
          : curbcut.parent(target);
    if (element) changed.add(element);
  }
  records = [];
};

/** Starts a recording, which `changes` ends. */
export function watch() {
  observer.disconnect();
  records = [];
  changed.clear();
  clicked.clear();
  states = new Map();
  requested = false;
  address = location.href;
  focusedBefore = curbcut.activeElement();
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    observer.observe(root, {
      subtree: true,
      childList: true,
      attributeOldValue: true,
      characterDataOldValue: true,
    });
    for (const element of root.querySelectorAll("*")) {
      const shadow = curbcut.shadowRoot(element);
      if (shadow) roots.push(shadow);
    }
    for (const element of root.querySelectorAll(
      "input, select, textarea, audio, video, [popover]",
    )) {
      states.set(element, stateOf(element));
    }
  }
}

export async function changes() {
  await controls.finish(sift);
  sift();
  observer.disconnect();
  states.forEach((state, element) => state === stateOf(element) || changed.add(element));
  const focused = curbcut.activeElement();
  return {
    changed: [...changed].slice(0, MAX_CHANGES).map(controls.name),
    clicked: [...clicked].map(controls.name),
    outcomes: address === location.href ? [] : [location.href.replace(location.origin, "")],
    focused: focused && focused !== focusedBefore ? controls.name(focused) : null,
    requested,
  };
}

/** Where a pointer would meet the element; null if it is hidden or covered. @param {Element | null} element */
const aimAt = (element) => {
  if (!element || !curbcut.isLive(element) || !curbcut.isVisible(element)) return null;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const tree = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  for (const rect of element.getClientRects()) {
    const { x, y, width, height } = curbcut.intersect(
      rect,
      new DOMRect(0, 0, innerWidth, innerHeight),
    );
    for (const fraction of [0.5, 0.1, 0.9]) {
      const point = { clientX: x + width * fraction, clientY: y + height * fraction };
      const hit = tree.elementFromPoint(point.clientX, point.clientY);
      if (hit && curbcut.contains(element, hit)) return { hit, point };
    }
  }
  return null;
};

/** @param {string} name */
export function canBeClicked(name) {
  return aimAt(controls.named(name)) !== null;
}

/**
 * Sends the events of a click within one recording. A real click would take several round trips,
 * and could not be aimed at a container rather than at the controls in it.
 * @param {string} name
 * @param {boolean} itself whether to pass over what lies on top within the element
 */
export async function clickOn(name, itself) {
  const element = controls.named(name);
  if (!element) return null;
  const aim = itself && element === document.documentElement ? null : aimAt(element);
  // What the page does about being scrolled is no effect of the click.
  if (aim) await controls.nextFrame();
  const target = itself || !aim ? element : aim.hit;
  const init = { bubbles: true, cancelable: true, composed: true, view: window, ...aim?.point };
  watch();
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const buttons = type.endsWith("down") ? 1 : 0;
    const pointer = { pointerType: "mouse", pointerId: 1, isPrimary: true, detail: 1, buttons };
    target.dispatchEvent(new PointerEvent(type, { ...init, ...pointer }));
  }
  // From outside a closed shadow root, the click seems to be on its host.
  for (const each of clicked) if (curbcut.contains(each, target)) clicked.delete(each);
  return changes();
}

/** Sends the last event of a double click or a right click. @param {string} name @param {string} type */
export async function sendTo(name, type) {
  const aim = aimAt(controls.named(name));
  if (!aim) return null;
  await controls.nextFrame();
  watch();
  const button = type === "contextmenu" ? 2 : 0;
  const init = { bubbles: true, cancelable: true, composed: true, view: window, detail: 2 };
  aim.hit.dispatchEvent(new MouseEvent(type, { ...init, button, ...aim.point }));
  return changes();
}
