// 1.3.1: whether table elements say what their cells mean.

import * as curbcut from "curbcut";
import { describeCells, isFilled, isHeader, namesItsHeaders, slotsOf } from "./cells.js";

/** @typedef {HTMLTableCellElement} Cell */
/** @typedef {[Reporter, string] | null} Ruling */

const SENTENCE = /^.{30,}[.!。]$|^.{80,}/;

/** The rows that have several cells, if they hold short values. @param {HTMLTableElement} table @param {Cell[][]} slots */
function dataRows(table, slots) {
  const rows = slots.filter((row) => new Set(row.filter(isFilled)).size > 1);
  const cells = [...new Set(rows.flat())];
  const values = cells.filter((cell) => isFilled(cell) && curbcut.text(cell).length <= 120);
  const links = values.filter((cell) => cell.querySelector("a[href]"));
  return rows.length > 1 &&
    !table.querySelector("table, td :is(h1, h2, h3, nav)") &&
    values.length >= cells.length * 0.6 &&
    links.length < values.length * 0.8
    ? rows
    : [];
}

/** @param {Outline} page @param {Cell[][]} rows */
function hasHeaderRow(page, [top, ...rest]) {
  const digits = (/** @type {Cell | undefined} */ cell) => /\d/.test(cell?.textContent ?? "");
  const titles =
    rest.length > 1 && !top.some(digits) && top.some((_, x) => rest.every((row) => digits(row[x])));
  return titles || top[0]?.closest("thead") !== null || page.standOut(top, rest.flat());
}

/** @param {Outline} page @param {Cell[][]} rows */
function hasHeaderColumn(page, rows) {
  const first = rows.flatMap((row) => row.slice(0, 1));
  return page.standOut(
    first,
    rows.flatMap((row) => row.slice(1)),
  );
}

/** @param {Outline} page @param {HTMLTableElement} table @param {Cell[][]} slots @param {Cell[][]} rows @returns {Ruling} */
function withoutHeaders(page, table, slots, rows) {
  if (rows.length === 0) {
    const isGrid = slots.filter((row) => new Set(row).size > 1).length > 1;
    return (isGrid && !table.querySelector("table")) || table.caption || table.summary.trim()
      ? [curbcut.candidate, "The table has no header cell; whether it holds data takes a look."]
      : null;
  }
  const size = `The table has ${rows.length} rows of values in ${rows[0].length} columns`;
  if (hasHeaderRow(page, rows)) {
    return [curbcut.violation, `${size}, and its first row of titles is not marked up as headers.`];
  }
  const isWide = !table.querySelector(page.FIELD) && rows.length > 2 && rows[0].length > 2;
  // As data it lacks headers, and as layout it must have neither. A board of figures needs none.
  const isWorded = rows[0].some((cell) => /\p{L}{3}/u.test(cell.textContent ?? ""));
  if (isWide && isWorded && (table.caption || table.summary.trim())) {
    return [curbcut.violation, `${size} and a caption or summary, but no header cell.`];
  }
  return isWide && hasHeaderColumn(page, rows)
    ? [curbcut.violation, `${size}, and its first column of titles is not marked up as headers.`]
    : [
        curbcut.candidate,
        `${size} and no header cell; whether it is data that needs headers takes a look.`,
      ];
}

/** @param {Cell[][]} slots @returns {Ruling} */
function misdirected(slots) {
  const [top, ...body] = slots;
  if (!top.every((cell) => isHeader(cell) || !isFilled(cell))) return null;
  const values = body.filter((row) => row.some((cell) => !isHeader(cell)));
  if (values.length === 0) return null;
  const named = (/** @type {Cell} */ cell) => cell.headers.split(/\s+/).filter(Boolean);
  for (const [x, header] of top.entries()) {
    if (!header || !isFilled(header)) continue;
    const title = `"${curbcut.cut(curbcut.text(header), 40)}"`;
    const under = body.flatMap((row) => row.filter((_, i) => top[i] === header));
    const pointedAt = header.id && body.flat().some((cell) => named(cell).includes(header.id));
    // One cell across the table says that it is empty.
    if (under.length === 0 && !pointedAt && !values.every((row) => row[0]?.colSpan > 1)) {
      // A header that only screen readers meet promises the eye nothing.
      const report = curbcut.visibleText(header) ? curbcut.violation : curbcut.candidate;
      return [report, `The header ${title} has no cell under it.`];
    }
    const astray = under.find((cell) => {
      const columns = top.filter((other) => other.id && named(cell).includes(other.id));
      return (
        cell.colSpan === 1 &&
        columns.length > 0 &&
        !columns.includes(header) &&
        columns.some((other) => other !== top[0] || top.length === 2)
      );
    });
    if (astray && x > 0) {
      return [
        curbcut.violation,
        `A cell under ${title} names another column's header in its headers attribute.`,
      ];
    }
  }
  if (values.flat().some((cell) => cell.headers)) return null;
  const titles = top.filter(isFilled);
  if (titles.length > 1 && titles.every((cell) => cell.scope === "row")) {
    return [
      curbcut.violation,
      'The headers of the columns have scope="row", so they head nothing.',
    ];
  }
  return values.length > 1 &&
    values.every((row) => row[0] && isHeader(row[0]) && row[0].scope === "col")
    ? [
        curbcut.violation,
        'The headers of the rows have scope="col", so they do not head their rows.',
      ]
    : null;
}

