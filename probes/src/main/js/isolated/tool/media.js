// The in-page half of MediaTools.

import * as curbcut from "curbcut";

import { openCopy, readTracks } from "../recordings/decoder.js";

const FRAME_MS = 16;
const PICTURE_WIDTH = 640;

let clockTaken = false;
/** @type {Map<Animation, number>} */
let animationTimes = new Map();

/** Prepares for virtual time, under which no timer fires between one advance and the next. */
export function takeClock() {
  clockTaken = true;
  // This world's own scripts wait on timers. Frames are still painted, so they count those.
  /** @type {(done: (...given: unknown[]) => void, ms?: number, ...given: unknown[]) => number} */
  const byFrames = (done, ms = 0, ...given) =>
    requestAnimationFrame(() =>
      ms > FRAME_MS ? byFrames(done, ms - FRAME_MS, ...given) : done(...given),
    );
  Object.assign(globalThis, { setTimeout: byFrames });
  const running = document
    .getAnimations()
    .filter((one) => one.playState === "running" && one.timeline === document.timeline);
  animationTimes = new Map(running.map((one) => [one, Number(one.currentTime)]));
}

export function isClockTaken() {
  return clockTaken;
}

export function clockTime() {
  return performance.now();
}

/** Animations follow painted frames, not timers. @param {number} ms */
export function moveAnimations(ms) {
  for (const animation of document.getAnimations()) {
    if (animation.playState !== "running" || animation.timeline !== document.timeline) continue;
    animation.currentTime = (animationTimes.get(animation) ?? 0) + ms * animation.playbackRate;
  }
}

/** The player that a selector names or holds. @param {string} selector */
const playerAt = (selector) => {
  const root = curbcut.resolve(selector);
  return /** @type {HTMLMediaElement | undefined} */ (root && curbcut.all("video, audio", root)[0]);
};

/** @param {string} selector @param {number[]} times @param {number} count if no times are given */
export async function videoFrames(selector, times, count) {
  const player = playerAt(selector);
  if (!player) return null;
  const copy = await openCopy(player);
  const frames = [];
  const seconds = copy?.video.duration ?? NaN;
  const step = Number.isFinite(seconds) ? seconds / count : 1;
  const spread = Array.from({ length: count }, (_, i) => (i + 0.5) * step);
  for (const time of times.length ? times : spread) {
    const frame = time <= seconds && (await copy?.frame(time, PICTURE_WIDTH));
    if (frame) frames.push({ time, png: frame.toDataURL().split(",")[1] });
  }
  copy?.close();
  return { ...curbcut.describe(player), seconds, frames };
}

/** @param {string} selector */
export async function trackText(selector) {
  const player = playerAt(selector);
  return player && { ...curbcut.describe(player), tracks: await readTracks(player) };
}
