// Reads how elements are drawn, so that two readings can be compared.

import * as curbcut from "curbcut";

export const LOOKS = (
  "outline box-shadow border-color border-width background-color background-image color" +
  " text-decoration font-weight opacity transform filter content outline-offset"
).split(" ");

/** The values of `LOOKS` for each element, and for what it generates. @param {Iterable<Element>} elements */
export const looksOf = (elements) =>
  [...elements].flatMap((e) =>
    [null, "::before", "::after"].map((pseudo) => {
      const style = getComputedStyle(e, pseudo);
      const drawn = !pseudo || style.content !== "none";
      return LOOKS.map((name) => (drawn ? style.getPropertyValue(name) : ""));
    }),
  );

/** The places and colours of all that is rendered, and the look of one part in full. @param {Element} part */
export function appearanceAround(part) {
  const places = curbcut.walk().map((element) => {
    if (!curbcut.isRendered(element)) return "";
    const { x, width, height, y } = element.getBoundingClientRect();
    const { color, backgroundColor, opacity, filter } = getComputedStyle(element);
    return [x, y, width, height, color, backgroundColor, opacity, filter];
  });
  return [places, looksOf(curbcut.walk(curbcut.parent(part)).slice(0, 60)), ownLook(part)].join();
}

/** @param {Element} element */
export const ownLook = (element) => looksOf(curbcut.walk(element).slice(0, 15)).join();
