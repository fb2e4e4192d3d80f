// What makes a reader scroll sideways in a narrow window, and what fills a short one.

import * as curbcut from "curbcut";
import { excerpt, isDataTable, lineage } from "../../shared/geometry.js";
import { shownIn } from "./survey.js";

/** Overflow of less than a letter costs no reading. */
const SLACK = 8;
const TWO_DIMENSIONAL = `code, samp, ${curbcut.withRole("table grid treegrid toolbar application img math")}`;
const MAYBE_TWO_DIMENSIONAL =
  "pre, figure, [class~=map i], [id=map i], .leaflet-container, .gm-style, [class*=diagram i], [class*=chart i]";
const BUTTON = "button, [role=button i], input[type=button i], a[href='#']";
const MAX_PRESSES = 4;

/** @param {Element} element */
function needsTwoDimensions(element) {
  const table = curbcut.closest(element, "table");
  const listing = curbcut.closest(element, "pre");
  return (
    curbcut.closest(element, TWO_DIMENSIONAL) !== null ||
    (table !== null && isDataTable(table)) ||
    (listing !== null && /[{};=<>|$\\]|\S {3,}\S/.test(listing.textContent ?? ""))
  );
}

/** Figures, preformatted text, and tables that may be data without headers. @param {Element} element */
function mayNeedLayout(element) {
  const table = curbcut.closest(element, "table:not([role], :has(table))");
  const rows = table instanceof HTMLTableElement ? [...table.rows] : [];
  const isRegular = rows.length > 2 && rows.every((row) => row.cells.length > 1);
  return isRegular || curbcut.closest(element, MAYBE_TWO_DIMENSIONAL) !== null;
}

/** The outermost box around the element that is itself too wide or out of the window. @param {Element} element */
function outermostTooWide(element) {
  const sticksOut = (/** @type {Element} */ each) => {
    const { left, right } = each.getBoundingClientRect();
    return right + scrollX > innerWidth + SLACK || left + scrollX < -SLACK;
  };
  return lineage(element).filter(curbcut.inScope).findLast(sticksOut) ?? element;
}

/** @param {Layout.Run[]} runs @returns {Layout.Change[]} */
function pageOverflow(runs) {
  const root = document.scrollingElement ?? document.documentElement;
  const width = root.scrollWidth;
  if (width <= innerWidth + SLACK) return [];
  const widths = { page_width: width, window_width: innerWidth };
  const outside = (/** @type {Layout.Edges} */ line) =>
    line.right > innerWidth + SLACK || line.left < -SLACK;
  const beyond = runs.filter((run) => !run.scroller && run.shown === 1 && run.lines.some(outside));
  const plain = beyond.filter((run) => !needsTwoDimensions(run.element));
  if (plain.length > 0) {
    return [...Map.groupBy(plain, (run) => outermostTooWide(run.element))].map(
      ([element, inside]) => {
        const { left, right } = element.getBoundingClientRect();
        const parked =
          (left >= innerWidth - 1 || right <= 1) &&
          getComputedStyle(element).position === "absolute";
        const laidOut = inside.every((run) => mayNeedLayout(run.element));
        const { text } = inside.reduce((a, b) => (b.text.length > a.text.length ? b : a));
        return {
          type: "OutsideWindow",
          element,
          text: excerpt(text),
          parked,
          may_need_layout: laidOut,
          ...widths,
        };
      },
    );
  }
  if (curbcut.isScoped()) return [];
  // An exempt table or listing explains the width; without one, something else is too wide.
  if (beyond.length > 0 || runs.some((run) => run.x.to === innerWidth && run.x.toBy === root))
    return [];
  const media = curbcut
    .all("img, svg, video, canvas, iframe, object, embed")
    .find((each) => outside(each.getBoundingClientRect()) && curbcut.isVisible(each));
  if (!media && width <= innerWidth + 3 * SLACK) return [];
  return [{ type: "WidePage", element: media ?? root, by_media: Boolean(media), ...widths }];
}

/** Lines that are longer than the box that scrolls them. @param {Layout.Run[]} runs @returns {Layout.Change[]} */
function scrollerOverflow(runs) {
  return runs.flatMap(({ scroller, lines, element, text, node }) => {
    if (!scroller || node === element) return [];
    const longest = Math.round(lines.reduce((most, l) => Math.max(most, l.right - l.left), 0));
    if (longest <= Math.max(scroller.clientWidth, innerWidth) + SLACK) return [];
    if (needsTwoDimensions(element)) return [];
    return {
      type: "LongLine",
      element: curbcut.inScope(scroller) ? scroller : element,
      text: excerpt(text),
      window_width: innerWidth,
      line_width: longest,
      box_width: scroller.clientWidth,
      lines: lines.length,
      may_need_layout: mayNeedLayout(element),
    };
  });
}

/** @param {Layout.Survey} narrow */
export function overflows(narrow) {
  const runs = shownIn(narrow);
  return [...pageOverflow(runs), ...scrollerOverflow(runs)];
}

const ROWS = 32;
/** The share of the window's height, in percent, from which pinned boxes are recorded. */
const LEAST_PERCENT = 45;

/** For each of some heights that a pinned box takes, that box. @param {Set<Element | null>} bars */
function takenRows(bars) {
  const root = document.scrollingElement ?? document.documentElement;
  /** @param {number} share of the page scrolled */
  const sample = (share) => {
    scrollTo({ top: (root.scrollHeight - innerHeight) * share, behavior: "instant" });
    return Array.from({ length: ROWS }, (_, row) => {
      const hit = document.elementFromPoint(innerWidth / 2, ((row + 0.5) * innerHeight) / ROWS);
      const bar = hit && lineage(hit).find((each) => bars.has(each));
      return bar && !curbcut.closest(bar, "dialog, [role=dialog], [aria-modal]") ? bar : null;
    });
  };
  // A sticky box that has scrolled away by the second look is not in the way.
  const [first, second] = [sample(0.45), sample(0.8)];
  scrollTo({ top: 0, behavior: "instant" });
  return first.flatMap((bar, row) => (bar && bar === second[row] ? bar : []));
}

/** Presses the buttons of a box, until one removes it. @param {Element} bar */
async function dismiss(bar) {
  const buttons = curbcut.all(`:is(${BUTTON}):not([aria-expanded])`, bar).filter(curbcut.isVisible);
  for (const button of buttons.slice(0, MAX_PRESSES)) {
    curbcut.sendPointer(button, curbcut.CLICK);
    await curbcut.settle();
    heldNavigations?.splice(0);
    if (!curbcut.isVisible(bar)) return;
  }
}

/** This may change the page for good. @param {Layout.Survey} short @returns {Promise<Layout.Change[]>} */
export async function crowding(short) {
  const root = document.scrollingElement ?? document.documentElement;
  if (curbcut.frame || curbcut.isScoped() || root.scrollHeight < innerHeight * 1.5) return [];
  const bars = new Set(shownIn(short).map((run) => run.pinned));
  const percentOf = (/** @type {Element[]} */ rows) => Math.round((rows.length / ROWS) * 100);
  let taken = takenRows(bars);
  for (const bar of new Set(taken)) {
    if (percentOf(taken) < LEAST_PERCENT) break;
    await dismiss(bar);
    taken = taken.filter(curbcut.isVisible);
  }
  const percent = percentOf(taken);
  const size = { window_width: innerWidth, window_height: innerHeight };
  return percent < LEAST_PERCENT ? [] : [{ type: "Pinned", element: taken[0], percent, ...size }];
}
