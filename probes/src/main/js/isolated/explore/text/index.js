// The in-page half of TextColourProcedure.

import { isUnsettled, paint } from "./paint.js";
import { pictureColours } from "./pictures.js";
import { relocate } from "./places.js";
import { collectStates } from "./states.js";
import { collect } from "./texts.js";

export { isCovered, locate, reveal } from "./places.js";
export { bringIn, prepare, undo } from "./paint.js";
export { isUnsettled, paint };

/** All that styles tell. Java: `TextColourProcedure.Styled`. */
export async function read() {
  const texts = collect();
  const pictures = await pictureColours();
  return { texts: [...texts, ...collectStates()], pictures };
}

/** Java: `TextColourProcedure.needsPixels`. @param {ReturnType<typeof collect>[number]} text */
const needsPixels = ({ computed, inactive, symbolic, alpha, outlined }) =>
  !computed && !inactive && !symbolic && (alpha > 0 || outlined);

/** As `read`; false if the page must be scrolled, for its text to settle or for screenshots. */
export const glance = () => !isUnsettled() && !collect().some(needsPixels) && read();

/** Gives texts their own colours again, and says where they are now. @param {string[]} keys */
export function unpaint(keys) {
  paint("normal", keys);
  return relocate(keys);
}
