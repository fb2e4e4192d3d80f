// The steps of TimeProcedure in one frame.

import * as curbcut from "curbcut";
import { inSlices } from "../slices.js";
import {
  afterTimers,
  departures,
  finishEntrances,
  hasSensed,
  hearMutations,
  hearPage,
  now,
  runClock,
  syncClock,
  ticks,
} from "./clock.js";
import {
  film,
  hasLargeCanvas,
  isFilmDue,
  measureFlashes,
  noticeAnimations,
  noticeFlicker,
  readCanvases,
} from "./flashes.js";
import { lossAt } from "./losses.js";
import { endMoments, logMoment, moments, overwhelmed, rebase, watchMoments } from "./moments.js";
import { noteRedrawn, sampleMotion, watchMotion } from "./motion.js";
import { pageText, restart, tryMotion } from "./pausing.js";
import { sampleSound, trySounds, watchSound } from "./sound.js";
import { allSwitches, operate, operated } from "./switches.js";
import { OPENING_MS, waitLong } from "./waiting.js";

/** Not a round number, so that a blink is not always caught in the same state. */
const SAMPLE_MS = 470;
/** Canvases are read at every frame for this long, and then only at each sample. */
const CLOSE_WATCH_MS = 3000;
const MOST_BUTTONS = 60;
const MOST_STARTERS = 3;
const BUTTON = "button, [role=button], [type=button], [onclick]";

/** A loop of frames that a button sets flickering has shown it by then. */
const FLICKER_MS = 500;

let sampledAt = 0;
let closeWatchEnds = 0;
let exactFramesEnd = 0;

/** Lets time pass, looking now and then. @param {number} until @param {() => boolean} [stop] */
const passTime = async (until, stop = () => false) => {
  while (now < until && !stop()) {
    const ticksBefore = ticks;
    await runClock(
      Math.min(until, Math.max(sampledAt + SAMPLE_MS, now)),
      now < exactFramesEnd ? "exact" : "long-frames",
      () => {
        if (now < closeWatchEnds) readCanvases(false).forEach(noteRedrawn);
        return stop();
      },
    );
    if (now < sampledAt + SAMPLE_MS) continue;
    if (ticks > ticksBefore) {
      readCanvases(true).forEach(noteRedrawn);
      noticeAnimations();
    }
    if (stop()) return;
    // A carousel may wait for the end of its transition, which comes with a frame.
    if (sampleMotion()) await curbcut.nextFrame();
    sampleSound(now - sampledAt);
    sampledAt = now;
  }
};

/** @param {number} ms */
const wait = (ms) => passTime(now + ms);

/** Lets time pass, and films whatever flickers. @param {number} until */
async function watchUntil(until) {
  for (;;) {
    await passTime(until, isFilmDue);
    if (!isFilmDue()) return;
    await film();
  }
}

/** Runs the timers that are part of loading, and says whether there were any. */
export const begin = () =>
  inSlices(async () => {
    hearPage();
    await runClock(20, "exact");
    return { ran: ticks > 0 };
  });

function startWatching() {
  hearMutations();
  finishEntrances();
  watchMoments();
}

async function watchOpening() {
  afterTimers.add(noticeFlicker);
  watchMotion();
  await watchSound();
  noticeAnimations();
  closeWatchEnds = now + CLOSE_WATCH_MS;
  await watchUntil(OPENING_MS);
}

const slowTimers = () => String(curbcut.askPage("list-slow-timers")).split("\n");

/**
 * Presses one button of each kind, since flashing that a user starts fails too, and a press may
 * start a time limit.
 * @param {boolean} limited whether the page has a limit already, which would hide another
 */
