// The in-page half of Tab and Camera.

import * as curbcut from "curbcut";

const FRAMES = "iframe, frame, object, embed";
/** Java: `Camera.MAX_CROP_HEIGHT`. */
const CROP_HEIGHT = 480;
const LOAD_PATIENCE_MS = 15_000;

/** @type {(Element | ShadowRoot)[]} */
let counted = [];

/** Scroll positions from before `bringIntoView`. @type {Map<Element, [number, number]>} */
const scrolled = new Map();

let changes = 0;
const changeCounter = new MutationObserver(() => changes++);

export async function loaded() {
  // Polled, since document.open() removes listeners and window.stop() prevents the load event.
  const timing = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  while (document.readyState !== "complete" && !timing[0]?.loadEventStart) {
    const parsed = timing[0]?.domContentLoadedEventEnd;
    // A player whose stream sends no frame holds the load event back for ever.
    const stalled = [...document.querySelectorAll("video")].some((v) => v.srcObject);
    if (parsed && performance.now() - parsed > (stalled ? 250 : LOAD_PATIENCE_MS)) return;
    await new Promise((done) => setTimeout(done, 5));
  }
}

/** Waits for a frame to be painted, and says whether a short animation is still running. */
export async function painted() {
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return document.getAnimations().some((animation) => {
    const end = Number(animation.effect?.getComputedTiming().endTime);
    return animation.playState === "running" && end <= 1000;
  });
}

export { place } from "curbcut";

/** @param {Element} owner @returns {Placement} */
export function placement(owner) {
  const style = getComputedStyle(owner);
  const outer = curbcut.box(owner);
  const left = parseFloat(style.paddingLeft) || 0;
  const top = parseFloat(style.paddingTop) || 0;
  const box = {
    x: outer.x + owner.clientLeft + left,
    y: outer.y + owner.clientTop + top,
    width: owner.clientWidth - left - (parseFloat(style.paddingRight) || 0),
    height: owner.clientHeight - top - (parseFloat(style.paddingBottom) || 0),
  };
  return {
    owner: curbcut.selector(owner),
    box,
    seen: curbcut.intersect(box, onScreen(owner)),
    rendered: curbcut.isRendered(owner),
    concealed: Boolean(
      curbcut.frame?.concealed || curbcut.closest(owner, "[inert], [aria-hidden=true i]"),
    ),
  };
}

/** @param {Node} member */
export function adoptRootOf(member) {
  const tree = member.getRootNode?.();
  if (tree instanceof ShadowRoot) curbcut.closedRoots.set(tree.host, tree);
}

/**
 * Resolves a selector as far as this frame goes.
 * @param {string} selector
 * @param {number} limit
 */
export function find(selector, limit) {
  const steps = selector.match(/(?:\\.|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|(?!>>>).)+|>>>/gs) ?? [];
  const parts = steps.filter((part) => part !== ">>>");
  if (steps.length !== parts.length * 2 - 1) return { malformed: true };
  try {
    parts.forEach((css) => new DocumentFragment().querySelector(css));
  } catch {
    return { malformed: true };
  }
  const frames = [];
  let matches = [...document.querySelectorAll(parts[0])];
  for (let i = 1; i < parts.length; i++) {
    for (const owner of matches.filter((match) => match.matches(FRAMES))) {
      frames.push({ owner: curbcut.selector(owner), rest: parts.slice(i).join(">>>").trim() });
    }
    matches = matches.flatMap((host) => [
      ...(curbcut.shadowRoot(host)?.querySelectorAll(parts[i]) ?? []),
    ]);
  }
  return { elements: matches.slice(0, limit).map(curbcut.describe), frames };
}

/** @param {string[]} selectors */
export function nodes(selectors) {
  return selectors.map(curbcut.resolve);
}

export function root() {
  return [document];
}

/** Every element and shadow root; `censusSelectors` then names the same ones. */
export function census() {
  counted = curbcut.walk().flatMap((element) => {
    const shadow = curbcut.shadowRoot(element);
    return shadow ? [element, shadow] : [element];
  });
  return counted;
}

export function censusSelectors() {
  return counted.map((node) => curbcut.selector(node instanceof ShadowRoot ? node.host : node));
}

/** @param {string} nodes JSON: by position in the last census */
export function learn(nodes) {
  curbcut.expose(
    Object.entries(JSON.parse(nodes)).map(([at, node]) => [counted[Number(at)], node]),
  );
}

export function focused() {
  const active = curbcut.activeElement();
  return active && { ...curbcut.describe(active), frame: active.matches(FRAMES) };
}

