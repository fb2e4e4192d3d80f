// Content that is seen in columns and read in rows, or the reverse, whether a table or CSS lays it out.

import * as curbcut from "curbcut";
import { isDataTable, overlapOf } from "../../shared/geometry.js";
import { quote } from "./blanks.js";

const MAX_COLUMNS = 8;
const MAX_ROWS = 30;

/** @param {Layout.Block} block */
const isUnnamedField = (block) => block.field && curbcut.ax(block.element).name === "";

/** @param {Layout.Block} a @param {Layout.Block} b */
function sideBySide(a, b) {
  const { x, y } = overlapOf(a.box, b.box);
  return x <= 1 && y > 0;
}

/** @param {Layout.Block} upper @param {Layout.Block} lower */
function standsOver(upper, lower) {
  const narrower = Math.min(...[upper, lower].map(({ box }) => box.right - box.left));
  const drop = lower.box.top - upper.box.bottom;
  return overlapOf(upper.box, lower.box).x > narrower * 0.6 && drop > -4 && drop < 260;
}

/** @param {Layout.Block} head @param {Layout.Block} body */
function looksLikeHeading(head, body) {
  const [a, b] = [head, body].map((block) => getComputedStyle(block.lead));
  return (
    curbcut.closest(head.lead, "h1, h2, h3, h4, h5, h6, [role=heading]") !== null ||
    Number(a.fontWeight) >= Number(b.fontWeight) + 200 ||
    parseFloat(a.fontSize) >= parseFloat(b.fontSize) * 1.15
  );
}

/** @param {Layout.Block[]} heads @param {Layout.Block[]} bodies @returns {Layout.Finding[]} */
function parted(heads, bodies) {
  const { element } = heads[0];
  const table = curbcut.closest(element, "table");
  if (
    curbcut.closest(element, curbcut.withRole("table grid treegrid tablist")) ||
    (table && isDataTable(table))
  )
    return [];
  const pairs = heads.map((head, i) => ({ head, body: bodies[i] }));
  const isProse = (/** @type {Layout.Block} */ block) => !block.field && block.text.length >= 40;
  const titles = heads.every(
    ({ text, field }) => !field && text.length < 80 && !/[.;,]$/.test(text),
  );
  const unnamed = bodies.every(isUnnamedField);
  const headed = pairs.every(({ head, body }) => !body.field && looksLikeHeading(head, body));
  const broken = pairs.every(
    ({ head, body }) => /\s.*\s.*[\p{Ll},]$/u.test(head.text) && /^\p{Ll}+\s/u.test(body.text),
  );
  const prose = bodies.every(isProse);
  const tagged = heads.every((head) => curbcut.is(head.element, "h1, h2, h3, h4, h5, h6"));
  if (!broken && !(titles && (unnamed || prose || (headed && tagged)))) return [];
  const sure = broken || unnamed || headed;
  const message =
    `${quote(heads[0].text)} stands over ${quote(bodies[0].text)}, but the markup goes across the ${heads.length} columns, so ${quote(heads[1].text)} is read between them.` +
    (sure ? "" : " Judge whether the two belong together.");
  return [{ element, check: "columns-read-across", sure, message }];
}

/** @param {Layout.Block[]} blocks @returns {Layout.Finding[]} */
function crossReadings(blocks) {
  const findings = [];
  for (let start = 0, end = 1; start < blocks.length; start = end++) {
    while (end < blocks.length && sideBySide(blocks[end - 1], blocks[end])) end++;
    for (let count = Math.min(end - start, MAX_COLUMNS); count > 1; count--) {
      const [heads, bodies] = [blocks.slice(end - count, end), blocks.slice(end, end + count)];
      if (bodies.length < count || !heads.every((head, i) => standsOver(head, bodies[i]))) continue;
      if (bodies.every((body, i) => i === 0 || sideBySide(bodies[i - 1], body))) {
        findings.push(...parted(heads, bodies));
      }
      break;
    }
  }
  return findings;
}

