// The cells of a table, and the headers that markup gives each.

import * as curbcut from "curbcut";

/** Rows beyond these repeat the pattern of the first. */
const ROWS_READ = 200;
const ROWS_SHOWN = 4;

/** @typedef {HTMLTableCellElement} Cell */

/** @param {Cell} cell */
export const isHeader = (cell) => curbcut.is(cell, "th, td[scope], [role$=header i]");

/** @param {Cell} cell */
export const isFilled = (cell) => /\S/.test(cell.textContent ?? "");

/** Rows of slots; a cell that spans is in each slot it covers. @param {HTMLTableElement} table */
export function slotsOf(table) {
  const rows = [...table.rows].filter(curbcut.isRendered).slice(0, ROWS_READ);
  /** @type {Cell[][]} */
  const slots = rows.map(() => []);
  rows.forEach((row, y) => {
    let x = 0;
    for (const cell of [...row.cells].filter(curbcut.isRendered)) {
      while (slots[y][x]) x++;
      const width = Math.min(cell.colSpan, 50);
      for (const covered of slots.slice(y, y + (cell.rowSpan || ROWS_READ))) {
        for (let i = 0; i < width; i++) covered[x + i] = cell;
      }
    }
  });
  return slots.filter((row) => row.length > 0);
}

/** @param {Element} cell */
const words = (cell) => curbcut.cut(curbcut.text(cell), 24);

/** @param {Cell} cell */
function spelled(cell) {
  const marks = [
    isHeader(cell) && "th",
    cell.getAttribute("scope"),
    cell.colSpan > 1 && `${cell.colSpan} wide`,
    cell.rowSpan > 1 && `${cell.rowSpan} high`,
  ].filter(Boolean);
  return `${marks.length > 0 ? `[${marks.join(" ")}] ` : ""}${words(cell)}`;
}

/** @param {Cell[][]} slots @param {number} y @param {number} x */
function headersOf(slots, y, x) {
  const cell = slots[y][x];
  if (cell.headers) {
    const ids = cell.headers.split(/\s+/);
    return slots.flat().filter((other) => other.id && ids.includes(other.id));
  }
  const headers = (/** @type {Cell[]} */ cells, /** @type {string} */ otherWay) =>
    cells.filter((other) => other && isHeader(other) && curbcut.ax(other).role !== otherWay);
  const above = slots.slice(0, y).map((row) => row[x]);
  return [...headers(above, "rowheader"), ...headers(slots[y].slice(0, x), "columnheader")];
}

/** Whether each value names by id just the headers that stand over it and before it. @param {Cell[][]} slots */
export const namesItsHeaders = (slots) =>
  slots.every((row, y) =>
    row.every((cell, x) => {
      if (isHeader(cell) || !isFilled(cell)) return true;
      const ids = new Set(cell.headers.match(/\S+/g));
      const seen = [...slots.slice(0, y).map((above) => above[x]), ...row.slice(0, x)];
      const headers = new Set(seen.filter((other) => other && isHeader(other) && isFilled(other)));
      return (
        ids.size > 0 && ids.size === headers.size && [...headers].every(({ id }) => ids.has(id))
      );
    }),
  );

/** The first rows, and a few values from all over the table with their headers. @param {HTMLTableElement} table @param {Cell[][]} slots */
export function describeCells(table, slots) {
  const values = slots.flatMap((row, y) =>
    row.flatMap((cell, x) => (isHeader(cell) || !isFilled(cell) ? [] : { cell, x, y })),
  );
  const spread = [0, 0.3, 0.65, 1].map((part) => values[Math.round(part * (values.length - 1))]);
  const headed = values.length > 0 && slots.flat().some(isHeader);
  return {
    caption: table.caption ? curbcut.cut(curbcut.text(table.caption)) : undefined,
    row_count: table.rows.length,
    rows: [...table.rows]
      .slice(0, ROWS_SHOWN)
      .map((row) => curbcut.cut([...row.cells].map(spelled).join(" | "), 240)),
    headers_of_values: headed
      ? [...new Set(spread)].map(({ cell, x, y }) => {
          const headers = [...new Set(headersOf(slots, y, x))].map(words);
          return `${words(cell)}: ${headers.join(", ") || "none"}`;
        })
      : undefined,
  };
}
