// What Driver calls.

export * from "./buttons.js";
export * from "./delegation.js";
export * from "./effects.js";
export * from "./hover-menus.js";
export * from "./jumps.js";
export * from "./panels.js";
export * from "./rings.js";
export * from "./sightings.js";
export * from "./stops.js";
export * from "./targets.js";
export * from "./visits.js";
export * from "./walk.js";
