// Names what input has changed, in a form that can be compared across trials and loads.

import * as curbcut from "curbcut";
import { endSliceIfDue } from "../slices.js";

const MAX_CHANGES = 200;
const STRUCTURE = /^(fewer|more|order)$/;
const STATUS = "[aria-live], [role~=status i], [role~=alert i], [role~=log i]";
/** What scripts set while they handle a pointer, and what a user does not get from it. */
const TRIVIAL =
  /^(ornament|@(tabindex|draggable|aria-grabbed|aria-dropeffect)|style (transition|cursor|will-change|.*user-select|touch-action|z-index|pointer-events).*)$/;
/** @type {Partial<Record<Announcement["kind"], string>>} */
const OUTCOMES = {
  alert: "message",
  prompt: "message",
  print: "message",
  confirm: "question",
  window: "navigation",
  submit: "navigation",
  request: "request",
  sound: "sound",
};

/** @type {Set<string>} */
const ignored = new Set();
/** The elements that trials have changed and left so. @type {Set<Element>} */
const altered = new Set();
/** Whether a trial has had an outcome that belongs to no element. */
let hadOutcome = false;
/** @type {Element[]} */
let watched = [];

/** @param {InputChange} change */
const keyOf = (change) => `${change.name}|${change.aspect}`;

/** @param {Element} element */
const scrolls = (element) =>
  (element.scrollWidth > element.clientWidth + 1 ||
    element.scrollHeight > element.clientHeight + 1) &&
  (curbcut.isPage(element) || getComputedStyle(element).overflow !== "visible");

/** Learns what can change without a mutation, and what changes with no input. */
export async function beginTrials() {
  ignored.clear();
  watched = curbcut.all(":not(svg *)").filter((e) => e instanceof HTMLCanvasElement || scrolls(e));
  await curbcut.settle();
  ignore(await changesFrom(() => {}));
}

/** Disregards these changes from now on. @param {InputChange[]} changes */
export const ignore = (changes) => changes.forEach((change) => ignored.add(keyOf(change)));

/** @param {Recorded} recorded */
function changesIn({ changes, announced, focused, addresses }) {
  const outcomes = new Set(announced.flatMap(({ kind }) => OUTCOMES[kind] ?? []));
  if (addresses.length > 0) outcomes.add("navigation");
  const found = [...outcomes]
    .map((aspect) => ({ name: "", aspect }))
    .filter((change) => !ignored.has(keyOf(change)));
  const focus = focused ? [{ element: focused, aspect: "focus" }] : [];
  for (const { element, aspect } of [...changes, ...focus]) {
    if (found.length === MAX_CHANGES) break;
    if (!element.isConnected || TRIVIAL.test(aspect) || element.closest("head")) continue;
    const change = { name: curbcut.nameOf(element), aspect };
    if (!ignored.has(keyOf(change))) found.push(change);
  }
  return found;
}

/** @returns {ChangeWatch} */
export function watchChanges() {
  const recording = curbcut.startRecording(watched);
  return {
    read: () => curbcut.whileStill(() => changesIn(recording.read())),
    isTracking: () => recording.read().announced.some(({ kind }) => kind === "tracking"),
    stop: recording.stop,
  };
}

/**
 * Lets the page answer, while its own timers stand still. Hundreds of keys would otherwise give
 * a slide show the time to move on.
 */
export async function awaitAnswer() {
  await curbcut.answerTimers();
  await curbcut.nextTask();
  await curbcut.answerTimers();
  if (curbcut.skipAnimations(2000)) {
    await curbcut.nextFrame();
    await curbcut.answerTimers();
  }
}

/** What an action changes. Call it only within `inSlices`. @param {() => unknown} action @param {() => Promise<void>} finish */
export async function changesFrom(action, finish = curbcut.settle) {
  await endSliceIfDue();
  const watch = watchChanges();
  await action();
  await finish();
  const changes = watch.read();
  watch.stop();
  return changes;
}

/** Notes changes that stay in the page. @param {InputChange[]} changes */
export function noteLeft(changes) {
  for (const { name, aspect } of changes) {
    hadOutcome ||= name === "";
    const element = name && aspect !== "focus" && curbcut.named(name);
    if (element && !(aspect === "scroll" && curbcut.isPage(element))) altered.add(element);
  }
  return changes;
}

/** As `changesFrom`, for an action that nothing will undo. @param {() => unknown} action */
export const changesLeftBy = async (action) => noteLeft(await changesFrom(action));

/** Whether trials have left any change. */
export const isAltered = () => hadOutcome || altered.size > 0;

/** Whether trials have changed the element, what holds it, or a part of it. @param {Element} element */
export const isAlteredAround = (element) =>
  [...altered].some(
    (e) =>
      curbcut.contains(e, element) || (!curbcut.isPage(element) && curbcut.contains(element, e)),
  );

/** The changes that are among the others too. @param {InputChange[]} changes @param {InputChange[]} others */
export function among(changes, others) {
  const keys = new Set(others.map(keyOf));
  return changes.filter((change) => keys.has(keyOf(change)));
}

/** Whether the second effect does what the first does. @param {InputChange[]} wanted @param {InputChange[]} got */
export function isSameEffect(wanted, got) {
  const places = new Set(got.filter((c) => STRUCTURE.test(c.aspect)).map((c) => c.name));
  if (places.size === 0 && among(wanted, got).length === 0) return false;
  // Every action writes to the status line, so that tells only if there is nothing else.
  const telling = wanted.filter(({ name, aspect }) => {
    const element = name && curbcut.named(name);
    return element && aspect !== "focus" && !curbcut.closest(element, STATUS);
  });
  const moves = telling.filter((change) => STRUCTURE.test(change.aspect));
  if (moves.length > 0) {
    const did = (/** @type {string} */ aspect) => got.some((c) => c.aspect === aspect);
    return moves.every((c) => did(c.aspect)) && moves.some((c) => places.has(c.name));
  }
  return among(telling.length > 0 ? telling : wanted, got).length > 0;
}
