// Compares the order in which Tab came to the stops with their places on the page (2.4.3).

import * as curbcut from "curbcut";
import { stage } from "./stage.js";
import { trail } from "./walk.js";

const FIELDS =
  "select, textarea, input:not([type=button], [type=submit], [type=reset], [type=image])";
const TICKED = "[type=checkbox], [type=radio]";
const GROUPS = "form, fieldset, nav, ul, ol, [role=navigation], [role=toolbar], [role=group]";
const MAX_JUMPS = 10;
const MAX_PLACED = 20;

/** @typedef {{from: HTMLElement, to: HTMLElement, holder: Element}} Jump */

/** @param {Element} element */
const pinnedIn = (element) =>
  stage.chain(element).find((e) => getComputedStyle(e).position === "fixed");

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
  [from, to].map((e) => stage.chain(e).find((link) => curbcut.parent(link) === holder) ?? e);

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
    .flatMap((e) => stage.chain(e).filter((link) => !curbcut.contains(link, jump.holder)))
    .some((e) => getComputedStyle(e).position === "absolute");
  return placed ? "absolute positioning" : null;
};

/** @param {Jump} jump @param {boolean} sure @param {string} cause */
const jumpItem = ({ from, to }, sure, cause) => {
  const message =
    `Tab goes from ${stage.label(from)} back to ${stage.label(to)}, which comes before it on the` +
    ` screen. The cause is ${cause}.`;
  const facts = { from: curbcut.selector(from), position: trail.stops.indexOf(to) + 1, cause };
  const doubt = `${message} Judge whether that order still makes sense.`;
  return sure
    ? curbcut.violation(to, "2.4.3", "order-against-layout", message, facts)
    : curbcut.candidate(to, "2.4.3", "order-against-layout", doubt, facts);
};

/** A jump back that tabindex causes. @param {Jump} jump */
const indexedJump = (jump) => {
  const group = curbcut.closest(jump.from, GROUPS);
  // The group is torn if Tab leaves it here and must come back for the rest.
  const torn = group !== null && stage.stops(group).some((stop) => stop.tabIndex === 0);
  const sure = torn || jump.to.tabIndex > 0 || curbcut.closest(jump.holder, GROUPS) !== null;
  return jumpItem(jump, sure, `tabindex="${jump.from.tabIndex}"`);
};

/** Jumps back within one container, where Tab follows the markup. @param {Jump[]} jumps */
const styledJumps = (jumps) => {
  const [jump] = jumps;
  const cause = jumps.map(reordering).find(Boolean);
  const [first, second] = branches(jump).map((branch) => stage.stops(branch).length);
  const small = Math.max(first, second) <= 3;
  const fields = jumps.find(({ from, to }) => curbcut.is(from, FIELDS) && curbcut.is(to, FIELDS));
  if (fields && small) return [jumpItem(fields, true, cause ?? "the order of the markup")];
  if (!cause) return [];
  const explicit = /order|grid|reverse/.test(cause);
  if (jumps.length > 1) return [jumpItem(jump, small && cause !== "absolute positioning", cause)];
  const peers = curbcut
    .children(jump.holder)
    .filter((child) => child instanceof Element && stage.stops(child).length > 0).length;
  const inGroup = curbcut.is(jump.holder, GROUPS) || curbcut.is(jump.to, FIELDS);
  if (explicit && peers > 2 && small)
    return [jumpItem(jump, inGroup || first + second === 2, cause)];
  // Two columns, or two buttons, can be taken in either order; a page from the bottom up cannot.
  const [upper, lower] = branches(jump).map((branch) => branch.getBoundingClientRect());
  const stacked = lower.bottom <= upper.top + 2 && (explicit || second > 2);
  return stacked || fields ? [jumpItem(jump, false, cause)] : [];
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
    const message =
      `Because of tabindex, Tab leaves this field's group half done, and comes back to it from` +
      ` ${stage.label(before)}.`;
    return curbcut.violation(stop, "2.4.3", "group-interrupted", message);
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
  const stops = trail.stops.filter((stop) => curbcut.contains(holder, stop)).slice(0, MAX_PLACED);
  return { tab_order: stops.map((stop) => placed(stage.label(stop), stop)), texts };
};

/** @param {Jump} jump */
const climbItem = ({ from, to, holder }) => {
  const message =
    `Tab goes from ${stage.label(from)} up to this field in the next column. Judge whether the` +
    " form is meant to be filled in by columns or by rows.";
  return curbcut.candidate(to, "2.4.3", "order-against-layout", message, layoutOf(holder));
};

export async function judgeOrder() {
  /** @type {HTMLElement | null} */ (curbcut.activeElement())?.blur();
  // Sticky content is in its own place only before any scrolling.
  for (const e of new Set(trail.stops.flatMap(stage.chain))) {
    if (e.scrollTop || e.scrollLeft) e.scrollTo({ left: 0, top: 0, behavior: "instant" });
  }
  if (stage.mutations > 0) await stage.rest();
  stage.skip(2000);
  const stops = trail.stops.filter((stop) => stop.isConnected && curbcut.isVisible(stop));
  const steps = stops
    .slice(1)
    .map((to, i) => ({ from: stops[i], to, holder: stage.common(stops[i], to) }))
    .filter(({ from, to, holder }) => !trail.breaks.has(to) && holder !== from && holder !== to);
  const back = steps.filter(goesBack);
  const isIndexed = (/** @type {Jump} */ { from, to }) =>
    from.tabIndex > 0 &&
    Boolean(from.compareDocumentPosition(to) & Node.DOCUMENT_POSITION_PRECEDING);
  const styled = Map.groupBy(
    back.filter((jump) => !isIndexed(jump)),
    (jump) => jump.holder,
  );
  const items = [
    ...back.filter(isIndexed).map(indexedJump).slice(0, MAX_JUMPS),
    ...[...styled.values()].flatMap(styledJumps).slice(0, MAX_JUMPS),
    ...steps.filter(climbs).slice(0, MAX_JUMPS).map(climbItem),
    ...interleaved(stops).slice(0, MAX_JUMPS),
  ];
  if (items.length > 0 || stops.length < 2) return items;
  const message = `Tab takes the ${stops.length} visible stops in an order that suits the layout.`;
  return [curbcut.pass(stops[0], "2.4.3", "order-against-layout", message)];
}
