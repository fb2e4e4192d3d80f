// Sends the events of a pointer that comes to an element or leaves it.

import * as curbcut from "curbcut";

/** @param {Element} element @param {string[]} endings of the types of pointer and mouse events */
export const send = (element, endings) =>
  curbcut.sendPointer(
    element,
    endings.flatMap((end) => [`pointer${end}`, `mouse${end}`]),
  );
