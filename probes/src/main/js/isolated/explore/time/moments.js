// Keeps a log of what the page's timers do to it. The whole page is compared only after a change
// of a kind not seen before, so a ticking clock or a carousel costs next to nothing.

import * as curbcut from "curbcut";
import { afterTimers, departures, finishEntrances, now } from "./clock.js";

const MOST_NOVELTIES = 8;
/** After so many looks, only a change to something that is built in a new way gets another. */
const MOST_LOOKS = 150;
const MOST_BUILDS = 150;
const GEOMETRY = /^(d|points|transform|width|height|[cr]?[xy][12]?|r|stroke-.*)$/;
const TIMES_KEPT = 12;
/** What happens sooner than this is part of loading, or of the answer to a press. */
export const LOADING_MS = 1500;
const TYPED = "Some words";

/** @typedef {{kinds: Set<string>, number: number, falls: number, text: string, times: number[], last: number}} Habit */
/** @type {Map<Element, Habit>} */
const habits = new Map();
/** @type {(HTMLInputElement | HTMLTextAreaElement)[]} */
let typedFields = [];
let departuresSeen = 0;
let looksTaken = 0;
/** The builds of what has changed once a limit was reached. @type {Set<string>} */
const builds = new Set();
/** Whether a change to something new has gone without a look. */
export let overwhelmed = false;
/** When the watch began. */
export let began = 0;
/** What each text and control lay in when it was first seen. @type {WeakMap<Element, Element[]>} */
const lineages = new WeakMap();
/** The controls that have been in view since the watch began. @type {Set<Element>} */
let originals = new Set();

/** Each element's own text, until its children change. @type {WeakMap<Node, string>} */
let ownTexts = new WeakMap();

/** @param {MutationRecord} record */
function forgetText({ type, target }) {
  if (type === "attributes") return;
  ownTexts.delete(target instanceof Element ? target : (curbcut.parent(target) ?? target));
  if (target instanceof ShadowRoot) ownTexts.delete(target.host);
}

const takeStock = () => curbcut.whileStill(readStock);

const readStock = () => {
  const operable = new Set(curbcut.all("a[href], button, input, select, textarea, [role=button]"));
  /** @type {Map<Element, string>} */
  const texts = new Map();
  /** Whether each is enabled. @type {Map<HTMLElement, boolean>} */
  const controls = new Map();
  for (const element of curbcut.walk()) {
    let text = element instanceof HTMLSlotElement ? undefined : ownTexts.get(element);
    if (text === undefined) ownTexts.set(element, (text = curbcut.ownText(element)));
    const control = operable.has(element);
    if (!text && !control) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    if (!lineages.has(element)) lineages.set(element, curbcut.chain(element));
    if (text) texts.set(element, text);
    if (control && element instanceof HTMLElement) {
      controls.set(element, !curbcut.is(element, ":disabled, [readonly], [aria-disabled=true]"));
    }
  }
  return { texts, controls };
};

/** @type {ReturnType<typeof takeStock>} */
let stock = { texts: new Map(), controls: new Map() };

/** @param {string} text */
const shapeOf = (text) => text.replace(/[\d.]+/g, "0");

/** @param {Map<Element, string>} these @param {Map<Element, string>} others */
const onlyIn = (these, others) =>
  [...these]
    .filter(([element, text]) => others.get(element) !== text)
    .filter(([element, text]) => shapeOf(others.get(element) ?? "") !== shapeOf(text))
    .map(([element, text]) => ({ element, lineage: lineages.get(element) ?? [], text }));

/** @param {MutationRecord} record */
const isNovel = ({ target, attributeName, addedNodes }) => {
  const element = target instanceof Element ? target : curbcut.parent(target);
  // Charts are drawn by changing geometry, which shows or hides no text.
  if (!element || (element instanceof SVGElement && GEOMETRY.test(attributeName ?? "")))
    return false;
  const habit = habits.get(element) ?? {
    kinds: new Set(),
    number: NaN,
    falls: 0,
    text: "",
    times: [],
    last: 0,
  };
  habits.set(element, habit);
  if (now > Math.max(habit.last, began + LOADING_MS) && !attributeName?.startsWith("data-")) {
    habit.last = now;
    if (habit.times.length < TIMES_KEPT) habit.times.push(now - began);
  }
  const value = (
    (attributeName ? element.getAttribute(attributeName) : element.textContent) ?? "-"
  ).slice(0, 300);
  if (!attributeName && value !== habit.text) {
    const number = (value.match(/\d+/g) ?? []).reduce((sum, part) => sum * 60 + Number(part), 0);
    habit.falls = number < habit.number ? habit.falls + 1 : habit.falls > 9 ? habit.falls : 0;

    Object.assign(habit, { number, text: value });
  }
  const kind = `${attributeName} ${value.replace(/[\d.]*[1-9][\d.]*/g, "1")}`;
  const added = [...addedNodes].filter((node) => node instanceof Element);
  // What is added to a long text leaves its start as it was.
  if (habit.kinds.has(kind) && added.length === 0) return false;
  if (!habit.kinds.has(kind) && habit.kinds.size < MOST_NOVELTIES) {
    habit.kinds.add(kind);
    if (looksTaken < MOST_LOOKS) return true;
  }
  return isNewBuild([element, ...added], attributeName);
};

