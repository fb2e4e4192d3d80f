// Follows focus from key to key.

import * as curbcut from "curbcut";
import { controls } from "./controls.js";

const EMBEDDED = "iframe, frame, object, embed";
const DIALOG = "dialog, [role~=dialog i], [role~=alertdialog i], [aria-modal=true i]";
const FIELD =
  "textarea, select, input:not([type=button], [type=submit], [type=reset], [type=image])";

/** One stop each, with no stops of the browser's own inside. */
const PLAIN_STOP =
  "a[href], button, summary, select, input[type=checkbox], [tabindex='0']:is(div, span, li)";
const PROOFS = 2;
const MAX_GLIDE = 200;

/** The element that last received focus since `whereIsFocus`. @type {Element | null} */
let received = null;
/** @type {KeyboardEvent | null} */
let lastKey = null;
/** @type {Set<Element>} */
let known = new Set();
/** The blur with which Tab took focus out of the page. @type {Event | null} */
let departure = null;
let recalled = false;
let begun = false;
let altered = false;

const liveTabbables = () =>
  curbcut.walk().filter((element) => curbcut.isTabbable(element) && curbcut.isLive(element));

/** Starts listening, and names the controls before anything moves them. */
export function begin() {
  if (begun) return;
  begun = true;
  const all = curbcut.walk();
  // Focus events that stay within a shadow root never reach the window.
  for (const root of [window, ...all.flatMap((element) => curbcut.shadowRoot(element) ?? [])]) {
    root.addEventListener(
      "focus",
      (event) => {
        const [target] = event.composedPath();
        if (!(target instanceof Element)) return;
        received = target;
        // From within the blur handler, a script stops focus leaving; later, it may be too late.
        recalled ||= departure?.eventPhase === Event.NONE;
      },
      true,
    );
  }
  addEventListener("keydown", (event) => (lastKey = event), true);
  addEventListener(
    "blur",
    (event) => {
      const byTab =
        lastKey?.key === "Tab" && !lastKey.defaultPrevented && lastKey.eventPhase === Event.NONE;
      if (byTab && !received && !curbcut.frame && !event.relatedTarget) departure ??= event;
    },
    true,
  );
  all
    .filter((element) => curbcut.is(element, `${curbcut.NATIVE}, [tabindex]`))
    .forEach(controls.name);
  known = new Set(liveTabbables());
  new MutationObserver(() => (altered = true)).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
  });
}

/** Takes focus and scrolling back to the start; false if the page has changed in other ways. */
export function rewind() {
  /** @type {HTMLElement | null} */ (curbcut.activeElement())?.blur?.();
  scrollTo({ left: 0, top: 0, behavior: "instant" });
  return !altered;
}

/** Whether Enter may do something other than leave the page or edit a value. @param {Element} element */
const isButton = (element) => {
  if (curbcut.is(element, `${FIELD}, ${EMBEDDED}, audio, video`)) return false;
  const destination = controls.destination(element);
  return (
    destination === null ||
    curbcut.is(element, "[href^='#'], [onclick], [role], [aria-haspopup], [aria-controls]")
  );
};

/** @param {Element} element */
const stopAt = (element) => ({
  element: controls.describe(element),
  embedded: curbcut.is(element, EMBEDDED),
  operable: curbcut.is(element, `${curbcut.NATIVE}, ${curbcut.WIDGET}, [onclick]`),
  button: isButton(element),
  field: curbcut.is(element, FIELD),
  in_dialog: curbcut.closest(element, DIALOG) !== null,
  destination: controls.destination(element),
});

/**
 * Where focus is once the page has answered the last key; null if it is nowhere in this frame.
 * @param {boolean} finish whether to skip to the end of transitions too
 */
export async function whereIsFocus(finish) {
  await (finish ? controls.finish() : controls.hurry());
  const active = curbcut.activeElement();
  const held = active && (active instanceof HTMLAreaElement || curbcut.isRendered(active));
  const element = held ? active : received && curbcut.isRendered(received) ? received : null;
  const untouched = !received && !lastKey?.defaultPrevented;
  const wasRecalled = recalled;
  received = lastKey = departure = null;
  recalled = false;
  return element && { ...stopAt(element), dropped: !held, untouched, recalled: wasRecalled };
}

/** The stops that the markup promises; null if it has content whose stops it does not show. */
export function predictedStops() {
  return curbcut.all(EMBEDDED).length > 0 || controls.modal() ? null : shownStops();
}

export function shownStops() {
  return liveTabbables().map(stopAt);
}

/** Whatever Tab may stop on, in the order of the markup. @type {Element[]} */
let route = [];
/** @type {Map<Element, number>} */
let places = new Map();
/** @type {Set<Element>} */
const passed = new Set();
/** How often a real key has made each kind of step just as the markup promised. @type {Map<string, number>} */
const proven = new Map();
/** The step that the next real key should make. @type {{to: Element, kind: string} | null} */
let expected = null;

