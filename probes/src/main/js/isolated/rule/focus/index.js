export * from "./walk.js";
export * from "./rings.js";
export * from "./covers.js";
export * from "./order.js";
export * from "./dialogs.js";