/** @param {Outline} page @param {Cell[][]} rows @returns {Ruling} */
function partlyHeaded(page, rows) {
  if (rows.length < 3 || rows.flat().some((cell) => cell.headers)) return null;
  const [top, ...body] = rows;
  if (top.length > 1 && rows.flat().every(isHeader)) {
    return [curbcut.violation, "Every cell is marked up as a header, the values included."];
  }
  if (top.length < 3) return null;
  if (
    !top.slice(1).some(isHeader) &&
    page.standOut(
      top.slice(1),
      body.flatMap((row) => row.slice(1)),
    )
  ) {
    return [
      curbcut.violation,
      "The rows have headers, but the titles of the columns are plain cells.",
    ];
  }
  if (top[0] && !body.some((row) => row.some(isHeader))) {
    const bold = hasHeaderColumn(page, body);
    const crossed =
      !isFilled(top[0]) && body.every((row) => /\p{L}{3}/u.test(row[0]?.textContent ?? ""));
    const seen = "The first column holds the titles of the rows in plain cells";
    if (crossed && bold) return [curbcut.violation, `${seen}.`];
    if (crossed || bold)
      return [curbcut.candidate, `${seen}; whether values need them as headers takes a look.`];
  }
  return null;
}

/** What keeps the headers of each value from being plain; empty if nothing does. @param {HTMLTableElement} table @param {Cell[][]} slots */
function intricacy(table, slots) {
  const [top, ...body] = slots;
  const cells = slots.flat();
  const widths = new Set([...table.rows].map((row) => row.cells.length));
  // One cell across the table says that it is empty.
  if (body.length === 1 && new Set(body[0]).size === 1 && top.length > 1 && top.every(isHeader))
    return "";
  if (table.querySelector("table")) return "holds another table";
  if (top.some((cell) => isHeader(cell) && SENTENCE.test(curbcut.text(cell))))
    return "has a sentence for a header, and may only lay out the page";
  if (cells.some((cell) => cell.headers) && namesItsHeaders(slots)) return "";
  if (cells.some((cell) => cell.colSpan > 1 || cell.rowSpan !== 1)) return "has merged cells";
  if (widths.size > 1) return "has rows of different lengths";
  if (cells.every(isHeader)) return "has only header cells";
  const headsColumns = top.slice(1).every(isHeader) && (top.length > 1 || isHeader(top[0]));
  const rows = headsColumns ? body : slots;
  const headsRows = rows.every((row) => row[0] && isHeader(row[0]));
  if (rows.some((row) => row.slice(headsRows ? 1 : 0).some(isHeader)))
    return "has headers outside its first row and column, or on only some rows";
  if (!headsColumns && top.length > 2) return "has no headers for its columns";
  if (cells.slice(headsRows ? 1 : 0).some((cell) => isHeader(cell) && !curbcut.ax(cell).name))
    return "has an empty header";
  if (headsColumns && !headsRows && !isHeader(top[0])) return "has no header for its first column";
  if (cells.some((cell) => cell.headers)) return "names its headers by id";
  const role = (/** @type {Cell} */ cell) => curbcut.ax(cell).role;
  if (
    (headsColumns && top.slice(1).some((cell) => role(cell) !== "columnheader")) ||
    (headsRows && rows.some((row) => role(row[0]) !== "rowheader")) ||
    cells.some((cell) => cell.hasAttribute("scope") && !cell.scope)
  )
    return "has a header that the browser does not tie to its row or column";
  return cells.some((cell) => cell.querySelector("p + p, h1, h2, h3, br + br"))
    ? "has whole passages in its cells"
    : "";
}

/** @param {Outline} page @param {HTMLTableElement} table @param {Cell[][]} slots @returns {Ruling} */
function ruling(page, table, slots) {
  const rows = dataRows(table, slots);
  const headed = slots.flat().some((cell) => isHeader(cell) && isFilled(cell));
  if (curbcut.is(table, curbcut.withRole("none presentation"))) {
    return rows.length > 0 &&
      !table.querySelector(page.FIELD) &&
      (headed || (rows.length > 2 && hasHeaderRow(page, rows)))
      ? [
          curbcut.violation,
          "The table holds data under headers, but its role removes its structure.",
        ]
      : headed || rows.length > 0
        ? [
            curbcut.candidate,
            "The table's role removes its structure; whether it holds data takes a look.",
          ]
        : null;
  }
  if (table.hasAttribute("role") && !curbcut.is(table, curbcut.withRole("table grid"))) return null;
  const laysOut =
    table.querySelector("main, nav, h1") ||
    (slots.length < 4 && table.querySelector("td :is(h2, h3, table, p + p), th :is(table, p + p)"));
  if (laysOut) {
    if (!headed && !table.caption && !table.getAttribute("summary")?.trim()) return null;
    const seen =
      "The table holds whole blocks of the page, yet has a header cell, caption or summary";
    return table.querySelector("main, nav, h1, th :is(h2, h3) + p, th table") || slots.length === 1
      ? [curbcut.violation, `${seen}, which present it as data.`]
      : [curbcut.candidate, `${seen}; whether it is only for layout needs a look.`];
  }
  if (!headed) return withoutHeaders(page, table, slots, rows);
  const fault = misdirected(slots) ?? partlyHeaded(page, rows);
  if (fault) return fault;
  const doubt = intricacy(table, slots);
  return doubt
    ? [
        curbcut.candidate,
        `The table ${doubt}; whether each value gets the right headers needs a look.`,
      ]
    : [curbcut.pass, "Each value of the table gets the headers that stand over it or before it."];
}

/** @param {Outline} page */
export function tableHeaders(page) {
  return page.elements
    .filter((element) => element instanceof HTMLTableElement)
    .filter((table) => curbcut.isVisible(table) && !curbcut.closest(table, "[aria-hidden=true i]"))
    .flatMap((table) => {
      const slots = slotsOf(table);
      const [report, message] = ruling(page, table, slots) ?? [];
      if (!report || !message) return [];
      const facts = report === curbcut.pass ? {} : describeCells(table, slots);
      return report(table, "1.3.1", "table-headers", message, facts);
    });
}
