// Measures flashes. Canvases, videos and animated images are read directly. Anything else is filmed with
// screenshots, but only if it changes back and forth fast enough and is large enough to matter.

import * as curbcut from "curbcut";
import { askJava, endSliceIfDue } from "../slices.js";
import { now, runClock } from "./clock.js";
import { FLASH_AREA, SHOT_GAPS_MS, createMeter, flashNote, meterFor } from "./luminance.js";
import { findAnimatedPictures } from "./pictures.js";
import { readVideo } from "./videos.js";

/** One flash at just over three a second. */
const SLOWEST_FLASH_MS = 340;
const MOST_FILMS = 4;
const PAINT = /background|color|opacity|visibility|display|filter|fill|shadow/i;

/** The last few states of each element. @type {WeakMap<Element, {state: string, at: number}[]>} */
const paintHistory = new WeakMap();
/** The largest area at which each flickering element was seen. @type {Map<Element, number>} */
const flickering = new Map();
/** @type {WeakSet<Element>} */
const filmed = new WeakSet();
/** @type {Map<HTMLCanvasElement, FlashMeter>} */
const canvasMeters = new Map();
/** @type {object[]} */
const filmReports = [];
const canvases = document.getElementsByTagName("canvas");
let canvasesListedAt = -1;

/** @param {Element} element */
const areaOf = (element) => {
  if (element === document.body || element === document.documentElement) {
    return innerWidth * innerHeight;
  }
  const { width, height } = element.getBoundingClientRect();
  return width * height;
};

/** @param {Element} element @param {number} area */
const suspect = (element, area) => {
  if (!filmed.has(element) && curbcut.inScope(element))
    flickering.set(element, Math.max(area, flickering.get(element) ?? 0));
};

/** @param {Element} element */
const isLarge = (element) => areaOf(element) > FLASH_AREA && curbcut.isVisible(element);

/** @param {MutationRecord[]} records */
export function noticeFlicker(records) {
  const at = now;
  for (const element of new Set(records.map((record) => record.target))) {
    if (!(element instanceof Element) || filmed.has(element)) continue;
    const paint = (element.getAttribute("style") ?? "").split(";").filter((p) => PAINT.test(p));
    const marks = [...element.attributes].filter((a) => a.name !== "style").map((a) => a.value);
    const state = [...paint, ...marks, element.childElementCount].join();
    const recent = (paintHistory.get(element) ?? []).filter((s) => at - s.at <= SLOWEST_FLASH_MS);
    if (recent.at(-1)?.state === state) continue;
    paintHistory.set(element, [...recent, { state, at }]);
    const returned = recent.some((earlier) => earlier.state === state);
    const recoloured = recent.length >= 2 && paint.some((part) => /background/.test(part));
    if (returned || recoloured) suspect(element, areaOf(element));
  }
}

export function noticeAnimations() {
  for (const { effect, playState } of curbcut.animations()) {
    if (!(effect instanceof KeyframeEffect) || !effect.target || playState !== "running") continue;
    const { duration, iterations = 1, direction } = effect.getComputedTiming();
    const frames = effect.getKeyframes();
    const swings = Math.max(frames.length - 1, direction?.startsWith("alt") ? 1 : 2);
    const fast = (swings / Number(duration)) * 1000 > 6 || frames.length > 7;
    const paints = frames.some((frame) => Object.keys(frame).some((name) => PAINT.test(name)));
    if (!fast || !paints || swings * iterations <= 6) continue;
    suspect(effect.target, areaOf(effect.target));
  }
  for (const animation of document.querySelectorAll("animate")) {
    const shape = animation.targetElement;
    if (!shape || !PAINT.test(animation.getAttribute("attributeName") ?? "")) continue;
    const swings = animation.getAttribute("values")?.split(";").length ?? 2;
    const [, amount, unit] = /([\d.]+)(ms)?/.exec(animation.getAttribute("dur") ?? "") ?? [];
    if (swings / (Number(amount) / (unit ? 1000 : 1)) > 6) suspect(shape, areaOf(shape));
  }
}

/** Whether something flickers that has not been filmed. */
export const isFilmDue = () =>
  filmReports.length < MOST_FILMS &&
  [...flickering.values()].reduce((sum, area) => sum + area, 0) > FLASH_AREA;