/** @param {Element[]} elements @param {string | null} attribute */
function isNewBuild(elements, attribute) {
  const build = [attribute, ...new Set(elements.map(curbcut.likenessOf))].join();
  if (builds.has(build)) return false;
  if (builds.size < MOST_BUILDS) return Boolean(builds.add(build));
  overwhelmed = true;
  return false;
}

/** @param {MutationRecord[]} records */
const lookIfNeeded = (records) => {
  records.forEach(forgetText);
  const novel = records.filter(isNovel).length > 0;
  const left = departures.length > departuresSeen;
  if (novel || left || typedFields.some((field) => !field.value)) logMoment();
};

/** @type {Moment[]} */
export const moments = [];

/** Elements whose number went down step by step. @returns {Element[]} */
export const countdowns = () =>
  [...habits].filter(([, habit]) => habit.falls > 9).map(([element]) => element);

/** Whether timers were still changing it after hours, as they do a carousel. @param {Element} element */
export function isEndless(element) {
  const habit = habits.get(element);
  return (
    habit !== undefined &&
    !curbcut.isPage(element) &&
    habit.times.length >= 3 &&
    habit.last > began + 10 * 3600 * 1000
  );
}

/**
 * What kept changing but was not seen to move in the opening, being too slow or hidden then.
 * @param {number} opening how long that was
 */
export function slowUpdates(opening) {
  const endless = [...habits.keys()].filter(
    (e) => e.isConnected && isEndless(e) && Number(habits.get(e)?.falls) < 4 && !e.closest("head"),
  );
  // Slides take turns, so they count together.
  const families = [...Map.groupBy(endless, (e) => curbcut.parent(e) ?? e)];
  const isQuick = (/** @type {Element[]} */ members) => {
    const times = new Set(
      members.flatMap((e) => habits.get(e)?.times ?? []).filter((t) => t < opening),
    );
    return times.size >= 3 && Math.max(...times) - Math.min(...times) > 5000;
  };
  const holdsContent = (/** @type {Element} */ e) =>
    /\S/.test(e.textContent) || curbcut.is(e, "img, :has(img)");
  return families
    .filter(
      ([parent, members]) =>
        members.some(holdsContent) && (!isQuick(members) || !curbcut.isRendered(parent)),
    )
    .map(([parent, members]) =>
      members.length > 1 && !curbcut.isPage(parent) ? parent : members[0],
    );
}

export function watchMoments() {
  began = now;
  looksTaken = moments.length = 0;
  habits.clear();
  // Only a field that holds something can be seen to lose it.
  typedFields = /** @type {HTMLInputElement[]} */ (curbcut.all("input, textarea"))
    .filter((field) => /^(text|textarea|email|search|tel|password)$/.test(field.type))
    .filter((field) => !field.readOnly && curbcut.isLive(field));
  for (const field of typedFields) field.value ||= TYPED;
  // Nothing has listened for changes since an earlier watch.
  ownTexts = new WeakMap();
  rebase();
  originals = new Set(stock.controls.keys());
  afterTimers.add(lookIfNeeded);
}

export const endMoments = () => void afterTimers.delete(lookIfNeeded);

/** Logs what has changed since the last look. */
export function logMoment() {
  looksTaken++;
  finishEntrances();
  const [before, after] = [stock, takeStock()];
  const controls = [...after.controls];
  moments.push({
    at: now,
    appeared: onlyIn(after.texts, before.texts),
    vanished: onlyIn(before.texts, after.texts),
    offered: controls.filter(([c, enabled]) => enabled && !before.controls.get(c)).map(([c]) => c),
    withdrawn: [...before.controls.keys()]
      .filter((element) => !after.controls.has(element))
      .map((element) => ({
        element,
        lineage: lineages.get(element) ?? [],
        original: originals.delete(element),
      })),
    disabled: controls.filter(([c, enabled]) => !enabled && before.controls.get(c)).map(([c]) => c),
    cleared: typedFields.filter((field) => !field.value),
    destination: departures[departuresSeen] ?? null,
  });
  stock = after;
  typedFields = typedFields.filter((field) => field.value);
  departuresSeen = departures.length;
}

/** Takes the page as it is now for granted. */
export function rebase() {
  stock = takeStock();
  departuresSeen = departures.length;
  builds.clear();
  for (const habit of habits.values()) habit.kinds.clear();
}
