// Finds where Tab goes against the layout, and the styles or markup that make it.

import * as curbcut from "curbcut";
import { allNamed, labelOf } from "./stops.js";

const FIELDS =
  "select, textarea, input:not([type=button], [type=submit], [type=reset], [type=image])";
const TICKED = "[type=checkbox], [type=radio]";
const GROUPS = "form, fieldset, nav, ul, ol, [role=navigation], [role=toolbar], [role=group]";

const MAX_PLACED = 20;

/** @typedef {{from: HTMLElement, to: HTMLElement, holder: Element}} Jump */

/** @param {Element} element */
const pinnedIn = (element) =>
  curbcut.chain(element).find((e) => getComputedStyle(e).position === "fixed");

/** Whether a reader meets `to` before `from`: earlier in its row, or higher and in no later column. @param {Jump} jump */
const goesBack = ({ from, to, holder }) => {
  // Links that wrap are compared where they start.
  const [a, b] = [from, to].map((e) => e.getClientRects()[0]);
  const { direction, writingMode } = getComputedStyle(holder);
  if (!a || !b || writingMode !== "horizontal-tb" || pinnedIn(from) !== pinnedIn(to)) return false;
  const [earlier, later] = [b.right <= a.left + 2, b.left >= a.right - 2];
  const shared = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  if (shared > Math.min(a.height, b.height) / 2) return direction === "rtl" ? later : earlier;
  return b.bottom <= a.top + 2 && !(direction === "rtl" ? earlier : later);
};

/** The children of the holder in which the jump starts and ends. @param {Jump} jump */
const branches = ({ from, to, holder }) =>
  [from, to].map((e) => curbcut.chain(e).find((link) => curbcut.parent(link) === holder) ?? e);

/** The styling that draws the two stops against their order in the markup. @param {Jump} jump */
const reordering = (jump) => {
  const outer = getComputedStyle(jump.holder);
  const [a, b] = branches(jump).map((e) => getComputedStyle(e));
  if (/flex|grid/.test(outer.display) && a.order !== b.order) return "the CSS order property";
  if (outer.display.includes("flex") && outer.flexFlow.includes("reverse")) {
    return `flex-flow: ${outer.flexFlow}`;
  }
  const starts = [a, b].flatMap((style) => [style.gridRowStart, style.gridColumnStart]);
  if (outer.display.includes("grid") && starts.some((start) => !/^(auto|span)/.test(start))) {
    return "grid placement";
  }
  if (a.float === "right") return "float: right";
  const placed = [jump.from, jump.to]
    .flatMap((e) => curbcut.chain(e).filter((link) => !curbcut.contains(link, jump.holder)))
    .some((e) => getComputedStyle(e).position === "absolute");
  return placed ? "absolute positioning" : null;
};

/** The stops in the order in which Tab came to them. @type {HTMLElement[]} */
let trail = [];

/** Java: `TabOrder.Step`. @param {{from: HTMLElement, to: HTMLElement}} jump */
const stepOf = ({ from, to }) => ({
  element: curbcut.identify(to),
  from: curbcut.nameOf(from),
  from_label: labelOf(from),
  to_label: labelOf(to),
  position: trail.indexOf(to) + 1,
});

/** Java: `TabOrder.Indexed`. @param {Jump} jump */
const indexedJump = (jump) => {
  const group = curbcut.closest(jump.from, GROUPS);
  return {
    step: stepOf(jump),
    tabindex: jump.from.tabIndex,
    tears_group: group !== null && curbcut.stops(group).some((stop) => stop.tabIndex === 0),
    to_indexed: jump.to.tabIndex > 0,
    in_group: curbcut.closest(jump.holder, GROUPS) !== null,
  };
};

/** Jumps back within one container, where Tab follows the markup. Java: `TabOrder.Styled`. @param {Jump[]} jumps */
const styledJumps = (jumps) => {
  const [jump] = jumps;
  const [first, second] = branches(jump).map((branch) => curbcut.stops(branch).length);
  const fields = jumps.find(({ from, to }) => curbcut.is(from, FIELDS) && curbcut.is(to, FIELDS));
  const [upper, lower] = branches(jump).map((branch) => branch.getBoundingClientRect());
  return {
    step: stepOf(jump),
    between_fields: fields ? stepOf(fields) : null,
    count: jumps.length,
    cause: jumps.map(reordering).find(Boolean) ?? null,
    stops_left: first,
    stops_entered: second,
    peers: curbcut
      .children(jump.holder)
      .filter((c) => c instanceof Element && curbcut.stops(c).length > 0).length,
    in_group: curbcut.is(jump.holder, GROUPS) || curbcut.is(jump.to, FIELDS),
    stacked: lower.bottom <= upper.top + 2,
  };
};

