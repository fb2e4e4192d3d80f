// Asks what the colours mean that no other check has settled. Colour can tell a reader something
// only where like things differ in it, so a page without such a difference needs no question.

import * as curbcut from "curbcut";
import { surfaceOf } from "../../shared/backdrops.js";
import { hueOf, parseColour } from "../../shared/colours.js";
import { lineColours } from "../../shared/styles.js";
import { askInParts, isLargePicture, listed } from "./questions.js";

/** What is compared with its like. All else is text, or a wordless mark. */
const SORTS = {
  button: "button, [role=button i], input:is([type=submit i], [type=button i], [type=reset i])",
  link: "a[href], [role=link i]",
  field: "input, select, textarea",
  heading: "h1, h2, h3, h4, h5, h6, th, legend, caption",
};
/** A coloured box that is taller than this is a panel. */
const MARK_SIZE = 64;

/** Its sort, and the hues that it is drawn in; nothing if it draws nothing. @param {Element} element */
function colouring(element) {
  const style = getComputedStyle(element);
  const worded = curbcut.ownText(element) !== "" || curbcut.is(element, SORTS.field);
  const fill = parseColour(style.backgroundColor);
  const edged = style.borderWidth !== "0px";
  const isMark = () => element.getBoundingClientRect().height <= MARK_SIZE;
  const drawn = element.localName === "svg";
  if (!worded && !((fill[3] > 0 || edged || drawn) && isMark())) return [];
  const parts = {
    text: worded && hueOf(parseColour(style.color)),
    icon: drawn && hueOf(parseColour(style.fill === "none" ? style.stroke : style.fill)),
    fill: fill[3] > 0 && hueOf(fill),
    line: edged && lineColours(style).map(hueOf).find(Boolean),
  };
  const hues = Object.entries(parts).flatMap(([part, hue]) => (hue ? `${hue} ${part}` : []));
  const sort = Object.entries(SORTS).find(([, css]) => curbcut.closest(element, css))?.[0];
  const inner = worded || element.textContent?.trim() ? "text" : "mark";
  // What differs in its type, or lies on another background, is not set apart by its hue alone.
  const type = worded
    ? [style.fontSize, Number(style.fontWeight) >= 600, style.fontStyle, style.textDecorationLine]
    : element.localName;
  const like = [sort ?? inner, type, surfaceOf(curbcut.parent(element)).colours[0]].join();
  return { element, sort: sort ?? inner, like, hues: hues.join(", ") };
}

/** @param {Set<Element>} compared */
function differenceItems(compared) {
  const all = curbcut
    .subjects(":not(svg *, pre *, code, code *, html, body, option)")
    .filter((element) => curbcut.isRendered(element) && !compared.has(element))
    .flatMap(colouring);
  const sets = [...Map.groupBy(all, ({ like }) => like).values()].flatMap((ofSort) => {
    const looks = [...Map.groupBy(ofSort, ({ hues }) => hues).values()];
    return looks.length > 1 ? looks.filter(([{ hues }]) => hues) : [];
  });
  const entries = new Map(
    sets.flatMap((set) => {
      const shown = set.filter(({ element }) => curbcut.isVisible(element));
      if (shown.length === 0) return [];
      const { element, sort, hues } = shown[0];
      const words = shown.map((each) =>
        curbcut.cut(curbcut.squeeze(each.element.textContent ?? ""), 24),
      );
      const examples = [...new Set(words)].filter(Boolean).slice(0, 3);
      const entry = {
        selector: curbcut.nameOf(element),
        what: `${shown.length} ${sort}: ${hues}`,
        examples,
      };
      return [[element, entry]];
    }),
  );
  return askInParts(
    [...entries.keys()],
    "1.4.1",
    "colour-meaning",
    "These differ in hue from others of their sort. Does any hue mean something that no words, shape or type show?",
    (part) => ({ coloured: part.map((element) => entries.get(element)) }),
  );
}

/** @param {Element} drawing */
function hasSeveralHues(drawing) {
  const paints = [
    ...drawing.querySelectorAll("path, rect, circle, ellipse, polyline, polygon, line"),
  ]
    .map((shape) => getComputedStyle(shape))
    .flatMap(({ fill, stroke }) => [fill, stroke]);
  return new Set(paints.map((paint) => hueOf(parseColour(paint))).filter(Boolean)).size > 1;
}

/** @param {Set<Element>} compared */
export function hueItems(compared) {
  const pictures = curbcut
    .subjects("canvas, img, object, embed, svg:not(svg svg)")
    .filter((e) => isLargePicture(e) && (e.localName !== "svg" || hasSeveralHues(e)));
  return [
    ...differenceItems(compared),
    ...askInParts(
      pictures,
      "1.4.1",
      "pictured-colours",
      "If any of these pictures is a chart, map or diagram, can its parts be told apart without colour?",
      (part) => ({ pictures: part.map(listed) }),
    ),
  ];
}
