// What it means for an element to be shown.

import { intersect } from "./boxes.js";
import { frame } from "./frame.js";
import { remembered, whileStill } from "./still.js";
import { parent } from "./tree.js";

/**
 * Laid out and not `visibility: hidden`. It may still be transparent, clipped or off the page.
 * @type {(element: Element) => boolean}
 */
export const isRendered = remembered((element) => {
  if (frame && !frame.rendered) return false;
  if (Element.prototype.checkVisibility.call(element, { visibilityProperty: true })) return true;
  // The parent comes first: to give the style of a hidden element, the browser must work it out.
  const above = parent(element);
  if (!above || !isRendered(above)) return false;
  const style = getComputedStyle(element);
  return style.display === "contents" && style.visibility === "visible";
});

/** The client rectangle of an element, or of its content if it has no area. @param {Element} element */
function painted(element) {
  const own = element.getBoundingClientRect();
  if ((own.width > 0 && own.height > 0) || getComputedStyle(element).overflow !== "visible") {
    return own;
  }
  const content = new Range();
  content.selectNodeContents(element);
  return content.getBoundingClientRect();
}

/** Whether `clip` or `clip-path` leaves nothing, as in text for screen readers. @param {CSSStyleDeclaration} style @param {string} position */
function isClippedAway(style, position) {
  if (position === "absolute" || position === "fixed") {
    const [top, right, bottom, left] = style.clip.match(/-?[\d.]+|auto/g)?.map(Number) ?? [];
    if (bottom - top <= 1 || right - left <= 1) return true;
  }
  return /^(inset\((5\d|[6-9]\d|100)%\)|circle\(0(px|%)?[ )])/.test(style.clipPath);
}

/** What an element does to the visibility of all that it holds. */
const holderOf = remembered((/** @type {Element} */ e) => {
  const style = getComputedStyle(e);
  const { position } = style;
  const clips = style.overflow !== "visible" && !/^(inline|contents)$/.test(style.display);
  return {
    style,
    position,
    hides: style.opacity === "0" || isClippedAway(style, position),
    clips: clips && e !== document.body && e !== document.documentElement,
  };
});

/** The part of an area that an element's overflow leaves within reach. @param {Box} area @param {Element} holder @param {CSSStyleDeclaration} style */
function clip(area, holder, { overflowX, overflowY }) {
  const edges = holder.getBoundingClientRect();
  // What a user can scroll to ends up somewhere in the scroller's own box.
  const acrossX = /auto|scroll/.test(overflowX) && holder.scrollWidth > holder.clientWidth;
  const acrossY = /auto|scroll/.test(overflowY) && holder.scrollHeight > holder.clientHeight;
  const x = acrossX ? edges.x : area.x;
  const y = acrossY ? edges.y : area.y;
  const clipped = intersect({ x, y, width: area.width, height: area.height }, edges);
  return {
    x: overflowX === "visible" ? area.x : clipped.x,
    width: overflowX === "visible" ? area.width : clipped.width,
    y: overflowY === "visible" ? area.y : clipped.y,
    height: overflowY === "visible" ? area.height : clipped.height,
  };
}

/** Rendered, not transparent, and with more than a pixel that scrolling can bring on screen. */
export const isVisible = remembered((/** @type {Element} */ element) => {
  if (!isRendered(element)) return false;
  /** @type {Box} */
  let area = painted(element);
  let position = "static";
  for (let e = /** @type {Element | null} */ (element); e; e = parent(e)) {
    const holder = holderOf(e);
    if (holder.hides) return false;
    // Overflow does not clip a positioned box whose containing block lies further out.
    const escapes =
      position === "fixed" || (position === "absolute" && holder.position === "static");
    if (escapes && holder.style.transform === "none") continue;
    position = holder.position;
    if (holder.clips && e !== element) area = clip(area, e, holder.style);
  }
  const screen = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const { width, height } = intersect(
    area,
    position === "fixed" ? screen : scrollableArea(document),
  );
  return width > 0 && height > 0 && (width > 1 || height > 1);
});

/** Those of the elements that are visible. @template {Element} E @param {E[]} elements */
export const visible = (elements) => whileStill(() => elements.filter(isVisible));

/** The whole document, in client coordinates. */
const scrollableArea = remembered((/** @type {Document} */ document) => {
  const root = document.scrollingElement ?? document.documentElement;
  const width = Math.max(root.scrollWidth, innerWidth);
  const rightToLeft = getComputedStyle(document.body ?? root).direction === "rtl";
  return {
    x: (rightToLeft ? innerWidth - width : 0) - scrollX,
    y: -scrollY,
    width,
    height: Math.max(root.scrollHeight, innerHeight),
  };
});

/** The alpha of a computed colour. @param {string} colour */
export const alphaOf = (colour) => Number(/(?:^rgba\(.*,|\/) ([\d.e-]+)\)$/.exec(colour)?.[1] ?? 1);
