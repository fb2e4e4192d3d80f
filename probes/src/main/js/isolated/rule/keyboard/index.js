export * from "./focus.js";
export * from "./effects.js";
export * from "./targets.js";
export * from "./hover.js";
export * from "./panels.js";
