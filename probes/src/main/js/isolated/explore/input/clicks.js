// Looks for a click that does what a gesture or a motion did. Each control is clicked once, and its
// effect compared with all that are sought.

import * as curbcut from "curbcut";
import { inSlices } from "../slices.js";
import { among, changesFrom, changesLeftBy, isSameEffect } from "./changes.js";
import { aimInPlace, clickables, leavesPage, operate, wordsOf } from "./controls.js";
import { fewAlike, handles } from "./handlers.js";

const MAX_TRIED = 80;
const MAX_OPENED = 12;
/** How many of the likeliest controls count as near. */
const NEAR = 8;
const OPERATING = /^(click|input|change|(mouse|pointer)(down|up))$/;
const LIKELY =
  /\b(move|up|down|left|right|next|prev(ious)?|back|forward|zoom|reorder|position|undo)\b|[‹›←→↑↓▲▼+−]/i;

/** For each effect that is still in the page, a recording from before it. @type {Map<string, ChangeWatch>} */
export const sinceBefore = new Map();

/** The search for one effect. */
export class Search {
  /** @type {FoundClick["click"]} */
  click = null;
  undone = false;

  /** @param {SoughtEffect} sought @param {Element} near */
  constructor({ id, changes }, near) {
    this.id = id;
    this.wanted = changes;
    this.near = near;
    this.steps = new Map(curbcut.chain(near).map((e, i) => [e, curbcut.isPage(near) ? 0 : i]));
  }

  /** How many steps up it is to a block that holds the control. @param {Element} control */
  distance(control) {
    return this.steps.get(curbcut.chain(control).find((e) => this.steps.has(e)) ?? control) ?? 0;
  }

  /** Whether a click had the effect, and did not just take it back. @param {InputChange[]} got */
  matches(got) {
    if (!isSameEffect(this.wanted, got)) return false;
    const net = sinceBefore.get(this.id)?.read();
    if (!net || isSameEffect(this.wanted, among(got, net))) return true;
    this.undone = true;
    return false;
  }

  /** As `matches`, for a control. @param {Element} control @param {InputChange[]} got */
  matchesControl(control, got) {
    // A field that the gesture also fills in is an alternative only if the rest follows it.
    const name = curbcut.nameOf(control);
    const rest = got.filter((c) => c.name !== name || c.aspect !== "value");
    return this.matches(this.wanted.length > 1 ? rest : got);
  }

  /** @param {string} how @param {boolean} certain @param {InputChange[]} outcomes */
  found(how, certain, outcomes = []) {
    if (!this.click || (certain && !this.click.certain)) this.click = { how, certain, outcomes };
  }
}

/** @param {Element} control */
const isUsable = (control) => !curbcut.is(control, ":disabled, [type=file], textarea");

/** The controls to try, the likeliest first. @param {Search} search @param {{control: Element, likely: boolean}[]} all */
function ranked(search, all) {
  const sorted = all
    .filter(({ control }) => control !== search.near)
    .map(({ control, likely }) => ({
      control,
      rank: search.distance(control) - (likely ? 1.5 : 0),
    }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ control }) => control);
  return [
    ...fewAlike(sorted.filter(curbcut.isRendered), MAX_OPENED).slice(0, MAX_TRIED),
    ...fewAlike(sorted.filter((e) => !curbcut.isRendered(e)).slice(0, MAX_TRIED), 2),
  ];
}

/** @param {Search[]} searches @param {Element[]} pool */
function controlsToTry(searches, pool) {
  const all = pool
    .filter(isUsable)
    .map((control) => ({ control, likely: LIKELY.test(wordsOf(control)) }))
    .filter(({ control, likely }) => likely || !leavesPage(control));
  const lists = searches.map((search) => ranked(search, all));
  const near = new Set(lists.flatMap((list) => list.slice(0, NEAR)));
  const far = [...new Set(lists.flat())].filter((control) => !near.has(control));
  return { near, far };
}

