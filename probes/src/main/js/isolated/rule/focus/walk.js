// Follows focus from Tab to Tab, and notes what the page does as each stop receives it (3.2.1).

import * as curbcut from "curbcut";
import { covers } from "./covers.js";
import { rings } from "./rings.js";
import { stage } from "./stage.js";
import { controls } from "../keyboard/controls.js";

const FRAMES = "iframe, frame, object, embed";

/** @type {Trail} */
export const trail = { stops: [], breaks: new Set(), items: [] };

/** @type {Set<Element>} */
const visited = new Set();
/** @type {Set<Element>} */
const judged = new Set();
/** The focus events since the last key, in order. @type {{target: HTMLElement, event: Event}[]} */
let received = [];
/** The changes of context since the last key. @type {{deed: string, direct: boolean}[]} */
let deeds = [];
/** @type {Element | null} */
let openModal = null;
let mutationsSeen = 0;
let broken = false;
let started = false;
let keyCancelled = () => false;
/** Where the walk starts on a page that has put focus elsewhere. */
const origin = document.createElement("span");

/** @param {string} deed */
const note = (deed) =>
  deeds.push({ deed, direct: received.some(({ event }) => event.eventPhase !== Event.NONE) });

const listen = () => {
  // Focus events that stay within a shadow root never reach the window.
  for (const root of [window, ...stage.roots.slice(1)]) {
    const onFocus = (/** @type {Event} */ event) => {
      const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
      if (target instanceof Element && event.isTrusted) received.push({ target, event });
    };
    root.addEventListener("focus", onFocus, true);
  }
  const onKey = (/** @type {Event} */ event) => {
    keyCancelled = () => event.defaultPrevented;
    received = [];
    deeds = [];
  };
  addEventListener("keydown", onKey, true);
  addEventListener("curbcut-context", (event) => note(Reflect.get(event, "detail")));
  addEventListener("submit", () => note("submits a form"), true);
  Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
    const { url, sameDocument } = event.destination;
    const place = curbcut.cut(url.replace(location.origin, ""));
    if (!sameDocument) note(`goes to ${place}`);
    else if (new URL(url).pathname !== location.pathname) note(`changes the route to ${place}`);
  });
};

/** Starts listening, and says how many stops the markup has. */
export function begin() {
  if (started) return 0;
  started = true;
  stage.watch();
  stage.skip(5000);
  openModal = stage.modal();
  if (!curbcut.frame && (curbcut.activeElement() || location.hash)) {
    origin.tabIndex = 1;
    origin.style.position = "fixed";
    document.documentElement.prepend(origin);
    origin.focus();
  }
  rings.begin();
  listen();
  return stage.stops().length;
}

/** Whether a move of focus is a widget's own business. @param {Element} from @param {Element} to */
const isDelegation = (from, to) => {
  const { width, height } = from.getBoundingClientRect();
  const isControl = curbcut.is(from, `${curbcut.NATIVE}, ${curbcut.WIDGET}`);
  const isGuard = !isControl && (width <= 1 || height <= 1 || curbcut.text(from) === "");
  // A stand-in hands focus to the control that is drawn in its place.
  const over = curbcut.intersect(curbcut.box(from), curbcut.box(to));
  const widget = curbcut.closest(from, `${controls.COMPOSITE}, [role=combobox], label`);
  return (
    isGuard ||
    !curbcut.isVisible(from) ||
    (over.width >= width / 2 && over.height >= height / 2 && !curbcut.closest(to, stage.DIALOG)) ||
    curbcut.contains(widget ?? from, to) ||
    (openModal !== null && curbcut.contains(openModal, to))
  );
};

/** What focus on the element has changed; null if nothing. @param {HTMLElement} element */
const changeOfContext = (element) => {
  if (deeds.length > 0) return deeds[0];
  const active = curbcut.activeElement();
  if (mutationsSeen !== stage.mutations) {
    mutationsSeen = stage.mutations;
    const modal = stage.modal();
    if (modal && !openModal && !curbcut.contains(modal, element)) {
      return { deed: `opens the dialog ${stage.label(modal)} over the page`, direct: true };
    }
  }
  if (!active) {
    const gone = !element.isConnected || !curbcut.isRendered(element);
    return { deed: "throws focus away, so that nothing has it", direct: !gone };
  }
  return active === element || isDelegation(element, active)
    ? null
    : { deed: `moves focus to ${stage.label(active)}`, direct: true };
};

