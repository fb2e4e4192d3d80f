// Reads a page's words.

import * as curbcut from "curbcut";

const NOT_PROSE = "script, style, noscript, template, title, desc, textarea, iframe, math";
const CODE = "code, kbd, samp, var";
const FIELDS = "input:not([type=hidden]), select, textarea";
export const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";

/** The letters of scripts that put no spaces between words. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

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

/** The words of a text as one string, to look up in a closed list. @param {string} text */
export const phraseOf = (text) => wordsOf(text).join(" ");

/** Matches a `phraseOf` that is wholly one of these, which are patterns. @param {string[]} patterns */
export const wholly = (...patterns) => new RegExp(`^(?:${patterns.join("|")})$`, "u");

/**
 * The rendered text in the scope, less code. An element that `apart` accepts has its own runs.
 * @param {(element: Element) => boolean} [apart]
 * @param {Set<Element>} [kept] elements whose runs are given even where they have no text
 */
export function textRuns(apart, kept) {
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
      else if (child instanceof Text && style.visibility === "visible") {
        if (child.data.trim().length > current.text.trim().length) current.styled = element;
        current.text += child.data;
      }
    }
    if (!own) return current;
    run.text += " ";
    return inline ? run : start(run.element);
  };
  for (const root of curbcut.scopeRoots()) {
    if (root && curbcut.isRendered(root)) read(root, start(root));
  }
  return runs
    .filter(
      (run) => kept?.has(run.element) || (/\S/.test(run.text) && curbcut.inScope(run.element)),
    )
    .map((run) => ({ ...run, text: curbcut.squeeze(run.text).toWellFormed() }));
}

/** Names and descriptions in the scope that come from attributes. @returns {Run[]} */
export function alternatives() {
  const css = "[alt], [aria-label], [title], [placeholder], input[value]";
  return curbcut.subjects(css).flatMap((e) => {
    const { name, name_source: source, description } = curbcut.ax(e);
    const texts = [
      /^(alt|aria-label|title|placeholder|value)$/.test(source) ? name : "",
      description === e.getAttribute("title") ? description : "",
      source !== "placeholder" && name ? (e.getAttribute("placeholder") ?? "") : "",
    ];
    return texts.filter(Boolean).map((text) => ({ element: e, text: curbcut.squeeze(text) }));
  });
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

/** The legend or heading above a field, and whether it can be seen. @param {Element} field */
export function titleAbove(field) {
  const group = curbcut.closest(field, "fieldset, [role=group], [role=radiogroup]");
  const name = group ? curbcut.ax(group).name : "";
  if (group && name) return { text: name, seen: curbcut.visibleText(group).includes(name) };
  const heading = headingBefore(field, 5);
  return {
    text: heading ? curbcut.text(heading) : "",
    seen: !heading || curbcut.isVisible(heading),
  };
}

/**
 * Whether `part` occurs in `whole`, unbroken and in order.
 * @type {(whole: string[], part: string[]) => boolean}
 */
export const holdsWords = (whole, part) => ` ${whole.join(" ")} `.includes(` ${part.join(" ")} `);
