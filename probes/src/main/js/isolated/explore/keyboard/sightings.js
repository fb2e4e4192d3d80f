// Observes a stop as Tab first brings focus to it.

import * as curbcut from "curbcut";
import { coverOf } from "./covers.js";
import { since } from "./focus-events.js";
import { noteOutlines, ringOf } from "./rings.js";
import { labelOf } from "./stops.js";

/** In characters: more than a hint. */
const MUCH_TEXT = 80;

/** Each stop once, in the order in which Tab came to them. @type {Set<HTMLElement>} */
export const visited = new Set();
/** @type {Set<Element>} */
const reached = new Set();
/** @type {Element | null} */
let openModal = null;
let mutationsSeen = 0;

export function beginSightings() {
  openModal = curbcut.modal();
  mutationsSeen = curbcut.mutationCount();
  noteOutlines();
}

export async function modalIsOpen() {
  await curbcut.settle();
  openModal = curbcut.modal();
  return openModal !== null;
}

/** Focuses a control that may close the open modal. @param {number} attempt */
export function focusCloser(attempt) {
  const closer = openModal && curbcut.closers(openModal)[attempt];
  closer?.focus();
  return Boolean(closer);
}

/** Whether a move of focus is a widget's own business. @param {Element} from @param {Element} to */
const isDelegation = (from, to) => {
  const { width, height } = from.getBoundingClientRect();
  const isControl = curbcut.is(from, `${curbcut.NATIVE}, ${curbcut.WIDGET}`);
  const isGuard = !isControl && (width <= 1 || height <= 1 || curbcut.text(from) === "");
  // A stand-in hands focus to the control that is drawn in its place.
  const over = curbcut.intersect(curbcut.box(from), curbcut.box(to));
  const widget = curbcut.closest(from, `${curbcut.COMPOSITE}, [role=combobox], label`);
  return (
    isGuard ||
    !curbcut.isVisible(from) ||
    (over.width >= width / 2 &&
      over.height >= height / 2 &&
      !curbcut.closest(to, curbcut.DIALOG)) ||
    curbcut.contains(widget ?? from, to) ||
    (openModal !== null && curbcut.contains(openModal, to))
  );
};

/** What focus on the element has changed; null if nothing. @param {HTMLElement} element */
const changeOfContext = (element) => {
  if (since.deeds.length > 0) return since.deeds[0];
  const active = curbcut.activeElement();
  if (mutationsSeen !== curbcut.mutationCount()) {
    mutationsSeen = curbcut.mutationCount();
    const modal = curbcut.modal();
    // Suggestions may dim the page while their field keeps focus and stays usable.
    const isUsable = () => active === element && curbcut.pointOn(element) !== null;
    if (modal && !openModal && !curbcut.contains(modal, element) && !isUsable()) {
      return { deed: `opens the dialog ${labelOf(modal)} over the page`, direct: true };
    }
  }
  if (!active) {
    const gone = !element.isConnected || !curbcut.isRendered(element);
    return { deed: "throws focus away, so that nothing has it", direct: !gone };
  }
  return active === element || isDelegation(element, active)
    ? null
    : { deed: `moves focus to ${labelOf(active)}`, direct: true };
};

/** A tab may show its panel on focus. @param {Element} element */
const hasReplacedMuch = (element) =>
  since.removed > MUCH_TEXT &&
  since.removed > curbcut.text(document.documentElement).length / 3 &&
  !curbcut.is(element, "[role~=tab i]");

/** A timer may have fired by chance, or for the stop before. @param {HTMLElement} element */
const happensAgain = async (element) => {
  element.blur();
  await curbcut.answerTimers();
  since.deeds = [];
  element.focus();
  await curbcut.answerTimers();
  return changeOfContext(element) !== null;
};

/** Java: `FocusSightings.ContextChange`. @param {HTMLElement} element */
async function contextChange(element) {
  const change = changeOfContext(element);
  if (!change) {
    return hasReplacedMuch(element)
      ? { deed: "replaces much of its text", caused: true, drops_focus: false, in_place: true }
      : null;
  }
  const { deed, direct } = change;
  const caused = direct || (element.isConnected && (await happensAgain(element)));
  return { deed, caused, drops_focus: deed.startsWith("throws") };
}

/** The open modal, if it blocks the stop. Java: `FocusSightings.Blocked`. @param {HTMLElement} element */
function blocked(element) {
  if (!openModal || !curbcut.isVisible(openModal) || curbcut.contains(openModal, element))
    return null;
  // A banner may claim to be modal and still leave the page usable.
  const { x, y, width, height } = element.getBoundingClientRect();
  const [top] = curbcut.stackAt(element, x + width / 2, y + height / 2);
  if (!top || !curbcut.isVisible(element)) return null;
  if (curbcut.contains(element, top) || curbcut.contains(top, element)) return null;
  return { dialog: curbcut.identify(openModal), stop: labelOf(element) };
}

/** What is new about where focus has come to. Java: `FocusObserver.Sighting`. */
export async function sight() {
  const first = since.received[0]?.target;
  const arrival = first &&
    !reached.has(first) && {
      reached: curbcut.identify(first),
      context: await contextChange(first),
    };
  reached.add(first);
  const active = /** @type {HTMLElement | null} */ (curbcut.activeElement());
  if (!active || visited.has(active)) return { ...arrival };
  const cover = await coverOf(active);
  const behind = blocked(active);
  // It is dimmed now, and is met again once the dialog has been closed.
  if (behind) return { ...arrival, cover, blocked: behind };
  visited.add(active);
  const ring = cover ? null : await ringOf(active, visited);
  return { ...arrival, focused: curbcut.identify(active), cover, ...ring };
}
