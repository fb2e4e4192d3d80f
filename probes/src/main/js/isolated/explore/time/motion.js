// Finds what moves, blinks or updates by itself.

import * as curbcut from "curbcut";
import { afterTimers, finishShortAnimations, now, stoppedMarquees } from "./clock.js";
import { findAnimatedPictures, pictureAddress } from "./pictures.js";

const LONGEST_MOTION_MS = 5000;
const LOADER =
  /spinner|\bspin\b|loader|loading|skeleton|shimmer|throbber|progress|please wait|placeholder/i;
const SHIFTS =
  /transform|translate|rotate|scale|left|right|top|bottom|margin|indent|opacity|visibility|^color|^width|offsetDistance/i;

/** @type {Set<Element>} */
const touched = new Set();
/** How each element last looked, and when that changed. @type {Map<Element, {look: string, times: number[]}>} */
const looks = new Map();
/** Scrolling leaves no record of a change. @type {Element[]} */
let scrollers = [];

/** @param {Element} element */
const lookOf = (element) => {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return "";
  const { x, y, width, height } = element.getBoundingClientRect();
  const { opacity, color, background, transform } = getComputedStyle(element);
  const box = [x + scrollX, y + scrollY, width, height, element.scrollLeft, element.scrollTop];
  const content = [
    element.textContent?.slice(0, 2000),
    element.getAttribute("src"),
    Reflect.get(element, "value"),
  ];
  return [...box.map(Math.round), opacity, color, background, transform, ...content].join();
};

/** @param {Element} element @param {string} look */
const noteLook = (element, look) => {
  const known = looks.get(element) ?? { look, times: [] };
  if (known.look !== look || !looks.has(element)) known.times.push(now);
  looks.set(element, { look, times: known.times });
};

/** @returns {Mover[]} */
export const scriptMovers = () => {
  /** Slides take turns, so they count together. @type {Map<Element, Element[]>} */
  const families = new Map();
  for (const [element, { times }] of looks) {
    if (!element.isConnected || Number(times.at(-1)) < 1500) continue;
    const parent = curbcut.parent(element) ?? element;
    if (!families.has(parent)) families.set(parent, []);
    families.get(parent)?.push(element);
  }
  return [...families]
    .flatMap(([parent, members]) =>
      members.length > 1 && !curbcut.is(parent, "body, main, html")
        ? [{ element: parent, members }]
        : members.map((element) => ({ element, members: [element] })),
    )
    .flatMap(({ element, members }) => {
      const timesOf = () => members.flatMap((member) => looks.get(member)?.times ?? []);
      const times = [...new Set(timesOf())].sort((a, b) => a - b);
      const last = Number(times.at(-1));
      if (times.length < 3 || last - times[0] <= LONGEST_MOTION_MS) return [];
      const pause = Math.max(...times.slice(1).map((time, i) => time - times[i]));
      const blinks = members.some((member) => looks.get(member)?.look === "");
      if (
        !curbcut.isVisible(element) &&
        !(blinks && curbcut.isRendered(curbcut.parent(element) ?? element))
      )
        return [];
      return {
        element,
        cause: "SCRIPT",
        changes: times.length,
        seconds: last / 1000,
        patience: 2 * pause + 1000,
        ended: now - last > 2 * pause + 1000,
        subtle: element instanceof HTMLCanvasElement || curbcut.is(element, "html, body"),
        goesOn: (/** @type {number} */ since) => timesOf().some((time) => time > since),
      };
    });
};

/** @param {Animation} animation */
const longEffect = ({ effect, playState }) =>
  effect instanceof KeyframeEffect &&
  playState === "running" &&
  Number(effect.getComputedTiming().activeDuration) > LONGEST_MOTION_MS
    ? effect
    : null;

