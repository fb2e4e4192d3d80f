// Brings a frame's text to rest, and repaints it for each of `TextScreenshots`. Only the texts that
// are being measured are repainted, since a rule for all elements costs more than the screenshot.

import * as curbcut from "curbcut";
import { forgetBackdrops } from "../../shared/backdrops.js";
import { forgetPictures } from "../../shared/pictures.js";
import { Overrides, finishTransitions, scrollFades } from "../overrides.js";
import { HIDDEN, knownTexts, showLayers } from "./places.js";

const MAX_SCREENS = 60;
/** Says how an element's own text is painted, or its generated text. */
const OWN = "data-curbcut-paint";
const GENERATED = "data-curbcut-paint-generated";
/** Says the same of a background that shows through text. */
const CLIPPED = "data-curbcut-paint-clipped";

/** The fill and stroke width of each painting. */
const PAINTINGS = {
  bare: ["transparent", "0"],
  marked: ["#f0b", "0"],
  solid: ["var(--curbcut-ink, rgb(from currentcolor r g b / 1))", "2px"],
};

/** @param {string} value a condition on the attribute's value, or nothing */
const painted = (value) =>
  `[${OWN}${value}], [${OWN}${value}]::placeholder, [${OWN}${value}]::file-selector-button,
   [${GENERATED}${value}]::before, [${GENERATED}${value}]::after`;

const SHEET = `
  ${painted("")}, [${OWN}] *, [${CLIPPED}] { transition: none !important; caret-color: transparent !important }
  [${HIDDEN}], [${HIDDEN}]::backdrop { opacity: 0 !important; transition: none !important }
  [${CLIPPED}=bare], [${CLIPPED}=marked] { background: none !important }
  ${Object.entries(PAINTINGS)
    .map(
      ([name, [ink, width]]) => `
        ${painted(`=${name}`)} {
          -webkit-text-fill-color: ${ink} !important;
          -webkit-text-stroke: ${width} ${ink} !important;
          text-decoration-color: transparent !important;
        }
        :is(text, tspan, textPath)[${OWN}=${name}] {
          fill: ${ink} !important;
          fill-opacity: 1 !important;
          stroke: ${ink} !important;
          stroke-width: ${width} !important;
          vector-effect: non-scaling-stroke !important;
        }`,
    )
    .join("")}`;

const lasting = new Overrides();
const painting = new Overrides();
let hasSheet = false;
/** The attributes that the present painting has set. @type {[Element, string][]} */
let marks = [];

/** What waits below the fold to fade in or to load. */
const waitingForScroll = () =>
  curbcut.subjects().filter((element) => {
    if (!curbcut.isRendered(element)) return false;
    const { opacity, position, transitionDuration } = getComputedStyle(element);
    const mayChange = () =>
      transitionDuration !== "0s" || element.getAttribute("style")?.includes("opacity");
    const faded = opacity === "0" || (opacity !== "1" && mayChange());
    const waits =
      faded && !/absolute|fixed/.test(position) && !curbcut.is(element, ":disabled")
        ? element.textContent?.trim()
        : curbcut.is(element, "iframe[loading=lazy i]");
    return waits && element.getBoundingClientRect().top > innerHeight;
  });

/** Whether the frame has text that is yet to fade in or to be laid out. */
export const isUnsettled = () =>
  curbcut.whileStill(
    () =>
      curbcut
        .animations()
        .some(
          (a) =>
            a.playState === "running" && Number.isFinite(a.effect?.getComputedTiming().endTime),
        ) ||
      curbcut
        .subjects()
        .some((e) => curbcut.isRendered(e) && getComputedStyle(e).contentVisibility === "auto") ||
      scrollFades().length > 0 ||
      waitingForScroll().length > 0,
  );

