// Tells what a moment has taken from the user.

import * as curbcut from "curbcut";
import { LOADING_MS, began, isEndless, moments } from "./moments.js";
import { showsProgress } from "./motion.js";

/** What is taken away sooner than this may be part of a slow start. */
const SETTLED_MS = 10000;
/** What appears sooner than this is late content, and no notice. */
const ARRIVAL_MS = 4000;
const FIELD = "input:not([type=button]), textarea, select, form button:not([type=button])";

export const pageElement = () => document.body ?? document.documentElement;

/** A framework empties a field that was filled behind its back whenever it draws it again. @param {Element} field */
const isBound = (field) =>
  curbcut.listenersOf(field, /^(input|change)$/).length > 0 || curbcut.delegatedTypes().has(field);

/**
 * The ability that a user loses at a moment, if any. Java: `LongWait.Loss`.
 * @param {Moment} moment
 */
export function lossAt({ at: time, destination, cleared, disabled, withdrawn }) {
  const at = time - began;
  /** @type {(element: Element, kind: string, sure: boolean, detail?: unknown, lineage?: Element[]) => Loss} */
  const loss = (element, kind, sure, detail = "", lineage = []) => ({
    at,
    element,
    kind,
    detail: String(detail),
    sure,
    lineage,
  });
  // A meta refresh fires in real time, and is reported by itself.
  if (destination && !document.querySelector("meta[http-equiv=refresh i]")) {
    const same = destination.split("#")[0] === document.URL.split("#")[0];
    // What follows a press may be its delayed answer.
    const sure = at > (began > LOADING_MS ? SETTLED_MS : LOADING_MS);
    if (began > LOADING_MS && at <= LOADING_MS) return null;
    return loss(
      pageElement(),
      same ? "RELOAD" : "DEPARTURE",
      sure,
      destination.replace(location.origin, ""),
    );
  }
  if (at <= LOADING_MS) return null;
  if (cleared.length > 0) {
    const erased = cleared.find((field) => !isBound(field));
    return loss(erased ?? cleared[0], "ERASURE", at > SETTLED_MS && erased !== undefined);
  }
  if (disabled.length > 0) {
    const field = disabled.find((control) => curbcut.is(control, FIELD));
    const control = field ?? disabled[0];
    return loss(control, "DISABLING", field !== undefined, disabled.length, curbcut.chain(control));
  }
  const field = withdrawn.find(({ element, original }) => original && curbcut.is(element, FIELD));
  const gone = field ?? withdrawn[0];
  if (!gone) return null;
  return loss(
    gone.element,
    "REMOVAL",
    at > SETTLED_MS && field !== undefined,
    withdrawn.length,
    gone.lineage,
  );
}

/** What goes round for ever, as slides do, is a matter of movement. @param {{lineage: Element[]}} change */
export const isRotation = ({ lineage }) => lineage.some(isEndless);

/** An element that has gone is stood for by the page. @param {Element} element */
export const described = (element) =>
  curbcut.identify(element.isConnected ? element : pageElement());

/** The text that timers have taken away for good, or brought late. Java: `LongWait.TextChange`. */
export function textChanges() {
  const isThere = (/** @type {TextChange} */ { element, text }) =>
    curbcut.isVisible(element) && element.textContent.replace(/\s+/g, " ").includes(text);
  return moments.flatMap(({ at, appeared, vanished }) => {
    const gone = at - began > LOADING_MS ? vanished.filter((change) => !isThere(change)) : [];
    const come = at - began > ARRIVAL_MS ? appeared : [];
    /** @param {TextChange[]} changes */
    const telling = (changes) =>
      changes.filter(
        (change) =>
          /[\p{L}\d]{2}/u.test(change.text) &&
          !isRotation(change) &&
          !showsProgress(change.element),
      );
    const [went, came] = [telling(gone), telling(come)];
    const [first] = [...went, ...came];
    const joined = (/** @type {TextChange[]} */ changes) =>
      curbcut.cut(changes.map(({ text }) => text).join(" "), 200);
    return first
      ? {
          at: at - began,
          element: described(first.element),
          went: joined(went),
          came: joined(came),
        }
      : [];
  });
}
