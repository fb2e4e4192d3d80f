// Keeps a log of what the page's timers do to it. The whole page is compared only after a change
// of a kind not seen before, so a ticking clock or a carousel costs next to nothing.

import * as curbcut from "curbcut";
import { pageClock } from "./clock.js";

const MOST_NOVELTIES = 8;
const MOST_LOOKS = 150;
const TYPED = "Some words";

/** @typedef {{kinds: Set<string>, number: number, falls: number, text: string, updates: number[]}} Habit */
/** @type {Map<Element, Habit>} */
const habits = new Map();
/** @type {(HTMLInputElement | HTMLTextAreaElement)[]} */
let typedFields = [];
let navigationsSeen = 0;
let looksTaken = 0;

const takeStock = () => {
  /** @type {Map<Element, string>} */
  const texts = new Map();
  /** Whether each is enabled. @type {Map<HTMLElement, boolean>} */
  const controls = new Map();
  for (const element of curbcut.walk()) {
    const text = curbcut.ownText(element);
    const control = curbcut.is(element, "a[href], button, input, select, textarea, [role=button]");
    if (!text && !control) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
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
    .filter(([element, text]) => shapeOf(others.get(element) ?? "") !== shapeOf(text))
    .map(([element, text]) => ({ element, text }));

/** @param {MutationRecord} record */
const isNovel = ({ target, attributeName }) => {
  const element = target instanceof Element ? target : curbcut.parent(target);
  if (!element) return false;
  const habit = habits.get(element) ?? {
    kinds: new Set(),
    number: NaN,
    falls: 0,
    text: "",
    updates: [],
  };
  habits.set(element, habit);
  const value = (
    (attributeName ? element.getAttribute(attributeName) : element.textContent) ?? "-"
  ).slice(0, 300);
  if (!attributeName && value !== habit.text) {
    const number = (value.match(/\d+/g) ?? []).reduce((sum, part) => sum * 60 + Number(part), 0);
    habit.falls = number < habit.number ? habit.falls + 1 : habit.falls > 9 ? habit.falls : 0;
    if (habit.updates.length < 5) habit.updates.push(pageClock.now);
    Object.assign(habit, { number, text: value });
  }
  const kind = `${attributeName} ${value.replace(/[\d.]*[1-9][\d.]*/g, "1")}`;
  if (habit.kinds.has(kind) || habit.kinds.size >= MOST_NOVELTIES) return false;
  habit.kinds.add(kind);
  return true;
};

/** @param {MutationRecord[]} records */
const lookIfNeeded = (records) => {
  const novel = records.filter(isNovel).length > 0 && looksTaken < MOST_LOOKS;
  const left = Number(heldNavigations?.length) > navigationsSeen;
  if (novel || left || typedFields.some((field) => !field.value)) pageMoments.look();
};

/** @type {PageMoments} */
export const pageMoments = {
  log: [],
  countdowns: () => [...habits].filter(([, habit]) => habit.falls > 9).map(([element]) => element),
  slowUpdates: () =>
    [...habits]
      .filter(([, { updates, falls }]) => updates.length === 5 && updates[3] > 40000 && falls < 4)
      .map(([element]) => element)
      .filter(curbcut.isVisible),

  begin() {
    // Only a field that holds something can be seen to lose it.
    typedFields = /** @type {HTMLInputElement[]} */ (curbcut.all("input, textarea"))
      .filter((field) => /^(text|textarea|email|search|tel|password)$/.test(field.type))
      .filter((field) => !field.readOnly && curbcut.isLive(field))
      .slice(0, 20);
    for (const field of typedFields) field.value ||= TYPED;
    pageMoments.rebase();
    pageClock.listeners.add(lookIfNeeded);
  },

  end: () => void pageClock.listeners.delete(lookIfNeeded),

  look() {
    looksTaken++;
    for (const animation of pageClock.animations()) {
      if (animation instanceof CSSTransition && animation.playbackRate) animation.finish();
    }
    const [before, now] = [stock, takeStock()];
    const controls = [...now.controls];
    pageMoments.log.push({
      at: pageClock.now,
      appeared: onlyIn(now.texts, before.texts),
      vanished: onlyIn(before.texts, now.texts),
      offered: controls
        .filter(([c, enabled]) => enabled && !before.controls.get(c))
        .map(([c]) => c),
      disabled: controls
        .filter(([c, enabled]) => !enabled && before.controls.get(c))
        .map(([c]) => c),
      cleared: typedFields.filter((field) => !field.value),
      destination: heldNavigations?.slice(navigationsSeen).find((n) => !n.download)?.url ?? null,
    });
    stock = now;
    typedFields = typedFields.filter((field) => field.value);
    navigationsSeen = heldNavigations?.length ?? 0;
  },

  rebase() {
    stock = takeStock();
    navigationsSeen = heldNavigations?.length ?? 0;
    for (const habit of habits.values()) habit.kinds.clear();
  },
};
