export * from "./triggers.js";
export * from "./reveals.js";
export * from "./popups.js";