/**
 * A test that passes two of each kind of control that only the whole page listens for. Such a
 * listener goes by a control's markup, where one of its own may know more.
 */
function twoOfEachDelegated() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return (/** @type {Element} */ control) => {
    const own = curbcut.chain(control).some((e) => !curbcut.isPage(e) && handles(e, OPERATING));
    if (own || LIKELY.test(wordsOf(control))) return true;
    const marks = ["href", "name"].map((name) => control.getAttribute(name));
    const kind = [curbcut.kindOf(control), ...marks].join();
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return Number(counts.get(kind)) <= 2;
  };
}

/** Closes a dialog that a control has opened, which would cover the rest. @param {Element | null} before */
async function closeModal(before) {
  const modal = curbcut.declaredModal();
  if (!modal || modal === before) return;
  await changesFrom(() =>
    modal instanceof HTMLDialogElement
      ? modal.close()
      : curbcut.sendKey(modal, "keydown", "Escape"),
  );
}

/** Tries controls, and those that they bring up. @param {Search[]} searches @param {string} reach */
export async function tryControls(searches, reach) {
  const open = () => searches.filter((search) => !search.click?.certain);
  if (open().length === 0) return;
  const pool = new Set(clickables());
  const shownNow = () => new Set([...pool].filter((e) => curbcut.isRendered(e) && isUsable(e)));
  const modal = curbcut.declaredModal();
  const isNewKind = twoOfEachDelegated();
  let shown = shownNow();
  const { near, far } = curbcut.whileStill(() => controlsToTry(open(), [...pool]));
  for (const control of [...(reach === "far" ? [] : near), ...(reach === "near" ? [] : far)]) {
    if (open().length === 0) return;
    if (!control.isConnected || (!near.has(control) && !isNewKind(control))) continue;
    const how = `the control ${curbcut.nameOf(control)}`;
    const reachable = [control, ...(Reflect.get(control, "labels") ?? [])].some(aimInPlace);
    const got = await changesLeftBy(() => operate(control));
    const isOpaque = got.some((c) => /^(navigation|message|question|request)$/.test(c.aspect));
    for (const search of open()) {
      if (search.matchesControl(control, got)) {
        search.found(reachable ? how : `${how}, which is hidden or covered`, reachable);
      } else if (isOpaque && search.distance(control) < 3 && LIKELY.test(wordsOf(control))) {
        search.found(how, false, got);
      }
    }
    const changed = new Set(got.flatMap(({ name }) => (name && curbcut.named(name)) || []));
    if (changed.size === 0 || !reachable || open().length === 0) continue;
    for (const element of changed) clickables(element).forEach((e) => pool.add(e));
    const before = shown;
    shown = shownNow();
    for (const inner of [...shown].filter((e) => !before.has(e)).slice(0, MAX_OPENED)) {
      if (open().length === 0) return;
      if (!near.has(control) && !isNewKind(inner)) continue;
      // The last choice may have closed the menu.
      if (!curbcut.isRendered(inner)) await changesLeftBy(() => operate(control));
      if (!inner.isConnected) continue;
      const next = await changesLeftBy(() => operate(inner));
      for (const search of open().filter((each) => each.matchesControl(inner, next))) {
        search.found(`${how} and then ${curbcut.nameOf(inner)}`, true);
      }
    }
    await closeModal(modal);
  }
}

/** @param {SoughtEffect} sought */
export const isInThisFrame = ({ frame }) => frame === (curbcut.frame?.owner ?? "");

/** @param {Search} search @returns {FoundClick} */
export const resultOf = ({ id, click, undone }) => ({ id, click, undone });

/** @param {SoughtEffect[]} sought @param {string} reach `near`, `far` or `all` */
export const findClicks = (sought, reach) =>
  inSlices(async () => {
    const searches = sought
      .filter(isInThisFrame)
      .map((one) => new Search(one, curbcut.named(one.near) ?? document.documentElement));
    await tryControls(searches, reach);
    return searches.map(resultOf);
  });