/** @param {string} selector */
export function focusOn(selector) {
  const element = /** @type {HTMLElement | null} */ (curbcut.resolve(selector));
  element?.focus?.();
  const active = curbcut.activeElement();
  return Boolean(element && active && curbcut.contains(element, active));
}

/** Makes the next Tab start from the top of the page, as it does after a load. */
export function forgetFocus() {
  const start = document.createElement("span");
  start.tabIndex = -1;
  document.body?.prepend(start);
  start.focus({ preventScroll: true });
  start.remove();
}

export function takeHeld() {
  return globalThis.heldNavigations?.splice(0);
}

export function viewport() {
  return curbcut.frame?.seen ?? { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight };
}

export function extent() {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return {
    x: 0,
    y: 0,
    width: Math.max(scrollWidth, innerWidth),
    height: Math.max(scrollHeight, innerHeight),
  };
}

/** The box that shows an element: an image-map area is shown by its image. @param {Element} element */
function shownBy(element) {
  const map = element instanceof HTMLAreaElement && element.closest("map");
  const image = map && document.querySelector(`img[usemap="#${CSS.escape(map.name || map.id)}"]`);
  return image || element;
}

/** The part of an element that is on screen now. @param {Element} element */
function onScreen(element) {
  let seen = curbcut.intersect(curbcut.box(element), viewport());
  for (let e = curbcut.parent(element); e && e !== document.body; e = curbcut.parent(e)) {
    const scrolls = e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth;
    if (scrolls && e !== document.documentElement && getComputedStyle(e).overflow !== "visible") {
      seen = curbcut.intersect(seen, curbcut.box(e));
    }
  }
  return seen;
}

/** @param {string[]} selectors */
export function views(selectors) {
  return selectors.flatMap((selector) => {
    const found = curbcut.resolve(selector);
    const element = found && shownBy(found);
    if (!element || !curbcut.isVisible(element)) return [];
    const box = curbcut.box(element);
    const seen = onScreen(element);
    // Of a tall element, a crop shows only the top.
    const tall = seen.y <= box.y + 1 && seen.height >= CROP_HEIGHT;
    const wide = seen.width > Math.min(box.width, innerWidth) - 1;
    const some = seen.width >= 1 && seen.height >= 1;
    return { selector, seen, whole: some && wide && (tall || seen.height > box.height - 1) };
  });
}

/** Says whether it had to scroll. @param {string} selector */
export function bringIntoView(selector) {
  const found = curbcut.resolve(selector);
  if (!found) return false;
  const element = shownBy(found);
  const box = curbcut.box(element);
  const seen = onScreen(element);
  if (seen.width > box.width - 1 && seen.height > box.height - 1) return false;
  // Centred, where sticky headers and footers are least likely to cover it.
  const block = box.height > innerHeight ? "start" : "center";
  element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  return true;
}

/** Notes every scroll position of this frame, for `restoreScroll`. */
export function keepScroll() {
  scrolled.clear();
  for (const element of curbcut.walk()) {
    if (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth) {
      scrolled.set(element, [element.scrollLeft, element.scrollTop]);
    }
  }
}

/** The viewport, and a key that stays the same only while the screen does; empty if it moves. */
export function scene() {
  changeCounter.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  const inner = [...scrolled].some(
    ([e, [left, top]]) =>
      e !== document.scrollingElement && (e.scrollLeft !== left || e.scrollTop !== top),
  );
  const moves = inner || document.getAnimations().some(({ playState }) => playState === "running");
  return { viewport: viewport(), key: moves ? "" : `${changes} ${scrollX} ${scrollY}` };
}

export function restoreScroll() {
  scrolled.forEach(([left, top], element) => element.scrollTo({ left, top, behavior: "instant" }));
}

/** A point, in page coordinates, where a pointer would hit the element. @param {string} selector */
export function reachablePoint(selector) {
  const element = curbcut.resolve(selector);
  if (!element) return null;
  const tree = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const fractions = [0.5, 0.3, 0.7, 0.1, 0.9];
  for (const rect of shownBy(element).getClientRects()) {
    const { x, y, width, height } = curbcut.intersect(rect, screen);
    for (const down of fractions) {
      for (const across of fractions) {
        const point = new DOMRect(x + width * across, y + height * down);
        const hit = tree.elementFromPoint(point.x, point.y);
        if (hit && curbcut.contains(element, hit)) return curbcut.box(point);
      }
    }
  }
  return null;
}
