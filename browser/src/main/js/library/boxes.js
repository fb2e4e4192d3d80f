// Rectangles.

import { frame } from "./frame.js";

/** The overlap of two boxes; without area if there is none. @param {Box} a @param {Box} b */
export function intersect(a, b) {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x),
    height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y),
  };
}

/** The border box of an element, or a client rectangle, in page coordinates. @param {Element | DOMRectReadOnly} target */
export function box(target) {
  const { x, y, width, height } =
    target instanceof Element ? target.getBoundingClientRect() : target;
  const origin = frame?.box ?? { x: scrollX, y: scrollY };
  return { x: x + origin.x, y: y + origin.y, width, height };
}
