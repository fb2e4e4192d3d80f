// Brings focus to the stops of a revealed state or a variant. A walk would leave what has been
// revealed and so close it, and would cost as much in each variant as it does at rest.

import * as curbcut from "curbcut";
import { coverOf } from "./covers.js";
import { forget } from "./focus-events.js";
import { orderOf } from "./jumps.js";
import { mayNeedPictures } from "./rings.js";
import { allNamed, focusSubjects, isButton, pinnedLayers, stopAt } from "./stops.js";
import { arrive } from "./walk.js";

const STEERING = /^(key.*|focus.*|blur|DOMFocus.*)$/;

/** Groups of stops, of which the first is to be visited. @type {HTMLElement[][]} */
let waiting = [];
/** @type {Element | null} */
let origin = null;
/** The look of each stop to visit. @type {Map<Element, string>} */
let looks = new Map();
/** The looks of which no stop has taken focus. @type {Set<string>} */
let missed = new Set();

const tabStops = () => focusSubjects().filter(curbcut.isTabbable);

export const isScopeShown = () =>
  curbcut.isScoped() && curbcut.scopeRoots().some(curbcut.isVisible);

/** Clicks the opener again if a trial has closed the scope. @param {string} name */
export async function reopenScope(name) {
  const opener = curbcut.named(name);
  if (!opener || !curbcut.isScoped() || isScopeShown()) return;
  curbcut.sendPointer(opener, curbcut.CLICK);
  await curbcut.settle();
}

export const hasFocusSubjects = () => focusSubjects().length > 0;

/** Java: `ScopeWalker.Scope`. */
export const surveyScope = () =>
  curbcut.whileStill(() => {
    const scoped = curbcut.isScoped();
    const subjects = scoped || curbcut.frame ? focusSubjects() : [];
    return {
      scoped,
      any: subjects.length > 0,
      stops: subjects.filter(curbcut.isTabbable).map(stopAt),
    };
  });

/** Whether any of these is no button that Tab reaches, so that Enter was not tried on it. @param {string[]} names */
export const holdsOtherThanButtons = (names) =>
  allNamed(names).some((e) => !curbcut.isTabbable(e) || !isButton(e));

/** Whether any of these is out of a keyboard's reach. @param {string[]} names */
export const holdsPointerOnly = (names) =>
  allNamed(names).some((opener) => {
    const control = (opener instanceof HTMLLabelElement && opener.control) || opener;
    const around = curbcut.chain(control).some(curbcut.isTabbable);
    return (
      !curbcut.closest(opener, curbcut.COMPOSITE) &&
      !(around && (control === opener || curbcut.isRendered(control)))
    );
  });

/** The stops of the scope whose keys or focus a script follows, one of each kind. @param {boolean} anywhere whether the window's scripts count */
export function steeredStops(anywhere) {
  const steers = (/** @type {Element} */ e) => curbcut.listenersOf(e, STEERING).length > 0;
  const steered = tabStops().filter(
    (stop, i) =>
      (anywhere && i === 0 && steers(document.documentElement)) ||
      curbcut.chain(stop).slice(0, -1).some(steers),
  );
  return curbcut.nameAll(curbcut.fewOfEach(steered, curbcut.kindOf));
}

/** The stops from which Tab has left the scope. */
export const stopsOutside = () =>
  curbcut.nameAll(curbcut.stops().filter((e) => !curbcut.inScope(e)));

/** Java: `TabOrder`. Within a scope, the steps to and from stops outside it are left out. */
function orderByMarkup() {
  const rank = (/** @type {HTMLElement} */ stop) => stop.tabIndex || Number.MAX_SAFE_INTEGER;
  const judged = new Set(tabStops());
  const all = curbcut.stops().toSorted((a, b) => rank(a) - rank(b));
  return orderOf(
    all.filter((stop) => judged.has(stop)),
    all.filter((_, i) => !judged.has(all[i - 1])),
  );
}

/** @param {Element} element */
function lookOf(element) {
  const { color, backgroundColor } = getComputedStyle(element);
  const shown = curbcut.isVisible(element);
  return [
    curbcut.likenessOf(element),
    color,
    backgroundColor,
    element.getAttribute("style"),
    shown,
  ].join();
}

/** Scripts show rings, and close what focus has opened, when they hear Tab. @param {HTMLElement} stop @param {boolean} backward */
function tabTo(stop, backward) {
  const from = curbcut.activeElement();
  const leaves = from && looks.has(from) && curbcut.isTabbable(from);
  curbcut.sendKey(leaves ? from : (document.body ?? stop), "keydown", "Tab", backward);
  if (curbcut.activeElement() === stop) stop.blur();
  forget();
  stop.focus();
}

/**
 * Chooses one stop of each look, and of each kind whose focus a script follows.
 * @param {boolean} scripts whether those kinds matter
 * @param {string[] | null} changed as for `beginVisits`
 */