/** A timer may have fired by chance, or for the stop before. @param {HTMLElement} element */
const happensAgain = async (element) => {
  element.blur();
  await controls.hurry();
  deeds = [];
  element.focus();
  await controls.hurry();
  return changeOfContext(element) !== null;
};

/** @param {HTMLElement} element */
const judgeContext = async (element) => {
  if (judged.has(element)) return;
  judged.add(element);
  const change = changeOfContext(element);
  if (!change) {
    if (trail.stops.length > 25) return;
    const message = "Receiving focus changes neither the page, the window nor where focus is.";
    trail.items.push(curbcut.pass(element, "3.2.1", "context-on-focus", message));
    return;
  }
  const { deed } = change;
  const message = `As soon as Tab brings focus to this element, the page ${deed}.`;
  if (!change.direct && !(element.isConnected && (await happensAgain(element)))) {
    const doubt = `${message} That happened only once: check whether focus is the cause.`;
    trail.items.push(curbcut.candidate(element, "3.2.1", "context-on-focus", doubt, { deed }));
    return;
  }
  trail.items.push(curbcut.violation(element, "3.2.1", "context-on-focus", message, { deed }));
  if (deed.startsWith("throws")) {
    const unseen = "A script removes focus as soon as this element receives it, so none is shown.";
    trail.items.push(curbcut.violation(element, "2.4.7", "focus-removed", unseen));
  }
};

/** @param {HTMLElement} element */
const record = (element) => {
  if (!visited.has(element)) trail.stops.push(element);
  visited.add(element);
  if (broken) trail.breaks.add(element);
  broken = false;
};

/** Reports a stop that an open modal blocks, and says whether it is one. @param {HTMLElement} element */
const isBehindModal = (element) => {
  if (!openModal || !curbcut.isVisible(openModal) || curbcut.contains(openModal, element)) {
    return false;
  }
  // A banner may claim to be modal and still leave the page usable.
  const { x, y, width, height } = element.getBoundingClientRect();
  const [top] = stage.stack(element, x + width / 2, y + height / 2);
  if (!top || !curbcut.isVisible(element)) return false;
  if (curbcut.contains(element, top) || curbcut.contains(top, element)) return false;
  if (!trail.items.some(({ check }) => check === "behind-modal")) {
    const message = `While this dialog blocks the page, Tab goes to ${stage.label(element)} behind it.`;
    trail.items.push(curbcut.violation(openModal, "2.4.3", "behind-modal", message));
  }
  return true;
};

/** Takes in the stop that the last Tab came to. Java: `Tour.Step`. */
export async function arrive() {
  origin.remove();
  await controls.hurry();
  stage.skip(2000);
  const first = received[0]?.target;
  const held = curbcut.activeElement();
  if (held && curbcut.is(held, FRAMES)) {
    record(/** @type {HTMLElement} */ (held));
    return { state: "FRAME", frame: curbcut.selector(held) };
  }
  if (!first && !held) return { state: "OUT" };
  const fresh = first && !visited.has(first);
  const reached = fresh && first.isConnected ? curbcut.selector(first) : null;
  if (fresh) await judgeContext(first);
  const active = /** @type {HTMLElement | null} */ (curbcut.activeElement());
  const isNew = active !== null && !visited.has(active);
  const stayed = !first && !keyCancelled();
  received = [];
  deeds = [];
  if (fresh && !active) record(first);
  if (fresh && first !== active) visited.add(first);
  if (!active || !isNew) return { state: fresh ? "NEW" : stayed ? "STAYED" : "AGAIN", reached };
  const hidden = await covers.check(active, "Tab");
  // It is dimmed now, and is met again once the dialog has been closed.
  if (isBehindModal(active)) return { state: "AGAIN" };
  record(active);
  return { state: "NEW", reached, subject: hidden ? null : await rings.subject(active) };
}

export async function modalIsOpen() {
  if (stage.mutations > 0 || !started) await stage.rest();
  openModal = stage.modal();
  return openModal !== null;
}

/** Focuses a control that may close the open modal. @param {number} attempt */
export function focusCloser(attempt) {
  const closer = openModal && stage.closers(openModal)[attempt];
  closer?.focus();
  return Boolean(closer);
}

const unvisited = () =>
  stage.stops().filter((stop) => !visited.has(stop) && !curbcut.is(stop, "input[type=radio]"));

/** Focuses the first stop that Tab has not come to, and says whether there is one. */
export function resume() {
  broken = true;
  return unvisited().some((stop) => {
    received = [];
    deeds = [];
    stop.focus();
    return received.length > 0;
  });
}

export function walked() {
  return trail.items.splice(0);
}
