// The in-page half of HoverProcedure and PopupTrial.

import * as curbcut from "curbcut";
import { OPENING_DELAY, send } from "./pointing.js";
import { endSliceIfDue, inSlices } from "../slices.js";
import { coveredBy, findPopup, noteShown, watchContent } from "./reveals.js";
import { findTriggers, isWorthTrying, unanswered } from "./triggers.js";

const ERRORS = "[role=alert], [class*=error i], [class*=invalid i], [id*=error i]";

/** @type {Pick<Trigger, "element" | "by">} */
let trigger;
/** @type {Popup | null} */
let popup = null;
let stopWatching = () => {};

/** Lets a time pass, and whatever it starts come to its end. @param {number} milliseconds */
async function wait(milliseconds) {
  let turn = 0;
  await curbcut.settle(async () => {
    // A framework may set its timer only as it renders, a task after the event.
    const ended = await curbcut.advance(turn++ < 2 ? milliseconds / 2 : 50);
    if (ended) await curbcut.nextFrame();
    return ended;
  });
}

/** A point of this frame, in the viewport of the top document. @param {number} x @param {number} y */
const onScreen = (x, y) => {
  for (let view = /** @type {Window} */ (window); view.frameElement; view = view.parent) {
    const frame = view.frameElement.getBoundingClientRect();
    x += frame.x + view.frameElement.clientLeft;
    y += frame.y + view.frameElement.clientTop;
  }
  return { x, y };
};

/** Runs the timers that may open or close a popup. */
async function runDelays() {
  for (let turn = 0; turn < 2; turn++) {
    await curbcut.nextTask();
    await curbcut.advance(OPENING_DELAY);
  }
  curbcut.endAction();
}

/** Whether a script changes anything; far quicker to learn than by a real pointer. @param {Trigger} tried */
async function isAnswered({ element, by }) {
  const state = () => curbcut.mutationCount() + document.querySelectorAll(":popover-open").length;
  const before = state();
  if (by === "hover") send(element, ["over", "enter", "move"]);
  else element.focus({ preventScroll: true });
  await runDelays();
  const answered = state() !== before;
  if (by === "hover") send(element, ["out", "leave"]);
  else element.blur();
  send(document.documentElement, ["over"]);
  await runDelays();
  return answered;
}

/** @param {Trigger} tried */
const isCanvas = ({ element, by }) =>
  by === "hover" &&
  element instanceof HTMLCanvasElement &&
  curbcut.listenersOf(element, /move$/).length > 0;

/** Java: `PopupTrial.Trigger`. */
export const listTriggers = () =>
  inSlices(async () => {
    curbcut.skipAnimations(5000);
    const all = findTriggers().filter(isWorthTrying);
    const before = curbcut.mutationCount();
    /** @type {Trigger[]} */
    const triggers = [];
    for (const one of all) {
      await endSliceIfDue();
      const known = triggers.some(({ element, by }) => element === one.element && by === one.by);
      if (known) continue;
      if (one.styled || isCanvas(one) || (await isAnswered(one))) triggers.push(one);
      else unanswered.add(one.kind);
    }
    if (curbcut.mutationCount() > before) await wait(OPENING_DELAY);
    if (triggers.length > 0) stopWatching = watchContent();
    else curbcut.endAction();
    return triggers.map((one) => ({
      element: curbcut.identify(one.element),
      by: one.by,
      canvas: isCanvas(one),
      alike: one.alike.map(curbcut.identify),
    }));
  });

/** Whether a trigger can still be seen, as Escape may have closed what held it. @param {string} name */
export function isShown(name) {
  const element = curbcut.named(name);
  return element !== null && curbcut.isVisible(element);
}

/** Starts watching a new load. */
export const resumeTrials = () => void (stopWatching = watchContent());

export function endTrials() {
  stopWatching();
  curbcut.endAction();
}

/** Whether a layer keeps the pointer from the page, once the last key has been answered. */
export async function isBlocked() {
  await curbcut.settle();
  return curbcut.modal() !== null;
}

/** Focuses a control that may close that layer, and says whether there is one. @param {number} attempt */
export function focusCloser(attempt) {
  const modal = curbcut.modal();
  const closer = modal && curbcut.closers(modal)[attempt];
  closer?.focus();
  return Boolean(closer);
}

/**
 * Starts a trial. Focuses a focus trigger, and says where a pointer meets it; null if it cannot.
 * @param {string} name
 * @param {Trigger["by"]} by
 */