/** Groups of fields that tabindex makes Tab leave and enter again. @param {HTMLElement[]} stops */
const interleaved = (stops) => {
  /** @type {Set<Element>} */
  const entered = new Set();
  return stops.flatMap((stop, i) => {
    const group = curbcut.closest(stop, "fieldset, [role=group]");
    const before = stops[i - 1];
    const returns = group && entered.has(group) && !curbcut.contains(group, before);
    if (group) entered.add(group);
    if (!returns || before.tabIndex <= 0) return [];
    return stepOf({ from: before, to: stop });
  });
};

/** Tab runs down a column of fields that nothing marks as a group, then up to the next. @param {Jump} jump */
const climbs = (jump) => {
  const [a, b] = [jump.from, jump.to].map((e) => e.getBoundingClientRect());
  const marks = "fieldset, [role=group], [role=radiogroup], section, form, h1, h2, h3, h4, h5, h6";
  return (
    [jump.from, jump.to].every((e) => curbcut.is(e, FIELDS) && !curbcut.is(e, TICKED)) &&
    b.bottom <= a.top &&
    curbcut.closest(jump.holder, "form") !== null &&
    (jump.from.tabIndex > 0 || branches(jump).every((e) => curbcut.all(marks, e).length === 0)) &&
    !goesBack(jump)
  );
};

/** The first fields in a box and lines of text around them, each with its place. @param {Element} holder */
const layoutOf = (holder) => {
  const origin = holder.getBoundingClientRect();
  /** @param {string} text @param {Element | Range} part */
  const placed = (text, part) => {
    const { left, top } = part.getBoundingClientRect();
    return `${text} at ${Math.round(left - origin.left)},${Math.round(top - origin.top)}`;
  };
  const texts = [];
  const walker = document.createTreeWalker(
    curbcut.closest(holder, "form") ?? holder,
    NodeFilter.SHOW_TEXT,
  );
  while (texts.length < MAX_PLACED && walker.nextNode()) {
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const text = curbcut.squeeze(range.toString());
    const { top, bottom, width } = range.getBoundingClientRect();
    const near = width > 0 && bottom > origin.top - 80 && top < origin.bottom + 80;
    if (text && near) texts.push(placed(curbcut.cut(text, 40), range));
  }
  const stops = trail.filter((stop) => curbcut.contains(holder, stop)).slice(0, MAX_PLACED);
  return { tab_order: stops.map((stop) => placed(labelOf(stop), stop)), texts };
};

/**
 * Java: `TabOrder`.
 * @param {string[]} names the stops, in the order in which Tab came to them
 * @param {string[]} breaks those that did not follow from the one before
 */
export async function tabOrder(names, breaks) {
  trail = allNamed(names);
  /** @type {HTMLElement | null} */ (curbcut.activeElement())?.blur();
  // Sticky content is in its own place only before any scrolling.
  for (const e of new Set(trail.flatMap(curbcut.chain))) {
    if (e.scrollTop || e.scrollLeft) e.scrollTo({ left: 0, top: 0, behavior: "instant" });
  }
  await curbcut.nextFrame();
  await curbcut.settle();
  return orderOf(trail, allNamed(breaks));
}

/** As `tabOrder`, for the page as it is now. @param {HTMLElement[]} stops @param {Element[]} breaks */
export function orderOf(stops, breaks) {
  trail = stops;
  return curbcut.whileStill(() => jumpsAmong(stops.filter(curbcut.isVisible), new Set(breaks)));
}

/** @param {HTMLElement[]} stops @param {Set<Element>} breaks */
function jumpsAmong(stops, breaks) {
  const steps = stops
    .slice(1)
    .map((to, i) => ({ from: stops[i], to, holder: curbcut.common(stops[i], to) }))
    .filter(({ from, to, holder }) => !breaks.has(to) && holder !== from && holder !== to);
  const back = steps.filter(goesBack);
  const isIndexed = (/** @type {Jump} */ { from, to }) =>
    from.tabIndex > 0 &&
    Boolean(from.compareDocumentPosition(to) & Node.DOCUMENT_POSITION_PRECEDING);
  const styled = Map.groupBy(
    back.filter((jump) => !isIndexed(jump)),
    (jump) => jump.holder,
  );
  return {
    visible_stops: stops.length,
    first: stops.length > 0 ? curbcut.identify(stops[0]) : null,
    indexed: back.filter(isIndexed).map(indexedJump),
    styled: [...styled.values()].map(styledJumps),
    climbs: steps.filter(climbs).map((jump) => ({ step: stepOf(jump), ...layoutOf(jump.holder) })),
    returns: interleaved(stops),
  };
}
