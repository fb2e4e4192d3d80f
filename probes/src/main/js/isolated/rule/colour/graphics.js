// Measures icons that stand alone in a control, and drawings that carry meaning.

import * as curbcut from "curbcut";
import { surfaceOf } from "../../shared/backdrops.js";
import { isCalledLogo } from "../../shared/styles.js";
import {
  bestContrast,
  coloursOfMarks,
  doubtAboutMarks,
  hasWords,
  marksOf,
  measureEachLook,
  reportContrast,
} from "./marks.js";
import { askInParts, isLargePicture, listed } from "./questions.js";

const BUTTONS =
  "a[href], button, summary, input[type=image i], [role=button i], [role=link i], [role=tab i], [role=menuitem i]";
const ICON_SIZE = 64;

/** Whether a label, or a link to the same place next to it, shows words. @param {Element} control */
function hasWordsBeside(control) {
  const root = /** @type {Document} */ (control.getRootNode());
  const label = root.getElementById(control.getAttribute("aria-labelledby")?.split(" ")[0] ?? "");
  const target = curbcut.destination(control);
  const twins = [control.previousElementSibling, control.nextElementSibling].filter(
    (e) => e && target && curbcut.destination(e) === target,
  );
  return [label, ...twins].some((e) => e && hasWords(e));
}

/** @param {Element} control @returns {Promise<Reported[]>} */
async function iconItem(control) {
  // A photograph is no icon, and decoding it is costly.
  const isLarge = (/** @type {Element} */ image) => {
    const { width, height } = image.getBoundingClientRect();
    return Math.max(width - 1, height) > ICON_SIZE && curbcut.isVisible(image);
  };
  if (curbcut.all("img[src]", control).some(isLarge)) return [];
  const all = await marksOf(control);
  const box = control.getBoundingClientRect();
  const [plates, parts] = [true, false].map((wanted) =>
    all.filter(
      (mark) =>
        wanted ===
        (mark.kind === "box" && mark.width >= box.width - 4 && mark.height >= box.height - 4),
    ),
  );
  // Anything larger is a photograph or a logo.
  if (all.length === 0 || parts.some((mark) => Math.max(mark.width, mark.height) > ICON_SIZE))
    return [];
  const around = surfaceOf(curbcut.parent(control)).colours;
  const doubt =
    doubtAboutMarks(control, all) ||
    (isCalledLogo(control.firstElementChild ?? control) ? "it is a logo" : "") ||
    (hasWordsBeside(control) ? "the words beside it are enough to show it" : "");
  if (parts.length === 0) {
    if (Math.min(box.width, box.height) > ICON_SIZE) return [];
    const dot = Math.min(box.width, box.height) <= 16;
    const found = bestContrast(coloursOfMarks(plates), around);
    return [
      reportContrast(
        control,
        "icon-contrast",
        "The shape of the control",
        found,
        doubt || (dot ? "" : "it is a sample of a colour"),
      ),
    ];
  }
  const plate = plates.findLast((mark) => mark.fills.length > 0)?.fills;
  // The parts of an icon also stand out from each other, as a white tick does on a disc.
  const found = bestContrast(coloursOfMarks(parts), [...(plate ?? around), ...parts[0].fills]);
  const picture = parts.some((mark) => mark.kind === "picture" && mark.fills.length > 3);
  if (plate && found.ratio >= 3)
    return [curbcut.pass(control, "1.4.11", "icon-contrast", "Its icon stands out from its fill.")];
  return [
    reportContrast(
      control,
      "icon-contrast",
      "The icon that alone identifies the control",
      found,
      doubt || (picture && found.ratio > 2 ? "it is a photograph" : ""),
    ),
  ];
}

export function iconItems() {
  const controls = curbcut
    .subjects(BUTTONS)
    .filter((e) => curbcut.isLive(e) && !hasWords(e) && curbcut.isVisible(e));
  return measureEachLook(controls, iconItem);
}

/** @param {Element} graphic */
function graphicName(graphic) {
  const root = /** @type {Document} */ (graphic.getRootNode());
  const label = root.getElementById(graphic.getAttribute("aria-labelledby")?.split(" ")[0] ?? "");
  const title = graphic.querySelector(":scope > title");
  return (
    graphic.getAttribute("aria-label") ??
    graphic.getAttribute("alt") ??
    (label ?? title)?.textContent ??
    ""
  );
}