export async function prepare(name, by) {
  // A slide show that the last trial restarted would otherwise run on in this one.
  curbcut.endAction();
  popup = null;
  const element = curbcut.named(name);
  trigger = { element: element ?? document.documentElement, by };
  if (!element) return null;
  const place = () => {
    const { x, y } = element.getBoundingClientRect();
    return Object.values(onScreen(x, y)).join();
  };
  const before = place();
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  if (place() !== before) await curbcut.nextFrame();
  await curbcut.answerTimers();
  curbcut.skipAnimations(OPENING_DELAY);
  noteShown(element);
  const point = curbcut.pointOn(element);
  if (by === "focus") element.focus();
  return point && onScreen(point.x, point.y);
}

/** The way from the trigger to the popup: the middle of any gap, then inside. @param {DOMRect} to */
const wayTo = (to) => {
  const from = trigger.element.getBoundingClientRect();
  // Where the boxes overlap along an axis, this is the middle of the overlap; else, of the gap.
  const x = (Math.max(from.left, to.left) + Math.min(from.right, to.right)) / 2;
  const y = (Math.max(from.top, to.top) + Math.min(from.bottom, to.bottom)) / 2;
  const gap = Math.max(
    from.left - to.right,
    to.left - from.right,
    from.top - to.bottom,
    to.top - from.bottom,
  );
  /** @type {(value: number, low: number, high: number) => number} */
  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  const inside = [clamp(x, to.left + 8, to.right - 8), clamp(y, to.top + 8, to.bottom - 8)];
  const centre = [to.x + to.width / 2, to.y + Math.min(to.height / 2, 24)];
  const points = [...(gap > 2 ? [[x, y]] : []), inside, centre];
  const reachable = points.every(([a, b]) => a >= 0 && b >= 0 && a < innerWidth && b < innerHeight);
  return {
    gap: Math.max(0, Math.round(gap)),
    way: reachable ? points.map(([across, down]) => onScreen(across, down)) : [],
  };
};

/** How a message names an element. @param {Element} element */
function labelOf(element) {
  const [label] = /** @type {HTMLInputElement} */ (element).labels ?? [];
  const named = ["aria-label", "placeholder", "title", "name"].map((a) => element.getAttribute(a));
  const own = curbcut.is(element, "select") && !label ? "" : curbcut.text(label ?? element);
  const text = own || named.find(Boolean);
  return text ? `"${curbcut.cut(text, 40)}"` : curbcut.nameOf(element);
}

/** What the trigger has revealed; null if nothing. Java: `PopupTrial.Appeared`. */
export async function appeared() {
  // In steps, to catch content that comes late and content that soon goes.
  popup = null;
  for (let waited = 0; !popup && waited < OPENING_DELAY; waited += 500) {
    const before = curbcut.mutationCount();
    await wait(500);
    const mayBeNew = curbcut.mutationCount() > before || document.querySelector(":popover-open");
    if (waited === 0 || mayBeNew) popup = findPopup(trigger.element);
  }
  const dialog = popup && curbcut.closest(popup.element, "dialog:modal, [aria-modal=true i]");
  if (!popup || (dialog && !curbcut.contains(dialog, trigger.element))) return null;
  const rect = popup.rect();
  const covered = coveredBy(popup, trigger.element);
  const shared = curbcut.intersect(rect, trigger.element.getBoundingClientRect());
  const { gap, way } = wayTo(rect);
  const content = {
    text: curbcut.cut(popup.text, 60),
    covers: covered && labelOf(covered),
    within:
      shared.width * shared.height > 0.9 * rect.width * rect.height ||
      (covered instanceof SVGElement &&
        covered.closest("svg:not(svg *)")?.contains(trigger.element)) === true,
    error: curbcut.is(popup.element, ERRORS),
    gap,
  };
  return { content, way };
}

/**
 * Whether the content is still shown after a time.
 * @param {string} _ a name in this frame
 * @param {number} milliseconds
 * @param {boolean} finish whether what has begun by then also comes to its end
 */
export async function remains(_, milliseconds, finish) {
  await (finish ? wait(milliseconds) : curbcut.advance(milliseconds));
  return Boolean(popup?.isShown());
}

/** Ends a trial, and says whether the content is still shown. */
export async function release() {
  /** @type {HTMLElement | null} */ (curbcut.activeElement())?.blur();
  send(document.documentElement, ["over"]);
  await wait(OPENING_DELAY);
  return Boolean(popup?.isShown());
}