function chooseStops(scripts, changed) {
  origin = curbcut.activeElement();
  const subjects = focusSubjects();
  const wanted = changed && new Set(allNamed(changed));
  const isFollowed = (/** @type {Element} */ stop) =>
    curbcut
      .chain(stop)
      .some((e) => curbcut.listenersOf(e, /^(focus|focusin|DOMFocusIn)$/).length > 0);
  const groups = curbcut.whileStill(() => {
    looks = new Map(subjects.map((e) => [e, lookOf(e)]));
    return Map.groupBy(
      subjects.filter((e) => !wanted || wanted.has(e) || !curbcut.isVisible(e)),
      (e) => looks.get(e) + (scripts && isFollowed(e) ? curbcut.kindOf(e) : ""),
    );
  });
  missed = new Set([...groups.values()].map(([first]) => looks.get(first) ?? ""));
  waiting = [...groups.values()];
  // Focus must come to a stop from elsewhere.
  if (waiting[0]?.[0] === origin) waiting.push(...waiting.splice(0, 1));
}

/**
 * Makes the first visits. Java: `FocusObserver.Visits`.
 * @param {boolean} placed whether order, covers and scripts matter, and not only looks
 * @param {string[] | null} changed if given, only these and those that cannot be seen are visited
 */
export async function beginVisits(placed, changed) {
  const order = curbcut.whileStill(() => {
    chooseStops(placed, changed);
    return placed ? orderByMarkup() : null;
  });
  const covers = placed ? await coveredStops() : [];
  return { ...(await visit()), order, covers };
}

/** Visits stops until one may need a screenshot, or all are done. Java: `FocusObserver.Visits`. */
export async function visit() {
  const arrivals = [];
  for (let group; (group = waiting.shift());) {
    const [stop, ...others] = group;
    if (!curbcut.isLive(stop)) continue;
    tabTo(stop, false);
    missed.delete(looks.get(stop) ?? "");
    const arrival = await arrive(false, "everything");
    // Covers are sought apart, since a stop that was passed over may have been what closes one.
    const alike = others.map(curbcut.identify);
    arrivals.push({ ...arrival, sighting: { ...arrival.sighting, cover: null, alike } });
    if (mayNeedPictures(arrival.sighting))
      return { arrivals, covers: [], done: false, whole: false };
  }
  return { arrivals, covers: [], done: true, whole: await endVisits() };
}

/** Whether the layer is seen to be stacked below the stop, so that it cannot hide it. @param {Element} layer @param {Element} stop */
function liesBelow(layer, stop) {
  const { x, y, width, height } = curbcut.intersect(
    stop.getBoundingClientRect(),
    layer.getBoundingClientRect(),
  );
  if (width <= 0 || height <= 0) return false;
  const stack = curbcut.stackAt(stop, x + width / 2, y + height / 2);
  return stack.includes(stop) && stack.indexOf(layer) > stack.indexOf(stop);
}

/** The stops that land under what is pinned now, going either way. Java: `FocusSightings.Cover`. */
async function coveredStops() {
  const layers = curbcut.visible(pinnedLayers());
  if (layers.length === 0) return [];
  const names = new Set(curbcut.nameAll(layers));
  // Scrolling moves a stop up and down, so a layer must span it from side to side.
  const mayHide = (/** @type {Element} */ layer, /** @type {Element} */ stop) => {
    const [over, own] = [layer, stop].map((e) => e.getBoundingClientRect());
    return (
      over.left <= own.left + 2 && over.right >= own.right - 2 && !curbcut.contains(layer, stop)
    );
  };
  // What is pinned is stacked as a whole, so a layer below one of its stops is below them all.
  const below = new Map(layers.map((layer) => [layer, new Set()]));
  const isBelow = (/** @type {Element} */ layer, /** @type {Element} */ stop) => {
    const unit =
      layers.find((e) => curbcut.contains(e, stop) && !curbcut.contains(e, layer)) ?? stop;
    if (!below.get(layer)?.has(unit) && liesBelow(layer, stop)) below.get(layer)?.add(unit);
    return below.get(layer)?.has(unit);
  };
  const stops = curbcut.whileStill(() =>
    tabStops().filter((stop) =>
      layers.some((layer) => mayHide(layer, stop) && !isBelow(layer, stop)),
    ),
  );
  const covers = [];
  for (const backward of [false, true]) {
    for (const stop of backward ? stops.toReversed() : stops) {
      if (curbcut.activeElement() !== stop) tabTo(stop, backward);
      await curbcut.answerTimers();
      const own = stop.getBoundingClientRect();
      const meets = layers.some((layer) => {
        const { width, height } = curbcut.intersect(own, layer.getBoundingClientRect());
        return width > 0 && height > 0 && mayHide(layer, stop);
      });
      const cover = meets && curbcut.activeElement() === stop && (await coverOf(stop));
      if (cover && names.has(cover.layer)) covers.push({ ...cover, backward });
    }
  }
  return covers;
}

/** Gives focus back, and says whether a stop of each look had it. */
async function endVisits() {
  /** @type {HTMLElement | null} */ (origin)?.focus({ preventScroll: true });
  if (!origin) /** @type {HTMLElement | null} */ (curbcut.activeElement())?.blur();
  await curbcut.answerTimers();
  return missed.size === 0;
}
