// The in-page half of TextColourProcedure.

import { isUnsettled } from "./paint.js";
import { pictureColours } from "./pictures.js";
import { recallStates } from "./states.js";
import { collect } from "./texts.js";

export { isCovered, locate, relocate, reveal } from "./places.js";
export { bringIn, paint, prepare, undo } from "./paint.js";
export { collectStates } from "./states.js";
export { collect, isUnsettled, pictureColours };

/** All that can be read without acting; false if the page must first be acted on. */
export async function glance() {
  const inStates = !isUnsettled() && recallStates();
  if (!inStates) return false;
  return { texts: [...collect(), ...inStates], pictures: await pictureColours() };
}
