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
  return frame
    ? transformed({ x, y, width, height }, frame.matrix)
    : { x: x + scrollX, y: y + scrollY, width, height };
}

/** The upright box around a transformed one. @param {Box} box @param {number[]} matrix as in CSS */
export function transformed({ x, y, width, height }, [a, b, c, d, e, f]) {
  return {
    x: a * x + c * y + e + Math.min(0, a * width) + Math.min(0, c * height),
    y: b * x + d * y + f + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  };
}

/** How many of the page's pixels one of this frame's takes, across and down. */
export function frameScale() {
  const [a, b, c, d] = frame?.matrix ?? [1, 0, 0, 1];
  return { x: Math.hypot(a, b), y: Math.hypot(c, d) };
}