/** Scrolls to whatever waits for that, and says whether anything did. */
export async function bringIn() {
  lasting.finishScrollFades();
  // Half a screen at a time, so that each comes well into the window.
  const steps = Map.groupBy(curbcut.whileStill(waitingForScroll), (e) =>
    Math.floor((e.getBoundingClientRect().top + scrollY) / (innerHeight / 2)),
  );
  const start = scrollY;
  for (const [step, waiting] of [...steps].sort(([a], [b]) => a - b).slice(0, 2 * MAX_SCREENS)) {
    const before = waiting.map((e) => getComputedStyle(e).opacity);
    scrollTo({ top: (step * innerHeight) / 2 - innerHeight / 8, behavior: "instant" });
    await curbcut.nextFrame();
    await curbcut.advance(100);
    // An observer of intersections is called only after that frame.
    await curbcut.nextFrame();
    finishTransitions();
    // Some pages fade it out again as it leaves the window.
    waiting.forEach((element, i) => {
      const { opacity } = getComputedStyle(element);
      if (Number(opacity) > Number(before[i])) lasting.style(element, "opacity", opacity);
    });
  }
  if (steps.size > 0) scrollTo({ top: start, behavior: "instant" });
  return steps.size > 0;
}

/** Says whether it has started to load anything. @param {boolean} unsettled whether any frame was */
export function prepare(unsettled) {
  if (unsettled) {
    lasting.finishAnimations();
    lasting.finishScrollFades();
    lasting.layOutEverything();
    forgetBackdrops();
    forgetPictures();
  }
  // A picture must not arrive between two screenshots.
  const lazy = /** @type {HTMLImageElement[]} */ (curbcut.all("img[loading=lazy i]")).filter(
    (image) => !image.complete && curbcut.isRendered(image),
  );
  lazy.forEach((image) => lasting.attribute(image, "loading", "eager"));
  return lazy.length > 0;
}

/** The colour that thickened text takes, where that is not its `color`. @param {Element} element */
function inkOf(element) {
  const style = getComputedStyle(element);
  const drawn = element instanceof SVGTextContentElement;
  const fill = drawn ? style.fill : style.webkitTextFillColor;
  if (!drawn && fill === style.color && fill !== "rgba(0, 0, 0, 0)") return "initial";
  // Translucent ink is made opaque, since fill and stroke would add up; Java undoes that.
  return /^(url|none|rgba\(.*, 0\))/.test(fill) ? fill : `rgb(from ${fill} r g b / 1)`;
}

/** @param {StyledText[]} texts @param {string} name */
function mark(texts, name) {
  // All reading comes before any writing, or each element would cost a style recalculation.
  const inks = texts.map(({ element }) => inkOf(element));
  const clipsToText = curbcut.remembered((/** @type {Element} */ e) =>
    getComputedStyle(e).backgroundClip.includes("text"),
  );
  marks = curbcut.whileStill(() =>
    texts.flatMap(({ element, part }) => {
      /** @type {[Element, string][]} */
      const backgrounds = curbcut
        .chain(element)
        .filter(clipsToText)
        .map((e) => [e, CLIPPED]);
      return [[element, /generated|mixed/.test(part) ? GENERATED : OWN], ...backgrounds];
    }),
  );
  marks.forEach(([element, attribute]) => painting.attribute(element, attribute, name));
  if (inks.every((ink) => ink === "initial")) return;
  texts.forEach(({ element }, i) => painting.style(element, "--curbcut-ink", inks[i]));
}

/** Repaints some texts, which stay the same until they are painted `normal`.
 * @param {keyof PAINTINGS | "normal"} name @param {string[]} keys
 */
export function paint(name, keys) {
  if (!hasSheet) lasting.sheet(SHEET);
  hasSheet = true;
  if (marks.length === 0 && name !== "normal") {
    return mark(
      keys.flatMap((key) => knownTexts.get(key) ?? []),
      name,
    );
  }
  marks.forEach(([element, attribute]) => element.setAttribute(attribute, name));
  if (name !== "normal") return;
  // The colours come back while transitions are still off.
  finishTransitions();
  painting.undo();
  marks = [];
}

export function undo() {
  showLayers();
  lasting.undo();
  hasSheet = false;
}
