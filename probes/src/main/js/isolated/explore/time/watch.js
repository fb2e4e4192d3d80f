// The steps of TimeProcedure in one frame.

import * as curbcut from "curbcut";
import { inSlices } from "../slices.js";
import {
  afterTimers,
  finishEntrances,
  hearMutations,
  hearPage,
  now,
  runClock,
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
import { endMoments, moments, rebase, watchMoments } from "./moments.js";
import { noteRedrawn, sampleMotion, watchMotion } from "./motion.js";
import { pageText, restart, tryMotion } from "./pausing.js";
import { sampleSound, trySounds, watchSound } from "./sound.js";
import { allSwitches, operate, operated } from "./switches.js";
import { ADJUSTS, lossAt, waitLong } from "./waiting.js";

/** Long enough for three turns of a slow carousel. */
const OPENING_MS = 32000;
/** Not a round number, so that a blink is not always caught in the same state. */
const SAMPLE_MS = 470;
/** Canvases are read at every frame for this long, and then only at each sample. */
const CLOSE_WATCH_MS = 3000;
const MOST_BUTTONS = 8;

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

/** Presses one button of each kind, since flashing that a user starts fails too. */
async function watchButtons() {
  const buttons = allSwitches().filter((c) =>
    curbcut.is(c, "button, [role=button], [type=button]"),
  );
  if (isFilmDue()) await watchUntil(now);
  for (const button of curbcut.fewOfEach(buttons, curbcut.kindOf).slice(0, MOST_BUTTONS)) {
    await operate(button);
    noticeAnimations();
    sampledAt = now;
    closeWatchEnds = now + 1500;
    exactFramesEnd = hasLargeCanvas() ? closeWatchEnds : now + FLICKER_MS;
    await watchUntil(closeWatchEnds);
  }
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
    !operated.some((name) => ADJUSTS.test(name)) &&
    (await restart(movers, wait)) &&
    curbcut.askPage("list-slow-timers") === timers &&
    !moments.slice(momentsBefore).some(lossAt);
  if (!undone) return { sounds, motion, long_wait: null };
  moments.length = momentsBefore;
  rebase();
  const seen = await waitLong();
  const signs =
    seen.loss ||
    seen.extender ||
    seen.dialogs.length + seen.countdowns.length + seen.slow_updates.length > 0;
  return { sounds, motion, long_wait: signs ? null : seen };
}

/** Java: `Watch`, and `LongWait`. */
export const watch = () =>
  inSlices(async () => {
    startWatching();
    await watchOpening();
    const text = pageText();
    const { sounds, motion, long_wait } = await tryControlsAndWait();
    endMoments();
    await watchButtons();
    const flashes = await measureFlashes();
    const said = sounds.length > 0 || motion ? text : "";
    return {
      watch: { framed: curbcut.frame !== null, text: said, sounds, motion, flashes },
      long_wait,
    };
  });

/** Only the wait for time limits, on a page where nothing has been tried. */
export const waitOnly = () =>
  inSlices(() => {
    startWatching();
    return waitLong();
  });