/** @param {Layout.Block[]} names @param {Layout.Block[]} values @returns {Layout.Finding[]} */
function unpaired(names, values) {
  const isName = (/** @type {Layout.Block} */ { field, text, lead }) =>
    !field && text.length < 80 && !curbcut.closest(lead, "a, button, nav");
  if (!names.every(isName)) return [];
  const isTitle = (/** @type {Layout.Block} */ block) =>
    curbcut.is(block.element, "h1, h2, h3, h4, h5, h6, dt");
  const isFigure = (/** @type {Layout.Block} */ { text }) => text.length < 25 && /\d/.test(text);
  const sure =
    values.every(isUnnamedField) ||
    (names.every(isTitle) && !values.some(isTitle)) ||
    (names.every(({ text }) => /[:?：？]$/.test(text)) &&
      !values.some(({ text, field }) => field || /[:?]$/.test(text)));
  if (!sure && !(values.slice(1).every(isFigure) && !names.some(isFigure) && names.length > 2))
    return [];
  const message =
    `${quote(names[0].text)} stands beside ${quote(values[0].text)}, but the markup goes down the columns, so all ${names.length} on one side are read before any on the other.` +
    (sure ? "" : " Judge whether they belong together in rows.");
  return [{ element: names[0].element, check: "rows-read-down", sure, message }];
}

/** @param {Layout.Block[]} blocks @returns {Layout.Finding[]} */
function downReadings(blocks) {
  return blocks.flatMap((block, at) => {
    if (at === 0 || block.box.top > blocks[at - 1].box.top - 8) return [];
    const earlier = blocks.slice(Math.max(0, at - MAX_ROWS), at);
    const start = earlier.findLastIndex(
      (each) => each.box.top < block.box.top + 8 && sideBySide(each, block),
    );
    const names = earlier.slice(start);
    const values = blocks.slice(at, at + names.length);
    if (start < 0 || names.length < 2 || values.length < names.length) return [];
    return names.every((name, i) => sideBySide(name, values[i])) ? unpaired(names, values) : [];
  });
}

/** A break in sense shows where one cell ends and the next begins. @param {Element} cell */
function bothEnds(cell) {
  const text = curbcut.text(cell);
  return text.length > 200 ? `${text.slice(0, 100)} … ${text.slice(-100)}` : text;
}

/** Layout tables whose reading order the eye cannot be assumed to share. @returns {Layout.Finding[]} */
function layoutTables() {
  return curbcut.subjects("table").flatMap((element) => {
    if (!(element instanceof HTMLTableElement)) return [];
    if (isDataTable(element) && element.querySelector("th, caption, thead")) return [];
    const isFilled = (/** @type {Element} */ cell) =>
      /[\p{L}\p{N}]/u.test(cell.textContent ?? "") ||
      cell.querySelector("input, select, textarea, img[alt]:not([alt=''])");
    const split = [...element.rows]
      .map((row) => [...row.cells].filter(isFilled))
      .filter((cells) => cells.length > 1);
    const intricate =
      split.some((cells) => cells.every((cell) => cell.querySelector("br"))) ||
      split.flat().some((cell) => cell.rowSpan > 1 || cell.querySelector("table"));
    if ((split.length < 2 && !intricate) || !curbcut.isVisible(element)) return [];
    const cells = [...element.rows].flatMap((row) => [...row.cells].filter(isFilled));
    const facts = { reading_order: cells.slice(0, 12).map(bothEnds), cells: cells.length };
    const message =
      "This table lays text out side by side. Judge whether it makes sense read cell by cell, row after row.";
    return [{ element, check: "layout-table", sure: false, message, facts }];
  });
}

/** @param {Layout.Block[]} blocks */
export const columns = (blocks) => [
  ...crossReadings(blocks),
  ...downReadings(blocks),
  ...layoutTables(),
];
