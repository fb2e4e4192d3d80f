export * from "./clock.js";
export * from "./flashes.js";
export * from "./motion.js";
export * from "./sound.js";
export * from "./limits.js";
export * from "./survey.js";
export * from "./watch.js";
