// Reads a page's words.

import * as curbcut from "curbcut";

const NOT_PROSE = "script, style, noscript, template, title, desc, textarea, iframe, math";
const CODE = "code, kbd, samp, var";
const FIELDS = "input:not([type=hidden]), select, textarea";
const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
/** @type {string | undefined} */
let language;

const ENGLISH = /^(the|and|of|to|for|with|you|your|our|is|are|this|that|from|on|by|at|or)$/;

/**
 * The words of a text, in lower case and without accents.
 * @param {string} text
 * @returns {string[]}
 */
export const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

/**
 * The rendered text of this frame, less code. An element that `apart` accepts has its own runs.
 * @param {(element: Element) => boolean} [apart]
 */
export function textRuns(apart) {
  /** @type {Run[]} */
  const runs = [];
  /** @param {Element} element */
  const start = (element) => runs[runs.push({ element, text: "" }) - 1];
  /** @param {Element} element @param {Run} run @returns {Run} the run that goes on after it */
  const read = (element, run) => {
    if (curbcut.is(element, NOT_PROSE)) return run;
    const style = getComputedStyle(element);
    if (style.display === "none") return run;
    if (curbcut.is(element, "br") || curbcut.is(element, CODE)) {
      run.text += " ";
      return run;
    }
    const inline = /^(inline|contents|ruby)/.test(style.display);
    const own = !inline || apart?.(element);
    let current = own ? start(element) : run;
    for (const child of curbcut.children(element)) {
      if (child instanceof Element) current = read(child, current);
      else if (child instanceof Text && style.visibility === "visible") current.text += child.data;
    }
    if (!own) return current;
    run.text += " ";
    return inline ? run : start(run.element);
  };
  const root = document.documentElement;
  if (root && curbcut.frame?.rendered !== false) read(root, start(root));
  return runs
    .filter((run) => /\S/.test(run.text))
    .map(({ element, text }) => ({ element, text: curbcut.squeeze(text).toWellFormed() }));
}

/** The primary code of this frame's language: as declared, unless the text shows otherwise. */
export const pageLanguage = () => (language ??= detectLanguage());

function detectLanguage() {
  const declared = wordsOf(document.documentElement?.getAttribute("lang") ?? "")[0] ?? "en";
  // Templates often leave lang="en" on a page in another language, or leave it out.
  const sample = wordsOf((document.body?.innerText ?? "").slice(0, 20_000)).filter((word) =>
    /^\p{L}/u.test(word),
  );
  if (sample.length < 60) return declared;
  const share = sample.filter((word) => ENGLISH.test(word)).length / sample.length;
  if (share > 0.12) return "en";
  return declared === "en" && share < 0.01 ? "und" : declared;
}

/**
 * The element beside a field that looks like its label, though nothing ties the two.
 * @param {Element} field @returns {Run | null}
 */
export function labelBeside(field) {
  const follows = curbcut.is(field, "[type=checkbox i], [type=radio i]");
  /** @type {Element | null} */
  let inner = field;
  for (let level = 0; inner && level < 3; level++, inner = inner.parentElement) {
    if (inner !== field && inner.querySelectorAll(FIELDS).length > 1) break;
    /** @type {Node | null} */
    let node = inner;
    while ((node = follows ? node.nextSibling : node.previousSibling)) {
      if (!(node instanceof Element || node instanceof Text)) continue;
      if (node instanceof Element) {
        const other = `${curbcut.NATIVE}, ${HEADINGS}, legend`;
        if (curbcut.is(node, other) || node.querySelector(`${FIELDS}, ${HEADINGS}`)) return null;
        if (node instanceof HTMLLabelElement && node.control) return null;
      }
      const text = curbcut.visibleText(node);
      if (!/\p{L}/u.test(text)) continue;
      const element = node instanceof Element ? node : (node.parentElement ?? field);
      return wordsOf(text).length <= 6 ? { element, text } : null;
    }
  }
  return null;
}

/**
 * The last heading before an element, within that many of its ancestors.
 * @param {Element} element @param {number} levels
 */
export function headingBefore(element, levels) {
  /** @type {Element | null} */
  let inner = element;
  for (let level = 0; inner && level < levels; level++, inner = curbcut.parent(inner)) {
    let other = inner.previousElementSibling;
    for (let steps = 0; other && steps < 20; steps++, other = other.previousElementSibling) {
      const heading = curbcut.is(other, HEADINGS) ? other : other.querySelector(HEADINGS);
      if (heading && curbcut.isRendered(heading)) return heading;
    }
  }
  return null;
}

/**
 * Whether `part` occurs in `whole`, unbroken and in order.
 * @type {(whole: string[], part: string[]) => boolean}
 */
export const holdsWords = (whole, part) => ` ${whole.join(" ")} `.includes(` ${part.join(" ")} `);
