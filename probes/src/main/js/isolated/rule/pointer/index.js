export * from "./recorder.js";
export * from "./hand.js";
export * from "./switches.js";
export * from "./shortcuts.js";
export * from "./motion.js";
export * from "./press.js";
export * from "./surfaces.js";
