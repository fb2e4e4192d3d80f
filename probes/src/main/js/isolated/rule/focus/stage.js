// The helpers that focus.d.ts calls Stage.

import * as curbcut from "curbcut";
import { controls } from "../keyboard/controls.js";

/** Bounds the wait for a script that animates from frame to frame. */
const MAX_BUSY_FRAMES = 45;
const CLOSING = /close|cancel|dismiss|no,? thanks|not now|^[×✕✖x]$/i;
const CONSENTING = /accept|agree|allow|reject|decline|got it|continue|done|\bok(ay)?\b/i;

/** Elements whose style attribute changed in the last frame. @type {Set<Node>} */
const restyled = new Set();
/** Elements that scripts animate without end. @type {WeakSet<Node>} */
const restless = new WeakSet();

const watcher = new MutationObserver((records) => {
  stage.mutations += records.length;
  for (const { target, type, attributeName, addedNodes } of records) {
    if (attributeName === "style" && !restless.has(target)) restyled.add(target);
    for (const node of type === "characterData" ? [target] : addedNodes) {
      const element = node instanceof Element ? node : node.parentElement;
      if (element) stage.grown.add(element);
    }
  }
});

/** Whether it dims or fills the screen, over the page. @param {Element} element */
const isBackdrop = (element) => {
  const style = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  return (
    style.position === "fixed" &&
    width >= innerWidth * 0.95 &&
    height >= innerHeight * 0.95 &&
    (stage.alpha(style.backgroundColor) > 0.1 || style.backdropFilter !== "none") &&
    curbcut.isVisible(element)
  );
};

/** @param {Element} element */
const isOnTop = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const [top] = stage.stack(element, x + width / 2, y + height / 2);
  return Boolean(top) && curbcut.contains(element, top);
};

/** The layer that a backdrop sets apart, if there are controls under it as well as over it. */
const overlay = () => {
  const root = document.documentElement;
  const backdrop = [4, innerWidth - 20]
    .flatMap((x) => stage.stack(root, x, innerHeight / 2).slice(0, 3))
    .find(isBackdrop);
  if (!backdrop) return null;
  const stops = stage.stops().filter(curbcut.isVisible);
  const above = stops.filter(isOnTop);
  // A fixed shell or background is no overlay: it holds the whole page, or lies under it.
  const buried = stops.some((stop) => {
    const { x, y } = stop.getBoundingClientRect();
    const stack = stage.stack(stop, x + 2, y + 2);
    const depth = stack.indexOf(backdrop);
    return !curbcut.contains(backdrop, stop) && depth >= 0 && depth < stack.indexOf(stop);
  });
  if (!buried || above.length === 0) return null;
  if (above.some((stop) => curbcut.contains(backdrop, stop))) return backdrop;
  const layer = (/** @type {Element} */ stop) =>
    stage.chain(stop).findLast((e) => /fixed|absolute/.test(getComputedStyle(e).position));
  const layers = above.flatMap((stop) => layer(stop) ?? []);
  const declared = layers.find((e) => curbcut.all(stage.DIALOG, e).length > 0);
  return declared ?? layers.toSorted((a, b) => b.clientHeight - a.clientHeight)[0] ?? null;
};

/** @type {Stage} */
export const stage = {
  DIALOG: "dialog, [role~=dialog i], [role~=alertdialog i], [aria-modal=true i]",
  roots: [document],
  mutations: 0,
  grown: new Set(),
  watch() {
    this.roots = [document, ...curbcut.walk().flatMap((e) => curbcut.shadowRoot(e) ?? [])];
    const all = { subtree: true, childList: true, attributes: true, characterData: true };
    this.roots.forEach((root) => watcher.observe(root, all));
  },
  skip(milliseconds) {
    let ended = false;
    for (const animation of this.roots.flatMap((root) => root.getAnimations())) {
      const { playState, playbackRate, timeline, currentTime, effect } = animation;
      if (playState !== "running" || playbackRate === 0 || timeline !== document.timeline) continue;
      const { endTime, duration } = effect?.getComputedTiming() ?? {};
      const now = Number(currentTime);
      if (endTime === Infinity) {
        // A pulse often starts from nothing.
        if (now === 0) animation.currentTime = Number(duration) * 0.4;
      } else if (playbackRate < 0 || now + milliseconds >= Number(endTime)) {
        animation.finish();
        ended = true;
      } else {
        animation.currentTime = now + milliseconds;
      }
    }
    return ended;
  },
  async rest(timers = () => controls.hurry()) {
    for (let frame = 0; frame < MAX_BUSY_FRAMES; frame++) {
      await timers();
      const ended = this.skip(1000);
      // Frameworks render in a later task, and animations announce their end with a frame.
      if (frame > 0 && restyled.size === 0 && !ended) return;
      restyled.clear();
      await controls.nextFrame();
    }
    restyled.forEach((node) => restless.add(node));
  },
  chain(element) {
    const found = [];
    for (let e = /** @type {Element | null} */ (element); e; e = curbcut.parent(e)) found.push(e);
    return found;
  },
  common: (one, other) =>
    stage.chain(one).find((e) => curbcut.contains(e, other)) ?? document.documentElement,
  stops: (root) =>
    /** @type {HTMLElement[]} */ (
      curbcut.walk(root).filter((element) => curbcut.isTabbable(element) && curbcut.isLive(element))
    ),
  stack: (from, x, y) =>
    /** @type {Document} */ (from.isConnected ? from.getRootNode() : document).elementsFromPoint(
      x,
      y,
    ),
  alpha: (colour) => Number(/(?:^rgba\(.*,|\/) ([\d.e-]+)\)$/.exec(colour)?.[1] ?? 1),
  label(element) {
    const [label] = /** @type {HTMLInputElement} */ (element).labels ?? [];
    const named = ["aria-label", "placeholder", "title", "name"].map((a) =>
      element.getAttribute(a),
    );
    const own = curbcut.is(element, "select") && !label ? "" : curbcut.text(label ?? element);
    const text = own || named.find(Boolean);
    return text ? `"${curbcut.cut(text, 40)}"` : curbcut.selector(element);
  },
  likeness: (element) =>
    stage
      .chain(element)
      .slice(0, 2)
      .flatMap((e) => [e.localName, ...["class", "type", "role"].map((a) => e.getAttribute(a))])
      .join()
      .replace(/\d+/g, ""),
  modal() {
    const declared = this.roots
      .flatMap((root) => [...root.querySelectorAll("dialog:modal, [aria-modal=true i]")])
      .findLast(curbcut.isVisible);
    return declared ?? overlay();
  },
  closers(dialog) {
    const rank = (/** @type {Element} */ control) => {
      const text = curbcut.text(control);
      const marks = ["aria-label", "title", "class", "id"].map((a) => control.getAttribute(a));
      if (CLOSING.test(text) || CLOSING.test(marks.join())) return 0;
      return CONSENTING.test(text) ? 1 : 2;
    };
    const buttons = "button, [role=button], input[type=button], a[href^='#'], a:not([href])";
    return this.stops(dialog)
      .filter((control) => curbcut.is(control, buttons))
      .sort((a, b) => rank(a) - rank(b));
  },
};
