// Sends the events of a pointer that comes to an element or leaves it.

import * as curbcut from "curbcut";

/** The longest that a tooltip waits before it shows. */
export const OPENING_DELAY = 1500;

/** @param {Element} element @param {string[]} endings of the types of pointer and mouse events */
export const send = (element, endings) =>
  curbcut.sendPointer(
    element,
    endings.flatMap((end) => [`pointer${end}`, `mouse${end}`]),
  );
