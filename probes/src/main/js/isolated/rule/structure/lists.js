// 1.3.1: lists that are typed or drawn, and not marked up.

import * as curbcut from "curbcut";

const BULLET = /^(?:([•・◦▪▫■□●○‣⁃·∙►▸▶➤➢→✓✔☑✅◆♦])|([-–—*+»›>])(?=\s|$))/u;
const ORDINAL = /^\(?(\d{1,2}|[a-z])[.)](?=\s|$)|^(\d{1,2})[、．）]/i;
const NO_LIST = `li, dd, dt, th, code, label, button, summary, legend, h1, h2, h3, h4, h5, h6,
  [aria-hidden=true i], ${curbcut.withRole("listitem heading option menuitem tab treeitem row")}`;

/** @typedef {{line: Line, kind: string, number?: number}} Entry */

/** The marker that a style sheet or a picture puts before a line. @param {Outline} page @param {Line} line */
function drawnMarker(page, { block, picture, at }) {
  if (picture instanceof HTMLImageElement && picture.width <= 20 && picture.height <= 20) {
    return `the picture ${curbcut.cut(picture.getAttribute("src") ?? "", 60)}`;
  }
  if (page.lines[page.indexAt(page.start(block))]?.at !== at) return "";
  const style = getComputedStyle(block);
  if (style.display === "list-item" && style.listStyleType !== "none") return "a CSS marker";
  const { content } = getComputedStyle(block, "::before");
  return content.includes("counter(") || BULLET.test(content.replaceAll('"', ""))
    ? "a CSS marker"
    : "";
}

/** @param {Outline} page @param {Line} line @returns {Entry | null} */
function entryOf(page, line) {
  if (line.fielded || curbcut.closest(line.block, NO_LIST)) return null;
  const bullet = BULLET.exec(line.text)?.[0];
  // A row of marks is a rating or a carousel's dots.
  if (bullet) return line.text[bullet.length] === bullet ? null : { line, kind: `"${bullet}"` };
  const ordinal = ORDINAL.exec(line.text)?.slice(1).find(Boolean);
  if (ordinal)
    return { line, kind: "a typed number", number: Number(ordinal) || parseInt(ordinal, 36) };
  const kind = drawnMarker(page, line);
  return kind ? { line, kind } : null;
}

/** Entries in a row with one kind of marker. @param {Outline} page */
function runsOf(page) {
  /** @type {Entry[][]} */
  const runs = [[]];
  for (let i = 0; i < page.lines.length; i++) {
    const entry = entryOf(page, page.lines[i]);
    const last = runs[runs.length - 1].at(-1);
    const continues =
      last?.kind === entry?.kind && (!last?.number || entry?.number === last.number + 1);
    if (last && !continues) runs.push([]);
    if (!entry) continue;
    // A marker in a box of its own belongs to the text beside it.
    if (!entry.line.text.replace(BULLET, "").replace(ORDINAL, "")) {
      const text = page.lines[++i];
      if (!text || curbcut.closest(text.block, NO_LIST)) continue;
      if (BULLET.test(text.text) || curbcut.closest(text.block, "table")?.querySelector("th"))
        continue;
      entry.line = text;
    }
    runs[runs.length - 1].push(entry);
  }
  return runs;
}

/** @param {Outline} page */
export function visualLists(page) {
  return runsOf(page).flatMap((run) => {
    if (run.length < 2) return [];
    const [first, second] = run.map((entry) => entry.line);
    // Marks along one row are separators, as in a breadcrumb trail.
    if (first.nodes[0] !== second.nodes[0] && page.rect(second).top < page.rect(first).bottom - 4)
      return [];
    if (curbcut.closest(first.block, "table")?.querySelector("th")) return [];
    const { kind } = run[0];
    // Dashes also open lines of dialogue, asterisks footnotes, and numbers the clauses of a text.
    const sentences = run.every(({ line }) => /[.!?…»"]$/.test(line.text));
    const ambiguous =
      /^"[—>]"$/.test(kind) ||
      (/^"[-–*]"$/.test(kind) && sentences) ||
      (run[0].number !== undefined && run.some(({ line }) => line.text.length > 200));
    const sure =
      (run.length > 2 || kind === '"•"') &&
      !ambiguous &&
      !curbcut.closest(first.block, "pre, nav, [role=navigation i]") &&
      // Pictures before links are as often icons of files or flags.
      !(kind.startsWith("the picture") && first.plain === 0);
    const seen = `${run.length} lines in a row each start with ${kind}, and have no list markup`;
    return (sure ? curbcut.violation : curbcut.candidate)(
      first.block,
      "1.3.1",
      "visual-list",
      sure ? `${seen}.` : `${seen}; whether they form a list needs a look.`,
      { lines: run.slice(0, 3).map((entry) => curbcut.cut(entry.line.text, 60)) },
    );
  });
}

/** Lists that show their markers, and whose role takes their structure away. @param {Outline} page */
export const strippedLists = (page) =>
  page.elements
    .filter((e) => curbcut.is(e, `:is(ul, ol):is(${curbcut.withRole("none presentation")})`))
    .filter((list) => {
      const marked = [...list.children].filter((item) => {
        const { display, listStyleType } = getComputedStyle(item);
        return display === "list-item" && listStyleType !== "none" && !item.hasAttribute("role");
      });
      return marked.length > 1 && curbcut.ax(list).role !== "list" && curbcut.isVisible(list);
    })
    .map((list) =>
      curbcut.violation(
        list,
        "1.3.1",
        "visual-list",
        "The list shows bullets or numbers, but its role removes its structure.",
      ),
    );
