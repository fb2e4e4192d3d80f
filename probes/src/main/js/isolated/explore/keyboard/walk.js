// Follows focus from key to key.

import * as curbcut from "curbcut";
import { coverOf } from "./covers.js";
import { forget, listen, since } from "./focus-events.js";
import { mayNeedPictures } from "./rings.js";
import { beginSightings, sight } from "./sightings.js";
import { stopAt, tabbables } from "./stops.js";

/** Java: `Driver.Watch`. @typedef {"nothing" | "covers" | "everything"} Watch */

/** One stop each, with no stops of the browser's own inside. */
const PLAIN_STOP =
  "a[href], button, summary, select, textarea, [tabindex='0']:is(div, span, li, th, tr, td)," +
  " input:is(:not([type]), [type=checkbox], [type=text], [type=email], [type=password]," +
  " [type=search], [type=tel], [type=url], [type=submit], [type=button])";

/** Where a walk starts on a page that has put focus elsewhere. */
const origin = document.createElement("span");
/** Whatever Tab may stop on, in the order of the markup; null if that must be read again. @type {Element[] | null} */
let route = null;
/** @type {Map<Element, number>} */
let places = new Map();
/** @type {Set<Element> | null} */
let scrollers = null;
/** The kinds of step that a real key has made just as the markup promised. @type {Set<string>} */
const proven = new Set();
/** The step that the next real key should make. @type {{to: Element, kind: string} | null} */
let expected = null;
/** The stops from which Tab is known to lead out. @type {Set<string>} */
let free = new Set();
let begun = false;

/** Gives what the markup puts in the Tab order. @param {string[]} known the stops from which Tab is known to lead out */
export function begin(known) {
  free = new Set(known);
  if (!begun) {
    begun = true;
    listen();
    beginSightings();
    curbcut.onMutations((records) => {
      if (records.some((r) => r.type === "childList" || r.attributeName === "tabindex"))
        route = null;
    });
  }
  return tabbables();
}

/**
 * Makes the next Tab start from the top, and says whether it will. Even with nothing focused, the
 * browser may go on from an element that was clicked or has gone.
 */
export function startAtTop() {
  origin.tabIndex = 1;
  origin.style.position = "fixed";

  document.documentElement.prepend(origin);
  origin.focus();
  return curbcut.activeElement() === origin;
}

/**
 * Where focus is once the page has answered the last key; null if it is nowhere in this frame.
 * Java: `Driver.Arrival`.
 * @param {boolean} finish whether the key may have opened or closed something
 * @param {Watch} watch
 */
export async function arrive(finish, watch) {
  origin.remove();
  await (finish ? curbcut.settle() : curbcut.answerTimers());
  curbcut.skipAnimations(2000);
  const active = curbcut.activeElement();
  if (expected && expected.to === active) proven.add(expected.kind);
  expected = null;
  const held = active && (active instanceof HTMLAreaElement || curbcut.isRendered(active));
  const received = since.received.at(-1)?.target;
  const element = held ? active : received && curbcut.isRendered(received) ? received : null;
  const stop = element && {
    ...stopAt(element),
    dropped: !held,
    untouched: !received && !since.key?.defaultPrevented,
    recalled: since.recalled,
  };
  let sighting = null;
  if (watch === "everything" && !stop?.embedded) sighting = await sight();
  else if (watch === "covers" && held) sighting = { cover: await coverOf(active) };
  forget();
  return { stop, sighting };
}

/** @param {Element} e */
const scrolls = (e) =>
  curbcut.isRendered(e) &&
  /auto|scroll/.test(getComputedStyle(e).overflow) &&
  (e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1);

function readRoute() {
  scrollers ??= new Set(curbcut.walk().filter(scrolls));
  const css = `${curbcut.NATIVE}, [tabindex], ${curbcut.FRAMES}`;
  const all = curbcut.walk().filter((e) => scrollers?.has(e) || curbcut.is(e, css));
  const reordered = all.some((element) => Number(element.getAttribute("tabindex")) > 0);
  places = new Map(all.map((element, place) => [element, place]));
  return reordered ? [] : all;
}

/** The plain step that Tab should make next; null if only the browser can tell. @param {Element} from @param {boolean} backward */
function nextStep(from, backward) {
  route ??= curbcut.whileStill(readRoute);
  const way = backward ? -1 : 1;
  for (let place = (places.get(from) ?? NaN) + way; route[place]; place += way) {
    const to = route[place];
    if (!curbcut.isRendered(to) || curbcut.is(to, ":disabled, [tabindex^='-']")) continue;
    const plain = [from, to].every(
      (e) => curbcut.is(e, PLAIN_STOP) && curbcut.isLive(e) && !curbcut.closest(e, "[popover]"),
    );
    return plain ? { to, kind: `${backward} ${to.localName}` } : null;
  }
  return null;
}

/**
 * Makes the steps of Tab or Shift+Tab, for as long as they are of a kind that real keys have proven.
 * Each still gets its key and focus events, and the page's answer. None is made if the next step
 * needs a real key.
 * @param {boolean} backward @param {number} most @param {Watch} watch
 */
export async function glide(backward, most, watch) {
  const arrivals = [];
  /** @type {Set<Element>} */
  const passed = new Set();
  for (let from; arrivals.length < most && (from = curbcut.activeElement()) && !passed.has(from);) {
    passed.add(from);
    const step = (expected = nextStep(from, backward));
    if (!step || !proven.has(step.kind)) break;
    const top = scrollY;
    if (curbcut.sendKey(from, "keydown", "Tab", backward) && curbcut.activeElement() === from) {
      /** @type {HTMLElement} */ (step.to).focus();
      // It lies behind a modal dialog, say.
      if (since.received.length === 0 && curbcut.activeElement() === from) break;
    }
    curbcut.sendKey(curbcut.activeElement() ?? from, "keyup", "Tab", backward);
    // Headers that slide in as the page is scrolled are moved by a script, a frame later.
    if (watch !== "nothing" && scrollY !== top && followsScrolling()) await curbcut.nextFrame();
    const arrival = await arrive(false, watch);
    arrivals.push(arrival);
    const joined = [from, step.to].every((e) => free.has(curbcut.nameOf(e)));
    if (curbcut.activeElement() !== step.to || joined || mayNeedPictures(arrival.sighting)) break;
  }
  return arrivals;
}

const followsScrolling = () => curbcut.listenersOf(document.documentElement, /^scroll$/).length > 0;

/** Says whether the element took focus and kept it. @param {string} name */
export async function takeFocus(name) {
  const element = curbcut.named(name);
  forget();
  element?.focus?.();
  await curbcut.answerTimers();
  return element !== null && curbcut.activeElement() === element;
}
