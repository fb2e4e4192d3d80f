// The steps of ClockProbe in one frame.

import * as curbcut from "curbcut";
import { pageClock } from "./clock.js";
import { flashWatch } from "./flashes.js";
import { limitWatch } from "./limits.js";
import { pageMoments } from "./moments.js";
import { motionWatch } from "./motion.js";
import { soundWatch } from "./sound.js";
import { pageSwitches } from "./switches.js";

/** Long enough for three turns of a slow carousel. */
const OPENING_MS = 32000;
/** Not a round number, so that a blink is not always caught in the same state. */
const SAMPLE_MS = 470;
/** Canvases are read at every frame for this long, and then only at each sample. */
const CLOSE_WATCH_MS = 3000;
const MOST_BUTTONS = 8;

let sampledAt = 0;
let closeWatchEnds = CLOSE_WATCH_MS;
/** @type {HTMLElement[] | undefined} */
let unpressed;

/** Lets time pass, looking now and then. @param {number} until @param {() => boolean} [stop] */
const passTime = async (until, stop = () => false) => {
  while (pageClock.now < until && !stop()) {
    const ticks = pageClock.ticks;
    await pageClock.run(Math.min(until, Math.max(sampledAt + SAMPLE_MS, pageClock.now)), () => {
      if (pageClock.now < closeWatchEnds) flashWatch.readCanvases().forEach(motionWatch.touch);
      return stop();
    });
    if (pageClock.now < sampledAt + SAMPLE_MS) continue;
    if (pageClock.ticks > ticks) {
      flashWatch.readCanvases().forEach(motionWatch.touch);
      flashWatch.noticeAnimations();
    }
    if (stop()) return;
    for (const watcher of [motionWatch, soundWatch]) watcher.sample(pageClock.now - sampledAt);
    sampledAt = pageClock.now;
  }
};

/** Whether there is something to film; if so, the film has begun. */
const filmIfDue = () => {
  const due = flashWatch.isDue();
  if (due) flashWatch.startFilm();
  return due;
};

/** Runs the timers that are part of loading, and says whether there were any. */
export async function begin() {
  await pageClock.run(20);
  return pageClock.ticks > 0;
}

let watching = false;

const startWatching = () => {
  watching = true;
  pageClock.observe();
  pageMoments.begin();
};

export async function watchOpening() {
  if (!watching) {
    startWatching();
    pageClock.listeners.add(flashWatch.notice);
    await Promise.all([motionWatch.begin(), soundWatch.begin()]);
    flashWatch.noticeAnimations();
  }
  await passTime(OPENING_MS, flashWatch.isDue);
  return filmIfDue();
}

/** Presses one button of each kind, since flashing that a user starts fails too. */
export async function watchButtons() {
  pageMoments.end();
  const buttons = pageSwitches
    .all()
    .filter((c) => curbcut.is(c, "button, [role=button], [type=button]"));
  const kindOf = (/** @type {Element} */ c) =>
    `${c.id} ${c.className} ${c.getAttribute("onclick")}`;
  unpressed ??= [...new Map(buttons.map((c) => [kindOf(c), c])).values()].slice(0, MOST_BUTTONS);
  while (!flashWatch.isDue() && unpressed.length) {
    await pageSwitches.operate(/** @type {HTMLElement} */ (unpressed.shift()));
    flashWatch.noticeAnimations();
    sampledAt = pageClock.now;
    closeWatchEnds = pageClock.now + 1500;
    await passTime(closeWatchEnds, flashWatch.isDue);
  }
  return filmIfDue();
}

/** @param {string} png */
export function takeShot(png) {
  return flashWatch.addShot(png);
}

/** @param {boolean} incomplete whether some of the page's scripts did not load */
export async function soundAndMotion(incomplete) {
  const wait = (/** @type {number} */ ms) => passTime(pageClock.now + ms);
  // Sound first: it may pause a video, and then that control serves for the movement too.
  const sounds = await soundWatch.report(wait, incomplete);
  return [...sounds, ...(await motionWatch.report(wait, incomplete))];
}

export function wasOperated() {
  return pageSwitches.operated;
}

export async function timeLimits() {
  if (!watching) startWatching();
  return limitWatch.report();
}

export function flashing() {
  return flashWatch.report();
}
