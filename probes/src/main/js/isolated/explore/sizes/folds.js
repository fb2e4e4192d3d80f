// Presses the controls that seem to hold what a narrow window has hidden, to see if it comes back.

import * as curbcut from "curbcut";
import { finishTransitions } from "../overrides.js";
import { substitutes } from "./losses.js";

/** What the others may hold is left to a judge. */
const MAX_PRESSES = 6;

/** @param {Element} control */
async function press(control) {
  curbcut.sendPointer(control, curbcut.CLICK);
  await curbcut.settle();
  finishTransitions();
  heldNavigations?.splice(0);
}

/** The rest may be a level further down in a menu. @param {Layout.Fold} fold @param {(run: Layout.Run) => boolean} test */
const holdsForMost = ({ runs }, test) => 2 * runs.filter(test).length >= runs.length;

/** @param {Layout.Fold} fold */
const isOnShow = (fold) => holdsForMost(fold, (run) => curbcut.isVisible(run.element));

/**
 * What stays hidden after a press of each control that seemed to hold it.
 * @param {Layout.Fold[]} folds @param {() => Layout.Survey} surveyNow
 */
export async function unrevealed(folds, surveyNow) {
  let left = folds;
  const openers = new Set(folds.flatMap((fold) => fold.openers));
  let presses = 0;
  for (const opener of openers) {
    const isWanted = () => left.some((fold) => fold.openers.includes(opener));
    if (!isWanted() || !curbcut.isLive(opener) || ++presses > MAX_PRESSES) continue;
    const hidden = curbcut.whileStill(() => left.filter((fold) => !isOnShow(fold)));
    await press(opener);
    left = curbcut.whileStill(() => left.filter((f) => !hidden.includes(f) || !isOnShow(f)));
    // Only a survey, which costs more, finds a copy of the text in a drawer.
    if (isWanted()) {
      const now = surveyNow();
      const isOffered = substitutes(now);
      const isBack = (/** @type {Layout.Run} */ run) =>
        Number(now.runs.get(run.node)?.shown) > 0 || isOffered(run);
      left = left.filter((fold) => !holdsForMost(fold, isBack));
    }
    await press(opener);
  }
  return left.map((fold) => fold.change);
}