/** Reads the canvases, and returns those that have changed. @param {boolean} smallToo whether to read those that are too small to flash */
export function readCanvases(smallToo) {
  if (
    canvasMeters.size < canvases.length &&
    (smallToo || canvasesListedAt !== curbcut.mutationCount())
  ) {
    canvasesListedAt = curbcut.mutationCount();
    for (const canvas of curbcut.visible(
      [...canvases].filter((each) => !canvasMeters.has(each) && curbcut.inScope(each)),
    ))
      canvasMeters.set(canvas, meterFor(canvas));
  }
  return [...canvasMeters]
    .filter(
      ([canvas, meter]) =>
        (smallToo || meter.large) && canvas.width && canvas.height && meter.add(canvas, now),
    )
    .map(([canvas]) => canvas);
}

export const hasLargeCanvas = () => [...canvasMeters.values()].some((meter) => meter.large);

/** Scrolls to the largest of what flickers, rewinds the animations, and returns that element. */
function setUpFilm() {
  const [[subject]] = [...flickering].sort((a, b) => b[1] - a[1]);
  const holder = curbcut.isRendered(subject) ? subject : curbcut.parent(subject);
  holder?.scrollIntoView({ block: "nearest", behavior: "instant" });
  for (const element of flickering.keys()) {
    const { top, bottom } = element.getBoundingClientRect();
    if (element !== subject && (bottom < 0 || top > innerHeight)) continue;
    filmed.add(element);
    flickering.delete(element);
  }
  for (const animation of curbcut.animations()) {
    if (animation.playState !== "running") continue;
    animation.playbackRate = 0;
    animation.currentTime = Math.max(0, animation.effect?.getComputedTiming().delay ?? 0);
  }
  return subject;
}

/** @param {number} gap @param {number} at the time in the film after it */
async function moveOn(gap, at) {
  for (const animation of curbcut.animations()) {
    if (animation.playState !== "running") continue;
    animation.playbackRate = 0;
    animation.currentTime = Number(animation.currentTime) + gap;
  }
  for (const drawing of document.querySelectorAll("svg:has(animate)")) {
    /** @type {SVGSVGElement} */ (drawing).pauseAnimations();
    /** @type {SVGSVGElement} */ (drawing).setCurrentTime(at / 1000);
  }
  await runClock(now + gap, "exact");
}

/** Films what flickers on one screen. */
export async function film() {
  const subject = setUpFilm();
  const meter = createMeter(1280, 720);
  for (let at = 0, shots = 0; ; shots++) {
    const shot = await fetchShot();
    meter.add(shot, at);
    shot.close();
    const gap = SHOT_GAPS_MS[shots % 3];
    at += gap;
    if (meter.excess || at > (meter.swings ? 1400 : 400)) break;
    await moveOn(gap, at);
  }
  const brief =
    meter.swings > 3 && meter.swings < 7 && Number(paintHistory.get(subject)?.length) > 0;
  filmReports.push(flashNote(subject, meter, brief ? "BEGUN_EARLIER" : null));
}

async function fetchShot() {
  const text = atob(await askJava("screenshot"));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return createImageBitmap(new Blob([bytes]));
}

/** All that was filmed, and what can be read from files. */
export async function measureFlashes() {
  const notes = [...filmReports];
  if (filmReports.length === MOST_FILMS && flickering.size)
    notes.push(flashNote([...flickering.keys()][0], { excess: null }, "NOT_FILMED"));
  for (const [canvas, meter] of canvasMeters) {
    if (meter.swings) notes.push(flashNote(canvas, meter));
  }
  for (const { element, play } of await findAnimatedPictures()) {
    if (!isLarge(element)) continue;
    const meter = meterFor(element);
    const whole = await play?.(meter.add).catch(() => false);
    notes.push(flashNote(element, meter, whole ? null : "FRAMES_LEFT"));
    await endSliceIfDue();
  }
  for (const video of curbcut.subjects("video").filter(isLarge)) {
    notes.push(await readVideo(/** @type {HTMLVideoElement} */ (video)));
  }
  return notes;
}
