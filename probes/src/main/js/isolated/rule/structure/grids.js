// 1.3.1: data tables that are built from boxes or spaces.

import * as curbcut from "curbcut";
import { looksLikeListing } from "./outline.js";

const TABULAR = `table, dl, nav, ${curbcut.withRole("table grid treegrid row")}, [aria-hidden=true i]`;
const COLUMN_GAP = /\s*[|│\t]\s*|\s{2,}/;

/** @param {Element} element */
const boxesIn = (element) =>
  curbcut
    .children(element)
    .filter((child) => child instanceof Element)
    .filter((child) => getComputedStyle(child).display !== "none");

/** The children as rows of cells, whether or not each row has a wrapper. @param {Element} element */
function rowsOf(element) {
  const children = boxesIn(element);
  if (getComputedStyle(element).display.endsWith("grid")) {
    const cells = children.flatMap((child) =>
      getComputedStyle(child).display === "contents" ? boxesIn(child) : child,
    );
    const rows = [...Map.groupBy(cells, (e) => Math.round(e.getBoundingClientRect().top)).values()];
    if (rows.some((row) => row.length > 1)) return rows;
  }
  return children.flatMap((child) => {
    const inner = boxesIn(child);
    // A body that holds the rows, under a header that is outside it.
    const stacked =
      inner.length > 1 &&
      inner[1].getBoundingClientRect().top >= inner[0].getBoundingClientRect().bottom - 1;
    return stacked && children.length <= 3 ? inner.map(boxesIn) : [inner];
  });
}

/** Whether the cells of a row sit side by side, under those of another. @param {Element[]} row @param {Element[]} top */
function linesUp(row, top) {
  const boxes = row.map((cell) => cell.getBoundingClientRect());
  return boxes.every((box, i) => {
    const over = top[i].getBoundingClientRect();
    return (
      (i === 0 || box.left >= boxes[i - 1].right - 2) &&
      (Math.abs(box.left - over.left) < 4 || Math.abs(box.right - over.right) < 4) &&
      (row === top || box.top >= over.bottom - 2)
    );
  });
}

/** @param {Outline} page @param {Element} element */
function boxTable(page, element) {
  const all = rowsOf(element).filter((row) => row.length > 1);
  const rows = all.filter((row) => row.length === all[0].length).slice(0, 12);
  if (rows.length < 3 || !rows.every((row) => linesUp(row, rows[0]))) return null;
  const cells = rows.flat().map(page.within);
  const short = cells.filter((lines) => lines.length === 1 && lines[0].text.length <= 60);
  const linked = short.filter(([line]) => line.plain === 0);
  if (short.length < cells.length * 0.7 || linked.length > short.length / 2) return null;
  if (rows[0].some((cell) => page.headingOf(cell) || curbcut.is(cell, "label"))) return null;
  const texts = rows.map((row) => row.map(curbcut.text));
  const figures = texts[0].some((_, i) => texts.slice(1).every((row) => /\d/.test(row[i])));
  const headed = page.standOut(rows[0], rows.slice(1).flat());
  const wide = rows[0].length > 2;
  const titled = texts[0].every((text) => !/\d/.test(text));
  if (!headed && !(wide && figures)) return null;
  return { texts, sure: headed ? wide || figures : titled };
}

/** @param {Element} element @param {string} how @param {string[][]} rows @param {boolean} sure */
function tableItem(element, how, rows, sure) {
  const seen = `Text is set out in ${rows[0].length} columns by ${how}, with no table markup`;
  return (sure ? curbcut.violation : curbcut.candidate)(
    element,
    "1.3.1",
    "visual-table",
    sure
      ? `${seen} to tie values to their headers.`
      : `${seen}; whether a value needs its column to be understood takes a look.`,
    { rows: rows.slice(0, 3).map((row) => curbcut.cut(row.join(" | "), 120)) },
  );
}

/** @param {Outline} page */
export function boxTables(page) {
  const items = [];
  let reportedUpTo = 0;
  for (const element of page.elements) {
    const [start, end] = [page.start(element), page.end(element)];
    if (start < reportedUpTo || page.indexAt(end) - page.indexAt(start) < 3) continue;
    if (curbcut.closest(element, TABULAR)) continue;
    const table = boxTable(page, element);
    if (!table || element.querySelector(TABULAR)) continue;
    items.push(tableItem(element, "CSS", table.texts, table.sure));
    reportedUpTo = end;
  }
  return items;
}

/** @param {Outline} page */
export function spacedTables(page) {
  const spaced = page.lines.filter(
    (line) => /\S(\s{2,}|\t| ?[|│] ?)\S/.test(line.raw) && line.plain > 0,
  );
  const byHolder = Map.groupBy(spaced, ({ block }) =>
    page.within(block).length > 1 ? block : (curbcut.parent(block) ?? block),
  );
  return [...byHolder].flatMap(([holder, lines]) => {
    const rows = lines
      .filter(
        (line) => !curbcut.closest(line.holder, "code, samp, [role=img i], [aria-hidden=true i]"),
      )
      .filter((line) => !/[{};=]|\/\/|^[$#]|,$/.test(line.text) && /[\p{L}\d]/u.test(line.text))
      .map((line) => line.raw.trim().split(COLUMN_GAP).filter(Boolean))
      // Typists put two spaces after a sentence.
      .filter((row) => row.length > 1 && row.every((cell) => cell.length <= 40));
    const [even = []] = [...Map.groupBy(rows, (row) => row.length).values()].sort(
      (a, b) => b.length - a.length,
    );
    if (even.length < 3) return [];
    const padded = lines.some((line) =>
      /\S(\s{3,}|\t)\S/.test(line.raw.replace(/ \xa0|\xa0 /g, " ")),
    );
    if (!padded && !curbcut.closest(holder, "pre")) return [];
    const titled = even[0].filter((cell) => !/\d/.test(cell)).length > even[0].length / 2;
    return tableItem(
      holder,
      "spaces",
      even,
      even[0].length > 2 && titled && !looksLikeListing(holder),
    );
  });
}
