// The in-page half of InputPage.

import * as curbcut from "curbcut";
import { inSlices } from "../slices.js";
import { beginTrials } from "./changes.js";

export { isAltered } from "./changes.js";

let learned = false;

/** The search for states teaches the library those of each state. */
export const knowsListeners = () => learned || curbcut.isScoped();

/** @param {Listener[]} listeners */
export function learnListeners(listeners) {
  // Names are looked up at once, where thousands of selectors would each search the page.
  curbcut.nameAll(curbcut.walk());
  curbcut.learnListeners(listeners);
  learned = true;
}

export const begin = () => inSlices(() => beginTrials().then(() => []));