/** @returns {Promise<Mover[]>} */
export const declaredMovers = async () => {
  /** @type {Mover[]} */
  const movers = [];
  /** @type {(element: Element, cause: string, seconds: number, goesOn: () => boolean, subtle?: boolean) => void} */
  const add = (element, cause, seconds, goesOn, subtle) =>
    void movers.push({
      element,
      cause,
      seconds,
      subtle,
      patience: 0,
      goesOn: () => curbcut.isRendered(element) && goesOn(),
    });
  for (const animation of curbcut.animations()) {
    const effect = longEffect(animation);
    const target = effect?.target;
    if (!effect || !target || !curbcut.inScope(target)) continue;
    // Where it is, and whether it shows, depends on the moment.
    const seen = [0, 0.3, 0.6].some((share) => {
      const { delay = 0, duration } = effect.getComputedTiming();
      animation.currentTime = Math.max(0, delay) + share * Number(duration);
      return curbcut.isVisible(target);
    });
    if (!seen) continue;
    const names = effect.getKeyframes().flatMap(Object.keys);
    const seconds = Number(effect.getComputedTiming().activeDuration) / 1000;
    const goesOn = () => curbcut.animations().some((other) => longEffect(other)?.target === target);
    const subtle = Boolean(effect.pseudoElement) || !names.some((name) => SHIFTS.test(name));
    add(target, "ANIMATION", seconds, goesOn, subtle);
  }
  for (const element of curbcut.subjects("marquee, video, svg:has([repeatCount=indefinite])")) {
    if (!curbcut.isVisible(element)) continue;
    if (element instanceof HTMLVideoElement) {
      const seconds = element.loop ? Infinity : element.duration;
      const unloaded = element.autoplay && !element.readyState;
      if ((element.paused && !unloaded) || seconds * 1000 <= LONGEST_MOTION_MS || element.controls)
        continue;
      if (!unloaded) add(element, "VIDEO", seconds, () => !element.paused);
      else
        movers.push({
          element,
          cause: "UNLOADED_VIDEO",
          seconds,
          patience: 0,
          ended: true,
          subtle: !element.loop,
          goesOn: () => true,
        });
    } else if (element instanceof SVGSVGElement) {
      add(element, "DRAWING", Infinity, () => !element.animationsPaused(), true);
    } else {
      const goesOn = () =>
        !stoppedMarquees.has(element) && element.getAttribute("scrollamount") !== "0";
      if (goesOn()) add(element, "MARQUEE", Infinity, goesOn);
    }
  }
  for (const { element, address, seconds, play } of await findAnimatedPictures()) {
    if (seconds * 1000 <= LONGEST_MOTION_MS) continue;
    const goesOn = () =>
      pictureAddress(element) === address || element.getAttribute("src") === address;
    add(element, "IMAGE", seconds, goesOn, play === null);
  }
  return movers;
};

export function watchMotion() {
  scrollers = curbcut
    .walk(document.body ?? undefined)
    .filter((e) => e.childElementCount && /auto|scroll|hidden/.test(getComputedStyle(e).overflow))
    .filter((e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight);
  afterTimers.add((records) => {
    for (const { target } of records) {
      const element = target instanceof Element ? target : curbcut.parent(target);
      if (element) touched.add(element);
    }
  });
}

/** @param {Element} canvas */
export const noteRedrawn = (canvas) => noteLook(canvas, String(now));

/** Whether the markup says that it shows progress. @param {Element} element */
export const showsProgress = (element) =>
  curbcut.closest(element, "[role=progressbar], progress, [aria-busy=true]") !== null;

/** @param {Element} element */
export function isCalledLoader(element) {
  const marks = [element, curbcut.parent(element)].flatMap((e) =>
    ["id", "class", "aria-label", "alt", "src"].map((name) => e?.getAttribute(name)?.slice(0, 200)),
  );
  const text = curbcut.squeeze(element.textContent ?? "");
  return text.length < 40 && LOADER.test(`${marks.join(" ").replace(/[-_]/g, " ")} ${text}`);
}

/** Notes how what was changed now looks, and says whether that ended an animation. */
export function sampleMotion() {
  const ended = touched.size > 0 && finishShortAnimations();
  for (const e of scrollers) if (e.scrollLeft || e.scrollTop || looks.has(e)) touched.add(e);
  for (const element of touched) noteLook(element, lookOf(element));
  touched.clear();
  return ended;
}
