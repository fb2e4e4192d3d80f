export * from "./naming.js";
export * from "./structure.js";
export * from "./states.js";
