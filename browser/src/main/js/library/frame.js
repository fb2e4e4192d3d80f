// What this frame knows of the page around it.

/** Where this frame is. It is null in the top document. @type {Placement | null} */
export let frame = null;

/** @param {Placement} where */
export function place(where) {
  frame = where;
}

/** Whether scripts may run here. Where they may not, no timer fires and no observer is called. */
export const SCRIPTED = !matchMedia("(scripting: none)").matches;

/** CSS for the elements that can hold another document. */
export const FRAMES = "iframe, frame, object, embed";
