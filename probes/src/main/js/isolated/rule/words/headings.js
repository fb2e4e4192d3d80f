// 2.4.6: whether headings say what their sections are about.

import * as curbcut from "curbcut";
import { isPlaceholder } from "./placeholders.js";
import { HEADINGS, textRuns } from "./prose.js";
import { askAbout } from "./question.js";

const CRITERION = "2.4.6";
const SECTION_START = 200;
const SHORTEST_SECTION = 30;
const LONGEST_TITLE = 90;
const NO_TITLE = `${HEADINGS}, button, label, legend, th, nav, svg, [role=button], [role=navigation]`;

/** @typedef {{element: Element, name: string, kind: string, section: string}} Heading */

/** @param {Element} element */
const isHeading = (element) => curbcut.ax(element).role === "heading";

/** @param {Run} run */
function lookOf({ element, styled = element }) {
  const { fontSize, fontWeight, color, textTransform } = getComputedStyle(styled);
  return {
    size: parseFloat(fontSize),
    weight: Number(fontWeight),
    rest: `${color} ${textTransform} ${getComputedStyle(element).textAlign}`,
  };
}

/** The runs that the eye finds below one, which in columns are not the next in the markup. @param {Run[]} runs @param {number} index */
function seenUnder(runs, index) {
  const own = runs[index].element.getBoundingClientRect();
  return runs.slice(index + 1, index + 12).filter(({ element }) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    // A card's picture may stand between the two.
    return bottom >= own.bottom && top - own.bottom < 250 && left < own.right && right > own.left;
  });
}

/**
 * A short line that is set apart from the text under it heads that text, whatever its markup.
 * @param {Run[]} runs @param {number} index @param {number} least the length of that text
 * @returns {Heading[]}
 */
function unmarked(runs, index, least) {
  const { element, text } = runs[index];
  if (text.length > LONGEST_TITLE || !/\p{L}{2}/u.test(text) || /[.,;。]$/.test(text)) return [];
  if (curbcut.closest(element, NO_TITLE)) return [];
  const [first] = seenUnder(runs, index);
  if (!first || first.text.length < least || curbcut.closest(first.element, HEADINGS)) return [];
  const [own, next] = [lookOf(runs[index]), lookOf(first)];
  const apart =
    own.size > next.size ||
    own.weight > next.weight ||
    (own.size === next.size && own.rest !== next.rest && first.text.length >= 60);
  return apart ? [{ element, name: text, kind: "unmarked", section: first.text }] : [];
}

/** The headings in reading order, each with the text that follows it. */
function outline() {
  const marked = new Set(curbcut.subjects(HEADINGS).filter(isHeading));
  const runs = textRuns((element) => marked.has(element), marked);
  /** @type {Heading[]} */
  const headings = [];
  /** @type {Heading | undefined} */
  let last;
  runs.forEach(({ element, text }, index) => {
    if (marked.delete(element)) {
      const { name, states } = curbcut.ax(element);
      headings.push((last = { element, name, kind: `h${states.level ?? 2}`, section: "" }));
    } else if (!last || !curbcut.contains(last.element, element)) {
      if (last && last.section.length < SECTION_START) last.section += ` ${text}`;
      headings.push(...unmarked(runs, index, SHORTEST_SECTION));
    }
  });
  // Before a page is said to have no heading, lines over shorter text count too.
  if (headings.length === 0 && !curbcut.isScoped()) {
    headings.push(...runs.flatMap((_, index) => unmarked(runs, index, 1)));
  }
  // What is left lies where no text is read, as in a formula.
  const unread = [...marked].map((e) => ({ element: e, name: curbcut.ax(e).name }));
  return [...headings, ...unread.map((rest) => ({ ...rest, kind: "heading", section: "" }))];
}

/** The first row of each table that may hold data, over the second. @returns {Listed[]} */
const columns = () =>
  curbcut.subjects("table").flatMap((table) => {
    if (!(table instanceof HTMLTableElement) || table.querySelector("table")) return [];
    if (table.rows.length < 2 || !curbcut.isRendered(table)) return [];
    const [top, next] = [0, 1].map((row) => [...table.rows[row].cells].map(curbcut.text));
    if (top.filter(Boolean).length < 2 || top.some((text) => text.length > 40)) return [];
    const spelt = curbcut.all("[title]", table.rows[0]).map((e) => e.getAttribute("title"));
    const key = spelt.length > 0 ? ` (${spelt.join(", ")})` : "";
    const text = `columns "${top.join(" | ")}"${key} over: ${curbcut.cut(next.join(" | "), 100)}`;
    return { element: table, text };
  });

/** @param {Heading} heading */
function failure({ element, name, kind, section }) {
  // One that takes no room and heads nothing is waiting for a script to fill it.
  if (!name && (section || element.getBoundingClientRect().height > 0)) {
    const message = "The heading is empty, so it describes nothing.";
    return curbcut.violation(element, CRITERION, "empty-heading", message);
  }
  if (kind === "unmarked" || !isPlaceholder(element, name, false)) return null;
  const message = `The heading "${curbcut.cut(name)}" is placeholder text.`;
  return curbcut.violation(element, CRITERION, "placeholder", message);
}

export function inspectHeadings() {
  /** @type {Reported[]} */
  const violations = [];
  /** @type {Listed[]} */
  const open = [];
  for (const heading of outline()) {
    const { element, name, kind, section } = heading;
    const violation = failure(heading);
    const start = curbcut.cut(curbcut.squeeze(section), SECTION_START);
    const text = `${kind} "${curbcut.cut(name, 120)}"${start && ` over: ${start}`}`;
    if (violation) violations.push(violation);
    else if (name) open.push({ element, text });
  }
  const question = "Does each heading tell what its section is about?";
  const listed = [...open, ...columns()];
  return [...violations, ...askAbout(CRITERION, "heading", question, "headings", listed)];
}
