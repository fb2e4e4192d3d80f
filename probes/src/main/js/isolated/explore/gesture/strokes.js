// Watches a surface while Java swipes, pinches or drags it, and clicks it for the same effect.

import * as curbcut from "curbcut";
import {
  awaitAnswer,
  changesLeftBy,
  isAlteredAround,
  isSameEffect,
  noteLeft,
  watchChanges,
} from "../input/changes.js";
import { isInThisFrame, resultOf, Search, sinceBefore, tryControls } from "../input/clicks.js";
import { operate } from "../input/controls.js";
import { inSlices } from "../slices.js";
import { HANDLE_PX, isSlider, surfaceNamed } from "./surfaces.js";

/** With a frame between samples, a stroke takes about 150 ms: quick enough for a swipe. */
const BETWEEN_SAMPLES_MS = 30;
const POSITIONS = new Set(["style", "transform", "cx", "x"]);

/** @type {{held: Element, small: boolean, text: string, box: DOMRect, watch: ChangeWatch}} */
let stroke;
/** How things stood at each sample. @type {string[]} */
let places = [];
let moves = 0;
let stopCounting = () => {};

/** Scrolls to the surface, and says where in the viewport a stroke runs. @param {Element} surface @param {PlannedStroke} planned */
async function pathOf(surface, { across, down, onto }) {
  const meet = () => (curbcut.isPage(surface) ? curbcut.pointOn(surface) : curbcut.aim(surface));
  const before = scrollY;
  let from = meet();
  if (from && scrollY !== before) {
    // What scrolling does is no effect of the stroke.
    await curbcut.nextFrame();
    await curbcut.settle();
    from = meet();
  }
  const goal = onto ? curbcut.named(onto)?.getBoundingClientRect() : null;
  if (!from || goal === undefined) return null;
  const x = goal ? goal.x + goal.width * 0.6 : from.x + across;
  const y = goal ? goal.y + goal.height * 0.75 : from.y + down;
  return {
    from,
    to: {
      x: Math.min(Math.max(x, 2), innerWidth - 2),
      y: Math.min(Math.max(y, 2), innerHeight - 2),
    },
  };
}

/** The stroke's two ends in the page; null if it cannot be made. @param {string} name @param {PlannedStroke} planned */
export async function beginStroke(name, planned) {
  const surface = surfaceNamed(name);
  const path = surface && (await pathOf(surface, planned));
  if (!surface || !path) return null;
  const held = path.from.hit;
  stroke = {
    held,
    small: surface.getBoundingClientRect().width < HANDLE_PX,
    text: curbcut.squeeze(held.textContent),
    box: held.getBoundingClientRect(),
    watch: watchChanges(),
  };
  places = [];
  stopCounting = curbcut.onMutations((records) => {
    moves += records.filter(({ attributeName }) => POSITIONS.has(attributeName ?? "")).length;
  });
  return [path.from, path.to].map(({ x, y }) => curbcut.box(new DOMRect(x, y)));
}

/** Notes how things stand part of the way along. @param {string} _ a name in this frame @param {boolean} touch */
export async function sample(_, touch) {
  // The browser may acknowledge a touch before the page has it.
  await (touch ? curbcut.nextFrame() : curbcut.nextTask());
  curbcut.runFrame();
  await curbcut.advance(BETWEEN_SAMPLES_MS);
  curbcut.mutationCount();
  stroke.box = stroke.held.getBoundingClientRect();
  places.push(`${moves} ${stroke.box.x} ${stroke.box.y}`);
}

/** Scrolling that the browser offers is not the page's own gesture. @param {InputChange} change */
function isOwnDoing({ name, aspect }) {
  const element = aspect === "scroll" ? curbcut.named(name) : null;
  if (!element) return !/^(focus|request|@data-.*)$/.test(aspect);
  return !curbcut.isPage(element) && getComputedStyle(element).overflowX === "hidden";
}

