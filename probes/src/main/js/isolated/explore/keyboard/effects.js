// Tells what a key or a click does.

import * as curbcut from "curbcut";

const MAX_CHANGES = 100;
/** What leaves the page only in a later task. */
const LEAVES_LATE = "a[href^='javascript:' i], form :is(button, [type=submit], [type=image])";

/** @type {ActionRecording | null} */
let recording = null;

/** Starts a recording, which `changes` ends. */
export function watch() {
  recording?.stop();
  recording = curbcut.startRecording();
}

/** @param {string} address */
const local = (address) => address.replace(location.origin, "");

/** Java: `Effect`. @param {string} [_] a name in this frame @param {Element} [target] what was clicked on purpose */
export async function changes(_, target) {
  const current = recording ?? curbcut.startRecording();
  recording = null;
  const settle = () => curbcut.settle(() => curbcut.answerTimers(current.keep));
  await settle();
  let seen = current.read();
  if (seen.clicked.some((element) => curbcut.closest(element, LEAVES_LATE))) {
    await curbcut.nextFrame();
    await settle();
    seen = current.read();
  }
  current.stop();
  const changed = seen.changes.filter(
    ({ element, aspect }) => element.isConnected && aspect !== "scroll",
  );
  const outcomes = seen.announced.flatMap(({ kind, text }) => {
    if (/alert|confirm|prompt/.test(kind)) return `message: ${curbcut.cut(text, 200)}`;
    return /window|submit/.test(kind) ? local(text) : [];
  });
  // From outside a closed shadow root, a click seems to be on its host.
  const clicked = seen.clicked.filter((element) => !target || !curbcut.contains(element, target));
  return {
    changed: curbcut.nameAll(
      [...new Set(changed.map(({ element }) => element))].slice(0, MAX_CHANGES),
    ),
    clicked: curbcut.nameAll(clicked),
    outcomes: [...seen.addresses.map(local), ...outcomes],
    focused: seen.focused && curbcut.nameOf(seen.focused),
    requested: seen.announced.some(({ kind }) => kind === "request"),
  };
}

/** Where a pointer would meet the element; null if it is hidden or covered. @param {Element | null} element */
const aimAt = (element) =>
  element && curbcut.isLive(element) && curbcut.isVisible(element) ? curbcut.aim(element) : null;

/** @param {string} name */
export const canBeClicked = (name) => aimAt(curbcut.named(name)) !== null;

let scrolledTo = scrollY;

/** What the page does about being scrolled is no effect of a click. */
async function settleScrolling() {
  if (scrollY === scrolledTo) return;
  scrolledTo = scrollY;
  await curbcut.nextFrame();
  await curbcut.settle();
}

/**
 * @param {string} name
 * @param {boolean} itself whether to pass over what lies on top within the element
 * @param {string[]} types the events to send
 */
export async function clickOn(name, itself, types = curbcut.CLICK) {
  const element = curbcut.named(name);
  if (!element) return null;
  const aim = element === document.documentElement ? null : aimAt(element);
  await settleScrolling();
  const target = itself || !aim ? element : aim.hit;
  watch();
  curbcut.sendPointer(target, types, aim);
  return changes(name, target);
}