async function watchButtons(limited) {
  const all = curbcut.fewOfEach(
    allSwitches().filter((c) => curbcut.is(c, BUTTON)),
    curbcut.kindOf,
  );
  const known = new Set(slowTimers());
  const waits = [];
  let unwaited = 0;
  if (isFilmDue()) await watchUntil(now);
  for (const button of all.slice(0, MOST_BUTTONS)) {
    const timers = curbcut.askPage("count-timers");
    await operate(button);
    noticeAnimations();
    if (curbcut.askPage("count-timers") === timers && !isFilmDue()) continue;
    sampledAt = now;
    closeWatchEnds = now + 1500;
    exactFramesEnd = hasLargeCanvas() ? closeWatchEnds : now + FLICKER_MS;
    await watchUntil(closeWatchEnds);
    const started = slowTimers().filter((timer) => timer && !known.has(timer));
    started.forEach((timer) => known.add(timer));
    if (started.length === 0 || limited) continue;
    if (waits.length === MOST_STARTERS) {
      unwaited++;
      continue;
    }
    watchMoments();
    waits.push(await waitLong(button));
    endMoments();
  }
  return { waits, unpressed: unwaited + Math.max(0, all.length - MOST_BUTTONS) };
}

/**
 * Tries the controls for sound and movement, and then waits for time limits. A control may start or
 * stop a limit, so after any has been tried the wait counts only if it shows no sign of one and the
 * page's slow timers are those that it had before. Otherwise it is null, and needs another load.
 */
async function tryControlsAndWait() {
  const [timers, momentsBefore] = [curbcut.askPage("list-slow-timers"), moments.length];
  // Sound first: it may pause a video, and then that control serves for the movement too.
  const sounds = await trySounds(wait);
  const { movers, motion } = await tryMotion(wait);
  if (operated.length === 0) return { sounds, motion, long_wait: await waitLong() };
  const undone =
    (await restart(movers, wait)) &&
    curbcut.askPage("list-slow-timers") === timers &&
    !moments.slice(momentsBefore).some((moment) => lossAt(moment)?.sure);
  if (!undone) return { sounds, motion, long_wait: null };
  moments.length = momentsBefore;
  rebase();
  const seen = await waitLong();
  const signs =
    seen.loss ||
    seen.extender ||
    seen.dialogs.length +
      seen.countdowns.length +
      seen.slow_updates.length +
      seen.text_changes.length >
      0;
  return { sounds, motion, long_wait: signs ? null : seen };
}

/** Java: `TimeProcedure.Watched`. */
export const watch = () =>
  inSlices(async () => {
    startWatching();
    await watchOpening();
    const text = pageText();
    const { sounds, motion, long_wait } = await tryControlsAndWait();
    endMoments();
    const { waits, unpressed } = await watchButtons(Boolean(long_wait?.loss?.sure));
    const flashes = await measureFlashes();
    const said = sounds.length > 0 || motion ? text : "";
    const framed = curbcut.frame !== null;
    return {
      watch: {
        framed,
        text: said,
        sounds,
        motion,
        flashes,
        unpressed,
        overwhelmed,
        sensed: hasSensed(),
      },
      idle: long_wait,
      started: waits,
    };
  });

/** What moves or flashes in a revealed state. Java: `Watch`. */
export const watchScope = () =>
  inSlices(async () => {
    syncClock();
    sampledAt = now;
    hearPage();
    hearMutations();
    noticeAnimations();
    while (isFilmDue()) await film();
    const flashes = await measureFlashes();
    const text = pageText();
    const { motion } = await tryMotion(wait);
    const framed = curbcut.frame !== null;
    return [
      {
        framed,
        text,
        sounds: [],
        motion,
        flashes,
        unpressed: 0,
        overwhelmed: false,
        sensed: false,
      },
    ];
  });

/**
 * Only the wait for time limits, on a page where nothing has been tried but these controls.
 * Java: `LongWait`; none if the first control itself took something away.
 * @param {string} adjuster @param {string} starter
 */
export const waitOnly = (adjuster, starter) =>
  inSlices(async () => {
    startWatching();
    const [first, second] = [adjuster, starter].map(
      (name) => (name && curbcut.named(name)) || null,
    );
    if (first) {
      await operate(first, true);
      logMoment();
      const isField = (/** @type {{element: Element}} */ { element }) =>
        curbcut.is(element, "input, textarea");
      if (
        departures.length > 0 ||
        moments.some((m) => m.disabled.length > 0 || m.withdrawn.some(isField))
      )
        return [];
    }
    if (second) await operate(second);
    if (first || second) watchMoments();
    return [await waitLong(second)];
  });
