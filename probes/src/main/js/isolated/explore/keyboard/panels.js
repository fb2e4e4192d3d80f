// Watches focus as a button opens a dialog or menu, and as that closes again.

import * as curbcut from "curbcut";
import { labelOf } from "./stops.js";

const BUTTONS =
  "button, [role=button], [role=menuitem], input[type=button], a[href^='#'], a[href^='javascript:' i]," +
  " [onclick], [aria-haspopup]";
/** How long a dialog may take to move focus, as it does once its transition has ended. */
const LATE_FOCUS = 3000;
const NO_OPENER =
  "[role=tab], [role=combobox], [type=reset], input:not([type=button]), select, textarea," +
  " form button:not([type=button], [aria-haspopup], [onclick])";

/** @type {HTMLElement} */
let pressed = document.body;
/** @type {Element} */
let panel = document.body;
/** The stops that could be seen before the opener was pressed. @type {HTMLElement[]} */
let shownBefore = [];
let mutationsBefore = -1;
let mayOpen = false;

const shownStops = () => curbcut.visible(curbcut.stops());

/** Notes a button that is about to be pressed. @param {HTMLElement} button @param {boolean} changed whether the page has, since the last */
export function notePress(button, changed) {
  pressed = button;
  if (changed) shownBefore = shownStops();
  mutationsBefore = curbcut.mutationCount();
  const target = document.getElementById(button.getAttribute("href")?.slice(1) ?? "");
  mayOpen =
    curbcut.is(button, BUTTONS) &&
    !curbcut.is(button, NO_OPENER) &&
    curbcut.isVisible(button) &&
    !(target && curbcut.isVisible(target)) &&
    document.querySelector("script, [onclick]") !== null;
}

/** What Enter on the opener has brought up; null if nothing with controls. Java: `PanelFocus.Panel`. */
export const opened = () => (mayOpen ? curbcut.whileStill(findPanel) : null);

function findPanel() {
  if (mutationsBefore === curbcut.mutationCount() && !document.querySelector(":target"))
    return null;
  const before = new Set(shownBefore);
  const items = curbcut.all("[role^=menuitem]").filter((e) => !curbcut.isTabbable(e));
  const appeared = shownStops().filter((stop) => !before.has(stop));
  const controlled = pressed.ariaControlsElements?.[0];
  const members = appeared.length > 0 ? appeared : items.filter(curbcut.isVisible);
  const modal = curbcut.modal();
  if (!pressed.isConnected || (modal && curbcut.contains(modal, pressed))) return null;
  if (!modal && members.length === 0) return null;
  const holder = modal ?? /** @type {Element[]} */ (members).reduce(curbcut.common);
  const own = curbcut.chain(holder).filter((e) => !curbcut.contains(e, pressed));
  const layer = own.findLast((e) => /fixed|absolute/.test(getComputedStyle(e).position));
  const dialog = own.find((e) => curbcut.is(e, curbcut.DIALOG));
  const announced = curbcut.closest(holder, "[role=status], [role=alert], [aria-live]");
  const owned = controlled && curbcut.contains(controlled, holder);
  const declared = owned || curbcut.is(pressed, "[aria-haspopup], [aria-expanded=true]");
  if (!modal && (own.length === 0 || announced || !(layer || dialog || declared))) return null;
  panel = modal ?? dialog ?? layer ?? holder;
  const follows = (/** @type {Element} */ a, /** @type {Element} */ b) =>
    Boolean(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);
  return {
    adjacent: !shownBefore.some((e) => e !== pressed && follows(pressed, e) !== follows(panel, e)),
    opener: curbcut.identify(pressed),
    selector: curbcut.nameOf(panel),
    modal: modal !== null,
    popup: Boolean(modal || dialog || (layer && declared)),
    menu: curbcut.all("[role=menu], [role=listbox]", panel).length > 0,
    stops: curbcut.stops(panel).length,
  };
}

/** Where focus is, in relation to the panel and its opener. Java: `PanelFocus.Place`. */
export function whereabouts() {
  const held = curbcut.activeElement();
  const active = held?.ariaActiveDescendantElement ?? held;
  if (!active || !curbcut.isRendered(active)) return { zone: "NOWHERE", label: "", distance: 0 };
  const index = shownBefore.indexOf(/** @type {HTMLElement} */ (active));
  const wraps = curbcut.contains(active, panel) && !curbcut.contains(active, pressed);
  let zone = index >= 0 ? "PAGE" : "OTHER";
  if (curbcut.contains(panel, active) || wraps) zone = "PANEL";
  else if (active === pressed) zone = "OPENER";
  return { zone, label: labelOf(active), distance: index - shownBefore.indexOf(pressed) };
}

/** Runs the page's timers until they move focus, or for as long as they may take to. Java: `PanelFocus.Place`. */
export async function awaitFocus() {
  const before = curbcut.activeElement();
  const until = curbcut.runNextTimers(0, "long-frames").now + LATE_FOCUS;
  while (curbcut.activeElement() === before && curbcut.runNextTimers(until, "long-frames").ran) {
    await curbcut.nextMicrotasks();
  }
  await curbcut.settle();
  return whereabouts();
}

/** Those of the elements that are the panel's frame or its backdrop. @param {string} _ a name in this frame @param {string[]} names */
export const shellsAmong = (_, names) =>
  names.filter((name) => {
    const element = curbcut.named(name);
    return element && (curbcut.contains(element, panel) || fillsScreen(element));
  });

/** @param {Element} element */
function fillsScreen(element) {
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.95 && height >= innerHeight * 0.95 && !element.childElementCount;
}

/** Puts focus in the panel unless that has closed, and says whether it is open. */
export async function focusIfOpen() {
  if (await isClosed()) return false;
  const active = curbcut.activeElement();
  if (!active || !curbcut.contains(panel, active)) curbcut.stops(panel)[0]?.focus();
  return true;
}

/** Focuses the panel's last stop, or its first. @param {string} _ a name in this frame @param {boolean} first */
export function focusEdge(_, first) {
  curbcut
    .stops(panel)
    .at(first ? 0 : -1)
    ?.focus();
}

/** Focuses the control that should close the panel, and names it. */
export function aimAtCloser() {
  const isDialog = curbcut.modal() || curbcut.is(panel, curbcut.DIALOG);
  const closer = isDialog ? curbcut.closers(panel)[0] : pressed;
  closer?.focus();
  return closer && labelOf(closer);
}

export async function isClosed() {
  await curbcut.settle();
  return !panel.isConnected || !curbcut.isVisible(panel);
}
