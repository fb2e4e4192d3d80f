// Settles from styles the text whose colours they prove, to spare it the screenshots.

import * as curbcut from "curbcut";
import { coverSurface, isClear, paintOn, surfaceOf } from "../../shared/backdrops.js";
import { coloursIn, contrastRatio, parseColour } from "../../shared/colours.js";
import { fromRules, selectAll } from "../../shared/styles.js";

const SHAPES = "path, rect, circle, ellipse, line, polyline, polygon, use, image, foreignObject";

/** @type {Set<Element> | undefined} */
let partlyStyled;

/** Whether a rule colours its first letter or line. @param {Element} element */
function isPartlyStyled(element) {
  partlyStyled ??= new Set(
    fromRules("first-letters", (found) =>
      found.selector.includes("::first-") && /color|background/.test(found.rule.style.cssText)
        ? [found]
        : [],
    )
      .flatMap(({ root, selector }) => selectAll(root, selector.replace(/::first-\w+/g, "")))
      .flatMap((block) => curbcut.walk(block)),
  );
  return partlyStyled.has(element);
}

/** The boxes of all that a drawing paints, other than text. */
const shapesOf = curbcut.remembered((/** @type {Element} */ drawing) =>
  [...drawing.querySelectorAll(SHAPES)].flatMap((shape) => {
    if (!curbcut.isRendered(shape)) return [];
    const { x, y, width, height } = shape.getBoundingClientRect();
    const { stroke, strokeWidth } = getComputedStyle(shape);
    const scale = /** @type {SVGGraphicsElement} */ (shape).getScreenCTM?.()?.a ?? 1;
    const rim = stroke === "none" ? 0 : (parseFloat(strokeWidth) * Math.max(1, scale)) / 2;
    return { x: x - rim, y: y - rim, width: width + 2 * rim, height: height + 2 * rim };
  }),
);

/** Whether text in a drawing has one plain colour, and no shape under or over it.
 * @param {SVGElement} element @param {CSSStyleDeclaration} style @param {DOMRect[]} rects
 */
function isPlainDrawnText(element, style, rects) {
  const drawing = curbcut.chain(element).findLast((e) => e instanceof SVGSVGElement);
  if (!drawing || !(element instanceof SVGTextContentElement)) return false;
  const touches = (/** @type {Box} */ shape) =>
    rects.some((rect) => {
      const { width, height } = curbcut.intersect(rect, shape);
      return width > 2 && height > 2;
    });
  return (
    style.stroke === "none" && style.fill.startsWith("rgb") && !shapesOf(drawing).some(touches)
  );
}

/** The lines, less what an ellipsis stands for. @param {Element} element @param {DOMRect[]} rects */
function untruncated(element, rects) {
  const { textOverflow, overflowX, display } = getComputedStyle(element);
  if (textOverflow !== "ellipsis" || overflowX !== "hidden" || !display.endsWith("block")) {
    return rects;
  }
  const own = element.getBoundingClientRect();
  return rects.map((rect) => {
    const { x, width } = curbcut.intersect(rect, own);
    return width > 0 ? new DOMRect(x, rect.y, width, rect.height) : rect;
  });
}

/** The colours of text at its worst; null if only pixels can tell.
 * @param {StyledText} text
 * @returns {TextPaint | null}
 */
export function computedColours({ element, part, style, rects }) {
  // What lies behind and over a frame cannot be seen from inside it.
  if (curbcut.frame || part === "mixed") return null;
  const drawn = element instanceof SVGElement;
  if (drawn && !isPlainDrawnText(element, style, rects())) return null;
  if (parseFloat(style.webkitTextStrokeWidth) > 0) return null;
  if (curbcut.is(element, "input[type=file i]") || isPartlyStyled(element)) return null;
  let surface = surfaceOf(element);
  if (part === "generated" || part === "placeholder") surface = coverSurface(surface, style);
  const strays = part === "generated" && /absolute|fixed/.test(style.position);
  if (strays || !surface.knownUnderText) return null;
  if (!isClear(element, untruncated(element, rects()))) return null;
  const fill = parseColour(drawn ? style.fill : style.webkitTextFillColor);
  const ink = drawn ? fill.with(3, fill[3] * Number(style.fillOpacity)) : fill;
  // Any blend of a shadow and the surface may lie beside a letter.
  const shadows = coloursIn(style.textShadow).flatMap((c) => [c, c.with(3, c[3] / 2)]);
  const backgrounds = surface.colours.flatMap((under) => [
    under,
    ...shadows.map((shadow) => paintOn(surface, shadow, under)),
  ]);
  return backgrounds
    .map((background) => {
      const foreground = paintOn(surface, ink, background);
      const ratio = contrastRatio(foreground, background);
      return { foreground, background, ratio, even: backgrounds.length === 1 };
    })
    .reduce((a, b) => (b.ratio < a.ratio ? b : a));
}
