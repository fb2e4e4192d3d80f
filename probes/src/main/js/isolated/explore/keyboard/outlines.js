// Works out from styles where an outline is drawn, and over what.

import * as curbcut from "curbcut";
import { HAIRLINE } from "../../shared/painters.js";

/** The one filter that leaves what it is applied to as it was. */
const SHADOW = /^drop-shadow\([^()]*(\([^()]*\))?[^()]*\)$/;

/** @param {string} colour */
export const packed = (colour) => {
  const [, ...levels] = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour) ?? [];
  return levels.length > 0 ? levels.reduce((sum, level) => sum * 256 + Number(level), 0) : null;
};

/** Whether it draws anything that an outline inside its edge may blend with or lie under. @param {Element} element */
function hasRim(element) {
  const { borderWidth, boxShadow } = getComputedStyle(element);
  const isLayer = (/** @type {CSSStyleDeclaration} */ style) =>
    style.content !== "none" &&
    style.position === "absolute" &&
    !(Math.min(parseFloat(style.width), parseFloat(style.height)) <= HAIRLINE);
  return (
    borderWidth !== "0px" ||
    boxShadow !== "none" ||
    ["::before", "::after"].some((pseudo) => isLayer(getComputedStyle(element, pseudo)))
  );
}

/** Whether its background has an image that is more than an underline or a rule. @param {CSSStyleDeclaration} style */
function hasPicture({ backgroundImage, backgroundRepeat, backgroundSize }) {
  const isThin = (/** @type {string} */ size) =>
    size.split(" ").some((side) => side.endsWith("px") && parseFloat(side) <= HAIRLINE);
  return (
    backgroundImage !== "none" &&
    !(
      backgroundRepeat.split(", ").every((repeat) => repeat === "no-repeat") &&
      backgroundSize.split(", ").every(isThin)
    )
  );
}

/** The middles of the outline's sides that nothing clips. @param {Element} element */
export const clearSides = (element) => {
  const style = getComputedStyle(element);
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const offset = parseFloat(style.outlineOffset);
  if (width < 4 || height < 4) return [];
  const reach = offset + (offset < 0 ? parseFloat(style.outlineWidth) / 2 : 1);
  if (offset < 0 && (-reach > Math.min(width, height) / 4 || hasRim(element))) return [];
  const [x, y] = [left + width / 2, top + height / 2];
  let sides = [
    [left - reach, y],
    [right + reach, y],
    [x, top - reach],
    [x, bottom + reach],
  ].filter(([across, down]) => across > 0 && down > 0 && across < innerWidth && down < innerHeight);
  for (const e of curbcut.chain(element).slice(0, -2)) {
    const { overflow, clipPath, maskImage, opacity, filter, clip, contain } = getComputedStyle(e);
    const altered = [clipPath, maskImage, filter.replace(SHADOW, "none")].some(
      (value) => value !== "none",
    );
    if (altered || opacity !== "1" || clip !== "auto") return [];
    if (e === element || (overflow === "visible" && !/paint|content|strict/.test(contain)))
      continue;
    const edge = e.getBoundingClientRect();
    sides = sides.filter(
      ([across, down]) =>
        across > edge.left + e.clientLeft &&
        across < edge.right - e.clientLeft &&
        down > edge.top + e.clientTop &&
        down < edge.bottom - e.clientTop,
    );
  }
  return sides;
};

/** The plain colour at a point; null if only pixels can tell. @param {Element} element @param {number[]} point */
export const groundAt = (element, [x, y]) => {
  for (const under of curbcut.stackAt(element, x, y)) {
    const style = getComputedStyle(under);
    if (hasPicture(style) || curbcut.is(under, "img, svg, video, canvas")) return null;
    if (curbcut.alphaOf(style.backgroundColor) === 0) continue;
    // A part of the element may be painted over its outline.
    return under !== element && curbcut.contains(element, under)
      ? null
      : packed(style.backgroundColor);
  }
  const { backgroundColor, backgroundImage } = getComputedStyle(document.body ?? element);
  const mayBeDark = getComputedStyle(document.documentElement).colorScheme.includes("dark");
  const bare =
    !curbcut.frame &&
    !mayBeDark &&
    curbcut.alphaOf(backgroundColor) === 0 &&
    backgroundImage === "none";
  return bare ? 0xffffff : null;
};
