// Settles from styles the text whose colours they prove, to spare it the screenshots.
// Joined with subjects.js.

import * as curbcut from "curbcut";
import { backdrops } from "../colour/backdrops.js";
import { paints } from "../colour/paints.js";

/** @type {Set<Element> | undefined} */
let partlyStyled;

/** Whether the frame has text that is yet to fade in or be laid out, which takes a load of its own. */
export function isRestless() {
  const ending = (/** @type {Animation} */ animation) =>
    animation.playState === "running" &&
    Number.isFinite(animation.effect?.getComputedTiming().endTime);
  return (
    document.getAnimations().some(ending) ||
    curbcut.walk().some((element) => {
      const { opacity, position, contentVisibility } = getComputedStyle(element);
      const faded = opacity === "0" && !/absolute|fixed/.test(position);
      const waits = faded
        ? element.textContent?.trim()
        : curbcut.is(element, "iframe[loading=lazy i]");
      return (
        contentVisibility === "auto" ||
        (waits && curbcut.isRendered(element) && element.getBoundingClientRect().top > innerHeight)
      );
    })
  );
}

/** Whether a rule colours its first letter or line. @param {Element} element */
function isPartlyStyled(element) {
  partlyStyled ??= new Set(
    paints
      .rules()
      .filter(
        ({ selector, rule }) =>
          selector.includes("::first-") && /color|background/.test(rule.style.cssText),
      )
      .flatMap(({ root, selector }) => paints.select(root, selector.replace(/::first-\w+/g, "")))
      .flatMap((block) => curbcut.walk(block)),
  );
  return partlyStyled.has(element);
}

/** The colours of text at its worst; null if only pixels can tell.
 * @param {Wording} text
 * @returns {Inked | null}
 */
export function computedColours({ element, part, style, rects }) {
  // What lies behind and over a frame cannot be seen from inside it.
  if (curbcut.frame || element instanceof SVGElement || part === "mixed") return null;
  if (style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0) return null;
  if (curbcut.is(element, "input[type=file i]") || isPartlyStyled(element)) return null;
  let surface = backdrops.inside(element);
  if (part === "generated" || part === "placeholder") surface = backdrops.cover(surface, style);
  const strays = part === "generated" && /absolute|fixed/.test(style.position);
  if (strays || !surface.known || !backdrops.isClear(element, rects())) return null;
  const ink = paints.parse(style.webkitTextFillColor);
  return surface.colours
    .map((background) => {
      const foreground = backdrops.paint(surface, ink, background);
      const ratio = paints.ratio(foreground, background);
      return { foreground, background, ratio, even: surface.colours.length === 1 };
    })
    .reduce((a, b) => (b.ratio < a.ratio ? b : a));
}
