// Watches focus as a button opens a dialog or menu, and as that closes again (2.4.3).

import * as curbcut from "curbcut";
import { stage } from "./stage.js";
import { controls } from "../keyboard/controls.js";

const BUTTONS =
  "button, [role=button], [role=menuitem], input[type=button], a[href^='#'], a[href^='javascript:' i]," +
  " [onclick], [aria-haspopup]";
const NO_OPENER =
  "[role=tab], [role=combobox], [type=reset], input:not([type=button]), select, textarea," +
  " form button:not([type=button], [aria-haspopup], [onclick])";
const HINTED = "[aria-haspopup], [data-toggle=modal], [data-bs-toggle=modal], [aria-controls]";
/** Buttons that look alike mostly act alike, but a page may style all of its buttons one way. */
const MAX_PER_LIKENESS = 4;

/** @type {HTMLElement} */
let pressed = document.body;
/** @type {Element} */
let panel = document.body;
/** The stops that could be seen before the opener was pressed. @type {HTMLElement[]} */
let shownBefore = [];
let mutationsBefore = -1;

const shownStops = () => stage.stops().filter(curbcut.isVisible);

/** The selectors of one button of each kind, the likeliest to open something first. */
export function findOpeners() {
  if (!document.querySelector("script, [onclick]")) return [];
  /** @type {Map<string, Set<string>>} */
  const variants = new Map();
  const found = shownStops().filter((stop) => {
    if (!curbcut.is(stop, BUTTONS) || curbcut.is(stop, NO_OPENER)) return false;
    const target = document.getElementById(stop.getAttribute("href")?.slice(1) ?? "");
    if (target && curbcut.isVisible(target)) return false;
    const wiring = [...stop.attributes].filter(({ name }) => /^(data-|aria-h|onclick)/.test(name));
    const likeness = stage.likeness(stop) + wiring.map(({ name }) => name).join();
    const variant = [stop.id, curbcut.text(stop).split(" ")[0]].join().replace(/\d+/g, "");
    const known = variants.get(likeness) ?? new Set();
    if (known.has(variant) || known.size >= MAX_PER_LIKENESS) return false;
    variants.set(likeness, known.add(variant));
    return true;
  });
  const hinted = (/** @type {Element} */ e) => Number(curbcut.is(e, HINTED));
  return found.sort((a, b) => hinted(b) - hinted(a)).map(curbcut.selector);
}

/** Focuses an opener, and says whether that could be done. @param {string} selector */
export async function aim(selector) {
  const found = /** @type {HTMLElement | null} */ (curbcut.resolve(selector));
  if (!found) return false;
  if (mutationsBefore < 0) stage.watch();
  pressed = found;
  pressed.focus();
  await controls.hurry();
  stage.skip(2000);
  if (mutationsBefore !== stage.mutations) shownBefore = shownStops();
  mutationsBefore = stage.mutations;
  return curbcut.activeElement() === pressed;
}

/** What Enter on the opener has brought up; null if nothing with controls. Java: `Dialogs.Panel`. */
export async function opened() {
  await stage.rest();
  if (mutationsBefore === stage.mutations && !document.querySelector(":target")) return null;
  const before = new Set(shownBefore);
  const items = curbcut.all("[role^=menuitem]").filter((e) => !curbcut.isTabbable(e));
  const appeared = shownStops().filter((stop) => !before.has(stop));
  const controlled = pressed.ariaControlsElements?.[0];
  const members = appeared.length > 0 ? appeared : items.filter(curbcut.isVisible);
  const modal = stage.modal();
  if (!pressed.isConnected || (modal && curbcut.contains(modal, pressed))) return null;
  if (!modal && members.length === 0) return null;
  const holder = modal ?? /** @type {Element[]} */ (members).reduce(stage.common);
  const own = stage.chain(holder).filter((e) => !curbcut.contains(e, pressed));
  const layer = own.findLast((e) => /fixed|absolute/.test(getComputedStyle(e).position));
  const dialog = own.find((e) => curbcut.is(e, stage.DIALOG));
  const announced = curbcut.closest(holder, "[role=status], [role=alert], [aria-live]");
  const owned = controlled && curbcut.contains(controlled, holder);
  const declared = owned || curbcut.is(pressed, "[aria-haspopup], [aria-expanded=true]");
  if (!modal && (own.length === 0 || announced || !(layer || dialog || declared))) return null;
  panel = modal ?? dialog ?? layer ?? holder;
  const follows = (/** @type {Element} */ a, /** @type {Element} */ b) =>
    Boolean(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);
  return {
    adjacent: !shownBefore.some((e) => e !== pressed && follows(pressed, e) !== follows(panel, e)),
    opener: curbcut.describe(pressed),
    selector: curbcut.selector(panel),
    modal: modal !== null,
    popup: Boolean(modal || dialog || (layer && declared)),
    menu: curbcut.all("[role=menu], [role=listbox]", panel).length > 0,
    stops: stage.stops(panel).length,
  };
}

/** Where focus is, in relation to the panel and its opener. Java: `Dialogs.Place`. */
export async function whereabouts() {
  await controls.hurry();
  stage.skip(2000);
  const held = curbcut.activeElement();
  const active = held?.ariaActiveDescendantElement ?? held;
  if (!active || !curbcut.isRendered(active)) return { zone: "NOWHERE", label: "", distance: 0 };
  const index = shownBefore.indexOf(/** @type {HTMLElement} */ (active));
  const wraps = curbcut.contains(active, panel) && !curbcut.contains(active, pressed);
  let zone = index >= 0 ? "PAGE" : "OTHER";
  if (curbcut.contains(panel, active) || wraps) zone = "PANEL";
  else if (active === pressed) zone = "OPENER";
  return { zone, label: stage.label(active), distance: index - shownBefore.indexOf(pressed) };
}

export function focusInside() {
  const active = curbcut.activeElement();
  if (!active || !curbcut.contains(panel, active)) stage.stops(panel)[0]?.focus();
}

/** Focuses the control that should close the panel, and names it. */
export function aimAtCloser() {
  const isDialog = stage.modal() || curbcut.is(panel, stage.DIALOG);
  const closer = isDialog ? stage.closers(panel)[0] : pressed;
  closer?.focus();
  return closer && stage.label(closer);
}

/** Whether the panel has closed. */
export async function afterClosing() {
  await stage.rest();
  return !panel.isConnected || !curbcut.isVisible(panel);
}
