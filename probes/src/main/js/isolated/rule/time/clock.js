// Drives the clock that page-clock.js has put in the page's own world.

import * as curbcut from "curbcut";

const WATCHED_CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };

/** @type {MutationRecord[]} */
let unreported = [];
const changeObserver = new MutationObserver((records) => (unreported = unreported.concat(records)));
/** @type {(Document | ShadowRoot)[]} */
let observedRoots = [document];
const taskChannel = new MessageChannel();

/** @param {string} type @param {(event: any) => void} listener */
const hear = (type, listener) => addEventListener(`curbcut-${type}`, listener);

/** Whether the page's world cancelled the event. @param {string} type @param {string} [detail] */
const ask = (type, detail) =>
  !dispatchEvent(new CustomEvent(`curbcut-${type}`, { detail, cancelable: true }));

/** @type {PageClock} */
export const pageClock = {
  now: 0,
  ticks: 0,
  dialogs: [],
  played: new Set(),
  stoppedMarquees: new Set(),
  listeners: new Set(),
  isSynthesizing: () => ask("listen"),

  observe() {
    observedRoots = [document, ...curbcut.walk().flatMap((e) => curbcut.shadowRoot(e) ?? [])];
    for (const root of observedRoots) changeObserver.observe(root, WATCHED_CHANGES);
  },

  async flush() {
    await new Promise((done) => {
      taskChannel.port1.onmessage = done;
      taskChannel.port2.postMessage(null);
    });
    const records = unreported;
    unreported = [];
    for (const listener of pageClock.listeners) listener(records);
  },

  async run(until, stop, hurry = false) {
    while (ask("tick", JSON.stringify({ until, hurry }))) {
      pageClock.ticks++;
      await pageClock.flush();
      if (stop?.()) return;
    }
  },

  animations: () =>
    observedRoots
      .flatMap((root) => root.getAnimations())
      .filter((animation) => animation.timeline === document.timeline),

  finishShort() {
    for (const animation of pageClock.animations()) {
      const duration = Number(animation.effect?.getComputedTiming().activeDuration);
      if (animation.playState !== "running" || !(duration <= 5000)) continue;
      animation.playbackRate ||= 1;
      animation.finish();
    }
  },
};

hear("time", (event) => (pageClock.now = event.detail));
hear("dialog", (event) => pageClock.dialogs.push({ text: event.detail, at: pageClock.now }));
hear("play", (event) => event.relatedTarget && pageClock.played.add(event.relatedTarget));
hear("marquee-stop", (event) => pageClock.stoppedMarquees.add(event.relatedTarget));
hear("marquee-start", (event) => pageClock.stoppedMarquees.delete(event.relatedTarget));
