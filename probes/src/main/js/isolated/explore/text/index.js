// The in-page half of TextColourProcedure.

export { collect } from "./texts.js";
export { isCovered, locate, relocate, reveal } from "./places.js";
export { bringIn, isUnsettled, paint, prepare, undo } from "./paint.js";
export { collectStates, hasDoubtfulStates } from "./states.js";
export { pictureColours } from "./pictures.js";
