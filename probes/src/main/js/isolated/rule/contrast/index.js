export * from "./subjects.js";
export * from "./sightings.js";
export * from "./computed.js";
export * from "./states.js";