/** Java: `Gestures.Effect`. @param {string} _ a name in this frame @param {string} id names the effect @param {boolean} touch */
export async function endStroke(_, id, touch) {
  if (touch) await curbcut.nextFrame();
  await curbcut.settle();
  stopCounting();
  const { held, small, text, box, watch } = stroke;
  const changes = noteLeft(watch.read().filter(isOwnDoing));
  if (changes.length > 0 && !sinceBefore.has(id)) sinceBefore.set(id, watch);
  else watch.stop();
  // A drag on selected text would carry that off.
  getSelection()?.removeAllRanges();
  const now = held.getBoundingClientRect();
  const did = (/** @type {string} */ aspect) => changes.some((c) => c.aspect === aspect);
  const stays = () => held.isConnected || (text !== "" && document.body.innerText.includes(text));
  const carried = did("order") || (did("fewer") && did("more") && stays());
  return {
    changes,
    follows: new Set(places).size === places.length || did("pixels"),
    snaps: held.isConnected && Math.hypot(now.x - box.x, now.y - box.y) > 8 && !small && !carried,
    carried,
  };
}

/** @param {string} _ a name in this frame @param {InputChange[]} first @param {InputChange[]} second */
export const isRepeat = (_, first, second) => isSameEffect(first, second);

/**
 * Whether passing over the surface changes what a stroke did, as with the tooltip of a chart.
 * @param {string} name @param {PlannedStroke} planned
 * @param {InputChange[]} wanted if empty, any change counts, but only on a drawing
 */
export async function followsHover(name, planned, wanted) {
  const surface = surfaceNamed(name);
  if (wanted.length === 0 && !curbcut.closest(surface, "svg, canvas")) return false;
  const path = surface && (await pathOf(surface, planned));
  if (!surface || !path) return false;
  const { from, to } = path;
  const watch = watchChanges();
  let follows = false;
  for (let part = 0; part < 1 && !follows; part += 0.2) {
    const at = { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
    const [hit = surface] = curbcut.stackAt(surface, at.x, at.y);
    curbcut.sendPointer(hit, ["pointerover", "mouseover", "pointermove", "mousemove"], at);
    await awaitAnswer();
    // A class that hover sets may have nothing to do with the one that the stroke set.
    const got = watch.read().filter(({ aspect }) => aspect !== "@class");
    follows = wanted.length > 0 ? isSameEffect(wanted, got) : got.length > 0;
    curbcut.sendPointer(hit, ["pointerout", "mouseout"], at);
  }
  watch.stop();
  await awaitAnswer();
  return follows;
}

/** Whether earlier trials may be why it does not answer. @param {string} name */
export function isDisturbed(name) {
  const surface = curbcut.named(name);
  return !surface || isAlteredAround(surface);
}

/** Clicks along a stroke and at both its ends. @param {Search} search @param {PlannedStroke} planned */
async function trySurface(search, planned) {
  const surface = search.near;
  const path = await pathOf(surface, planned);
  if (!path) return;
  const { from, to } = path;
  const tree = /** @type {Document | ShadowRoot} */ (surface.getRootNode());
  const click = (/** @type {{x: number, y: number}} */ at, twice = false) =>
    changesLeftBy(() => {
      const hit = tree.elementFromPoint(at.x, at.y);
      if (!hit || (hit !== surface && curbcut.closest(hit, "button, a[href]"))) return;
      operate(hit, at);
      if (twice) curbcut.sendPointer(hit, ["click", "dblclick"], at);
    });
  const along = { x: from.x + (to.x - from.x) * 0.3, y: from.y + (to.y - from.y) * 0.3 };
  const pickAndPlace = async () => {
    // A handle may set its own position again when pressed, which moves nothing.
    const first = await click(from);
    const moved = !isSlider(surface) && first.some((c) => /^(fewer|order)$/.test(c.aspect));
    return moved ? first : click(to);
  };
  /** @type {[string, () => Promise<InputChange[]>][]} */
  const ways = [
    ["a click where the drag would go", () => click(along)],
    ["a double click on it", () => click(along, true)],
    ["a click on it, then one where it is to go", pickAndPlace],
  ];
  for (const [how, act] of ways) {
    if (search.matches(await act())) return search.found(how, true);
  }
}

/** As `findClicks` of clicks.js, on the surfaces first. @param {(SoughtEffect & {stroke: PlannedStroke})[]} sought @param {string} reach */
export const findClicks = (sought, reach) =>
  inSlices(async () => {
    await curbcut.settle();
    const searches = [];
    for (const one of sought.filter(isInThisFrame)) {
      const search = new Search(one, surfaceNamed(one.near) ?? document.documentElement);
      searches.push(search);
      if (reach !== "far") await trySurface(search, one.stroke);
    }
    await tryControls(searches, reach);
    return searches.map(resultOf);
  });