/** Begins a walk that `glide` shortens. */
export function setOut() {
  const all = curbcut.walk();
  const reordered = all.some((element) => Number(element.getAttribute("tabindex")) > 0);
  const mayStop = (/** @type {Element} */ e) =>
    curbcut.is(e, `${curbcut.NATIVE}, [tabindex], ${EMBEDDED}`) ||
    ((e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1) &&
      /auto|scroll/.test(getComputedStyle(e).overflow));
  route = reordered ? [] : all.filter(mayStop);
  places = new Map(route.map((element, place) => [element, place]));
  passed.clear();
  expected = null;
}

/** The plain step that Tab should make next; null if only the browser can tell. @param {Element} from @param {boolean} backward */
const nextStep = (from, backward) => {
  const way = backward ? -1 : 1;
  for (let place = (places.get(from) ?? NaN) + way; route[place]; place += way) {
    const to = route[place];
    if (!curbcut.isRendered(to) || curbcut.is(to, ":disabled, [tabindex^='-']")) continue;
    const plain = [from, to].every((e) => curbcut.is(e, PLAIN_STOP) && curbcut.isLive(e));
    const kind = [backward, ...[from, to].map((e) => `${e.localName}.${e.getAttribute("class")}`)];
    return plain && !passed.has(to) ? { to, kind: kind.join() } : null;
  }
  return null;
};

/**
 * Moves on from where a real Tab has left focus, for as long as the steps are of a kind that real
 * keys have proven. Each still gets its key and focus events, and the page's answer.
 * @param {boolean} backward
 */
export async function glide(backward) {
  const stops = [];
  let active = curbcut.activeElement();
  if (expected && expected.to === active) {
    proven.set(expected.kind, (proven.get(expected.kind) ?? 0) + 1);
  }
  while (active) {
    passed.add(active);
    expected = nextStep(active, backward);
    if (!expected || (proven.get(expected.kind) ?? 0) < PROOFS || stops.length >= MAX_GLIDE) break;
    const key = { key: "Tab", code: "Tab", keyCode: 9, shiftKey: backward };
    const init = { ...key, bubbles: true, cancelable: true, composed: true };
    const free = active.dispatchEvent(new KeyboardEvent("keydown", init));
    if (free && curbcut.activeElement() === active)
      /** @type {HTMLElement} */ (expected.to).focus();
    curbcut.activeElement()?.dispatchEvent(new KeyboardEvent("keyup", init));
    const stop = await whereIsFocus(false);
    if (stop) stops.push(stop);
    active = curbcut.activeElement() === expected.to ? expected.to : null;
  }
  if (!active) expected = null;
  return stops;
}

/** One of each kind among those that are in this frame. @param {string[]} buttons */
export function unlikeButtons(buttons) {
  const own = buttons.filter((name) => controls.named(name));
  const kinds = Map.groupBy(own, (name) => {
    const button = /** @type {Element} */ (controls.named(name));
    // Buttons that look alike but do different things begin with different verbs.
    const verb = (button.ariaLabel ?? button.textContent).trim().split(/\s/)[0];
    return controls.kind(button) + verb.replace(/\d+/g, "");
  });
  return [...kinds.values()].map(([first]) => first);
}

/** Says whether the element took focus and kept it. @param {string} name */
export async function takeFocus(name) {
  const element = controls.named(name);
  element?.focus?.();
  await controls.hurry();
  return element !== null && curbcut.activeElement() === element;
}

/** What the markup puts in the Tab order, less radio buttons, which share one stop. */
export function tabbables() {
  return liveTabbables()
    .filter((element) => !curbcut.is(element, `${EMBEDDED}, input[type=radio]`))
    .map(controls.name);
}

/** The first control to have appeared since the last call. */
export function newTabbable() {
  const now = liveTabbables();
  const first = now.find((element) => !known.has(element));
  known = new Set(now);
  return first && controls.name(first);
}

export function modalIsOpen() {
  return controls.modal() !== null;
}

/** The text that a user can read, or hears as a control's label or description. */
export function pageText() {
  return curbcut.walk().flatMap((element) => {
    const shadow = curbcut.shadowRoot(element);
    const blocks = element === document.body ? [element] : [...(shadow?.children ?? [])];
    const hints = ["title", "placeholder", "aria-label", "aria-description", "aria-keyshortcuts"];
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const texts = [
      ...blocks
        .filter(curbcut.isRendered)
        .map((block) => /** @type {HTMLElement} */ (block).innerText),
      ...hints.map((hint) => element.getAttribute(hint)),
      ...(element.getAttribute("aria-describedby")?.split(/\s+/) ?? []).map(
        (id) => root.getElementById(id)?.textContent,
      ),
    ].filter(Boolean);
    return texts.length > 0 && curbcut.isRendered(element) ? texts : [];
  });
}
