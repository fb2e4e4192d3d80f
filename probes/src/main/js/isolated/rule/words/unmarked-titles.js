// 2.4.6: what acts as a heading for a sighted reader, short of what 1.3.1 would report.

import * as curbcut from "curbcut";
import { readsAsTitle } from "../structure/headings.js";

const MOST_TITLES = 30;
const CODE = /^\p{Lu}[\p{Lu}\d]{0,3}$/u;

/** The lines that the eye finds below one, which in columns are not the next in the markup.
 * @param {Outline} page @param {number} index
 */
export function seenUnder(page, index) {
  const line = page.lines[index];
  const [own, block] = [page.rect(line), line.block.getBoundingClientRect()];
  return page.lines.slice(index + 1, index + 25).filter((next) => {
    const { top, left, right } = page.rect(next);
    return top > own.bottom - 4 && left < block.right && right > block.left;
  });
}

/** Short lines whose look sets them apart from the text under them. @param {Outline} page */
export function faintTitles(page) {
  /** @param {Line} line */
  const lookOf = ({ holder, block, bold, size }) =>
    [bold, size, getComputedStyle(holder).color, getComputedStyle(block).textAlign].join();
  const found = [];
  for (const [index, line] of page.lines.entries()) {
    if (found.length === MOST_TITLES) break;
    if (line.plain === 0 || !readsAsTitle(line) || line.text.endsWith(":")) continue;
    if (page.headingOf(line.holder)) continue;
    if (curbcut.closest(line.holder, "li, dl, nav, footer, label, th, caption, figure")) continue;
    const [first] = seenUnder(page, index);
    if (!first || first.fielded || page.headingOf(first.holder)) continue;
    if (line.size < first.size * (line.bold ? 0.8 : 1)) continue;
    const apart = line.bold ? !first.bold : first.plain >= 60 && lookOf(line) !== lookOf(first);
    // A card's picture may stand between the two.
    const near = page.rect(first).top - page.rect(line).bottom < 250;
    if (apart && near && /\p{L}{3}/u.test(first.text)) found.push(line);
  }
  return found;
}

/** Header rows with several short codes that no markup spells out. @param {Outline} page */
export function codedColumns(page) {
  return page.elements.flatMap((table) => {
    if (!(table instanceof HTMLTableElement) || table.rows.length < 2) return [];
    const [top, ...body] = [...table.rows].slice(0, 6).map((row) => [...row.cells]);
    const codes = top
      .filter((cell) => !cell.title && !cell.querySelector("[title], [aria-label], table"))
      .map(curbcut.text)
      .filter((text) => CODE.test(text));
    const heads = () =>
      top.some((cell) => cell.localName === "th") || page.standOut(top, body.flat());
    if (codes.length < 2 || !(heads() || body.flat().some((cell) => /\d/.test(cell.innerText))))
      return [];
    const outside = page.lines.filter((line) => !table.rows[0].contains(line.holder));
    const pattern = new RegExp(`\\b(${codes.join("|")})\\b`, "u");
    const facts = {
      headers: curbcut.cut(top.map(curbcut.text).join(" | "), 200),
      first_row: curbcut.cut(body[0].map(curbcut.text).join(" | "), 200),
      codes_elsewhere: outside
        .filter((line) => pattern.test(line.text))
        .slice(0, 4)
        .map((line) => curbcut.cut(line.text, 120)),
    };
    return { table, facts };
  });
}
