// The in-page half of a trial of content that appears on hover or focus (1.4.13).

import * as curbcut from "curbcut";
import { reveals } from "./reveals.js";
import { stage } from "../focus/stage.js";
import { findTriggers } from "./triggers.js";
import { controls } from "../keyboard/controls.js";

const OPENING_DELAY = 1500;
const ERRORS = "[role=alert], [class*=error i], [class*=invalid i], [id*=error i]";

/** @type {Trigger[]} */
let triggers = [];
/** @type {Trigger} */
let trigger;
/** @type {Popup | null} */
let popup = null;

/** @param {number} milliseconds */
const advance = (milliseconds) =>
  dispatchEvent(new CustomEvent("curbcut-advance", { detail: milliseconds }));

/** Lets a time pass, and whatever it starts come to its end. @param {number} milliseconds */
const wait = async (milliseconds) => {
  let turn = 0;
  await stage.rest(() => {
    // A framework may set its timer only as it renders, a frame after the event.
    const time = turn++ < 2 ? milliseconds / 2 : 50;
    advance(time);
    stage.skip(time);
  });
};

/** A point of this frame, in the viewport of the top document. @param {number} x @param {number} y */
const onScreen = (x, y) => {
  for (let view = /** @type {Window} */ (window); view.frameElement; view = view.parent) {
    const frame = view.frameElement.getBoundingClientRect();
    x += frame.x + view.frameElement.clientLeft;
    y += frame.y + view.frameElement.clientTop;
  }
  return { x, y };
};

/** @param {Element} element @param {string[]} types */
const send = (element, types) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, pointerType: "mouse" };
  for (const type of types.flatMap((end) => [`pointer${end}`, `mouse${end}`])) {
    const bubbles = !/enter|leave/.test(type);
    element.dispatchEvent(new PointerEvent(type, { ...at, bubbles, composed: true, view: window }));
  }
};

/** Whether a script changes anything; far quicker to learn than by a real pointer. @param {Trigger} tried */
const stirs = async ({ element, by }) => {
  const state = () => stage.mutations + document.querySelectorAll(":popover-open").length;
  const settle = async () => {
    for (let turn = 0; turn < 2; turn++) {
      await new Promise((done) => Reflect.get(window, "scheduler").postTask(done));
      advance(OPENING_DELAY);
    }
    await null;
  };
  const before = state();
  if (by === "hover") send(element, ["over", "enter", "move"]);
  else element.focus({ preventScroll: true });
  await settle();
  const stirred = state() !== before;
  if (by === "hover") send(element, ["out", "leave"]);
  else element.blur();
  send(document.documentElement, ["over"]);
  await settle();
  return stirred;
};

/** Java: `PopupTrial.Trigger`. @param {Parameters<typeof findTriggers>[0]} listeners */
export async function listTriggers(listeners) {
  stage.watch();
  stage.skip(5000);
  advance(0);
  const all = findTriggers(listeners);
  if (all.length > 0) reveals.mark(all[0].element);
  triggers = [];
  for (const one of all) {
    const known = triggers.some(({ element, by }) => element === one.element && by === one.by);
    if (!known && (one.styled || (await stirs(one)))) triggers.push(one);
  }
  if (stage.mutations > 0) await wait(OPENING_DELAY);
  return triggers.map(({ element, by }, index) => ({
    element: curbcut.describe(element),
    by,
    index,
  }));
}

/** @param {Element} element */
const aimAt = (element) => {
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  for (const rect of element.getClientRects()) {
    const { x, y, width, height } = curbcut.intersect(rect, screen);
    for (const part of [0.5, 0.15, 0.85]) {
      const [across, down] = [x + width * part, y + height * part];
      const [hit] = stage.stack(element, across, down);
      if (hit && curbcut.contains(element, hit)) return onScreen(across, down);
    }
  }
  return null;
};

/**
 * Starts a trial. Focuses a focus trigger, and says where a pointer meets it; null if it cannot.
 * @param {string} _ a selector in this frame
 * @param {number} index
 */
export async function prepare(_, index) {
  trigger = triggers[index];
  const { element, by } = trigger;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  await controls.nextFrame();
  stage.skip(OPENING_DELAY);
  reveals.mark(element);
  const point = aimAt(element);
  if (by === "focus") element.focus();
  return point;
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

/** What the trigger has revealed; null if nothing. Java: `PopupTrial.Content`. */
export async function appeared() {
  // In steps, to catch content that comes late and content that soon goes.
  popup = null;
  for (let waited = 0; !popup && waited < OPENING_DELAY; waited += 500) {
    await wait(500);
    popup = reveals.find(trigger.element);
    if (trigger.styled && stage.mutations === 0) break;
  }
  if (!popup || curbcut.closest(popup.element, "dialog:modal, [aria-modal=true i]")) return null;
  const rect = popup.rect();
  const covered = reveals.covered(popup, trigger.element);
  const shared = curbcut.intersect(rect, trigger.element.getBoundingClientRect());
  return {
    text: curbcut.cut(popup.text, 60),
    covers: covered && stage.label(covered),
    within: shared.width * shared.height > 0.9 * rect.width * rect.height,
    error: curbcut.is(popup.element, ERRORS),
    ...wayTo(rect),
  };
}

/**
 * Whether the content is still shown after a time.
 * @param {string} _ a selector in this frame
 * @param {number} milliseconds
 * @param {boolean} finish whether what has begun by then also comes to its end
 */
export async function remains(_, milliseconds, finish) {
  if (finish) {
    await wait(milliseconds);
  } else {
    advance(milliseconds);
    stage.skip(milliseconds);
  }
  return Boolean(popup?.isShown());
}

/** Ends a trial, and says whether the content is still shown. */
export async function release() {
  /** @type {HTMLElement | null} */ (curbcut.activeElement())?.blur();
  send(document.documentElement, ["over"]);
  await wait(OPENING_DELAY);
  return Boolean(popup?.isShown());
}
