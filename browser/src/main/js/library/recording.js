// Records what follows an action.

import { netChanges } from "./aspects.js";
import { onEffect } from "./channel.js";
import { mutationCount, observeAddedRoots, onMutations } from "./mutations.js";
import { activeElement, allByMarkup, is, parent } from "./tree.js";

const STATEFUL = "input, select, textarea, audio, video, [popover]";

/** @param {HTMLCanvasElement} canvas */
const pixelsOf = (canvas) => {
  try {
    const small = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    small.getContext("2d")?.drawImage(canvas, 0, 0, 64, 64);
    return small.toDataURL();
  } catch {
    // It is empty, or holds a picture from another origin.
    return "";
  }
};

/** State that changes without a mutation. @param {any} e */
const stateOf = (e) => ({
  value: [e.value, e.checked, e.paused, e.muted, e.volume, is(e, ":popover-open")]
    .concat(e.paused ? e.currentTime : [], e.playbackRate)
    .join(),
  scroll: `${Math.round(e.scrollLeft)},${Math.round(e.scrollTop)}`,
  pixels: e instanceof HTMLCanvasElement ? pixelsOf(e) : "",
});

/** @param {Node} node */
const elementOf = (node) => {
  const holder = node instanceof ShadowRoot ? node.host : node;
  return holder instanceof Element ? holder : parent(holder);
};

/**
 * Starts a recording.
 * @param {Element[]} watched whose scrolling and pixels are compared too, such as canvases
 * @returns {ActionRecording}
 */
export function startRecording(watched = []) {
  observeAddedRoots();
  const end = new AbortController();
  /** @type {MutationRecord[]} */
  let records = [];
  const stopHearing = onMutations((batch) => (records = records.concat(batch)));
  const fields = allByMarkup(STATEFUL);
  const states = new Map([...fields, ...watched].map((element) => [element, stateOf(element)]));
  const [address, focusedBefore] = [location.href, activeElement()];
  heldNavigations?.splice(0);
  /** @type {Announcement[]} */
  const announced = [];
  onEffect((effect) => void announced.push(effect), end.signal);
  /** @type {Set<Element>} */
  const clicked = new Set();
  const onClick = (/** @type {Event} */ event) => {
    const [target] = event.composedPath();
    if (target instanceof Element) clicked.add(target);
  };
  addEventListener("click", onClick, { capture: true, signal: end.signal });
  /** @type {Recorded["changes"]} */
  const kept = [];

  const changes = () => {
    mutationCount();
    return netChanges(records).flatMap(([node, aspect]) => {
      const element = elementOf(node);
      return element ? { element, aspect } : [];
    });
  };

  return {
    keep() {
      kept.push(...changes());
      records = [];
    },
    read() {
      const found = [...kept, ...changes()];
      for (const [element, was] of states) {
        for (const [aspect, now] of Object.entries(stateOf(element))) {
          if (now !== Reflect.get(was, aspect)) found.push({ element, aspect });
        }
      }
      const focused = activeElement();
      const held = (heldNavigations ?? []).map(({ url }) => url);
      return {
        changes: found,
        announced: [...announced],
        clicked: [...clicked],
        focused: focused === focusedBefore ? null : focused,
        addresses: address === location.href ? held : [location.href, ...held],
      };
    },
    stop() {
      stopHearing();
      end.abort();
    },
  };
}