/** @param {Element} chart @param {Mark[]} all */
function chartItem(chart, all) {
  const box = chart.getBoundingClientRect();
  const ground = all.find(
    (mark) => mark.width * mark.height > 0.9 * box.width * box.height && mark.fills.length > 0,
  );
  const around = ground?.fills ?? surfaceOf(chart).colours;
  // Axes and grid lines are straight and thin, and a chart can be read without them.
  const data = all
    .filter(
      (mark) => mark !== ground && mark.element !== chart && Math.min(mark.width, mark.height) > 2,
    )
    .slice(0, 400);
  const contrasts = data.map((mark) => bestContrast(coloursOfMarks([mark]), around));
  const faint = contrasts.filter(({ ratio }) => ratio < 3 && ratio > 1.01);
  const numbers = curbcut.visibleText(chart).match(/\d+/g)?.length ?? 0;
  // Numbers along an axis, or lines and nothing else, tell a chart from an illustration.
  const isChart = numbers >= 2 || data.every((mark) => mark.element.localName === "polyline");
  if (faint.length > 0) {
    const filled = data.some((mark) => mark.fills.length > 0);
    const labelled = filled && numbers >= data.length;
    const plain = isChart && !labelled && faint.length * 2 >= data.length;
    const doubt =
      doubtAboutMarks(chart, data) || (plain ? "" : "that part is needed to understand it");
    return [reportContrast(chart, "graphic-contrast", "A part of the drawing", faint[0], doubt)];
  }
  const slices = data.filter(
    (mark) => mark.element.localName === "path" && mark.lines.length === 0 && mark.fills.length > 0,
  );
  const touching = bestContrast(
    coloursOfMarks(slices.slice(1, 2)),
    coloursOfMarks(slices.slice(0, 1)).concat(around).slice(0, 1),
  );
  if (isChart && slices.length > 1 && touching.ratio > 1 && touching.ratio < 3) {
    return [
      reportContrast(
        chart,
        "graphic-contrast",
        "One unbordered part beside another",
        touching,
        "they touch and have no labels",
      ),
    ];
  }
  const least = contrasts.find(({ ratio }) => ratio >= 3);
  return least ? [reportContrast(chart, "graphic-contrast", "The drawing", least, "")] : [];
}

/** @param {Element} graphic @returns {Promise<Reported[]>} */
async function graphicItem(graphic) {
  const { width, height } = graphic.getBoundingClientRect();
  const small = Math.max(width, height) <= ICON_SIZE;
  const name = graphicName(graphic);
  if (!small && curbcut.is(graphic, "img, canvas")) return [];
  if (!name && (small || !graphic.querySelector("text"))) return [];
  const all = await marksOf(graphic);
  if (all.length === 0) return [];
  if (!small && Math.min(width, height) > 32 && !isCalledLogo(graphic))
    return chartItem(graphic, all);
  const found = bestContrast(coloursOfMarks(all), [
    ...surfaceOf(curbcut.parent(graphic)).colours,
    ...all[0].fills,
  ]);
  const outer = curbcut.parent(graphic) ?? graphic;
  const beside =
    outer.getBoundingClientRect().height < 3 * height + 20 && curbcut.visibleText(outer) !== "";
  const doubt =
    doubtAboutMarks(graphic, all) ||
    (isCalledLogo(graphic) ? "it is a logo" : "") ||
    (beside || graphic.localName === "img" ? "it is needed beside the text" : "");
  return [
    reportContrast(
      graphic,
      "graphic-contrast",
      `The icon "${curbcut.cut(name, 40)}"`,
      found,
      doubt,
    ),
  ];
}

export async function graphicItems() {
  const graphics = curbcut
    .subjects("svg:not(svg svg), canvas, img[alt]:not([alt='']), [role=img i]")
    .filter(
      (graphic) =>
        !curbcut.closest(graphic, `${BUTTONS}, [aria-hidden=true i], [role=presentation i]`),
    )
    .filter(curbcut.isVisible)
    // An emoji brings its own colours.
    .filter((graphic) => !/\p{Emoji_Presentation}|\ufe0f/u.test(curbcut.ownText(graphic)));
  const bitmaps = askInParts(
    graphics.filter((e) => curbcut.is(e, "img, canvas") && isLargePicture(e)),
    "1.4.11",
    "pictured-graphic",
    "If any of these pictures is a chart, map or diagram, do the parts that a reader needs have a contrast of 3:1?",
    (part) => ({ pictures: part.map(listed) }),
  );
  return [...bitmaps, ...(await measureEachLook(graphics, graphicItem))];
}
