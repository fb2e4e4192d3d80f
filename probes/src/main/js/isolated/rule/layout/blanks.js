// Words and columns that are shaped with blanks, which a screen reader takes at face value.

import * as curbcut from "curbcut";
import { excerpt } from "../../shared/geometry.js";
import { looksLikeListing } from "../structure/outline.js";

const SPACED_LETTERS =
  /(?<![\p{L}\p{N}'’])(?:[\p{Lu}\p{Ll}][ \u00a0\u2002-\u200a\n]{1,3}){3,}[\p{Lu}\p{Ll}](?![\p{L}\p{N}'’])/u;
/** Characters of a script without spaces, each set apart. */
const SPACED_IDEOGRAPHS =
  /^(?:[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}][ \u00a0\u3000\n]+)+[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]$/u;
const VERBATIM = "code, samp, kbd, math, textarea, [role=img], [role=math], [aria-hidden=true]";
const GUTTER = /\S(?:[ \u00a0\u2002\u2003]{3,}|\t+)(?=\S)/g;

/** @param {string} text */
export const quote = (text) => `"${excerpt(text)}"`;

/** The element's own text as it is laid out, with a line feed for each forced break. @param {Element} element @returns {string} */
function laidOut(element) {
  const { whiteSpaceCollapse } = getComputedStyle(element);
  const kept = /^(preserve|break-spaces)$/.test(whiteSpaceCollapse);
  return curbcut
    .children(element)
    .map((node) => {
      if (node instanceof Text) return kept ? node.data : node.data.replace(/[ \t\r\n]+/g, " ");
      if (node.nodeName === "BR") return "\n";
      return /^(B|STRONG|I|EM|U)$/.test(node.nodeName) ? node.textContent : "\ufffc";
    })
    .join("");
}

/** @param {Element} element @param {string} text @returns {Layout.Finding[]} */
function spacedWord(element, text) {
  const match = (SPACED_LETTERS.exec(text) ?? SPACED_IDEOGRAPHS.exec(text.trim()))?.[0];
  if (
    !match ||
    curbcut.closest(element, `${VERBATIM}, pre, :is(a, button, h1, h2, h3)[aria-label]`)
  )
    return [];
  const letters = [...match.replace(/\s/g, "").toLowerCase()];
  const word = letters.join("");
  // An alphabet, a scale, and the initials of days or sizes are meant to be read one by one.
  const ascends = letters.every((letter, i) => i === 0 || letter > letters[i - 1]);
  if (ascends && word.length > 4) return [];
  const initials = /^[a-g]+$|^[^aeiouy\P{sc=Latin}]+$|^\p{Lo}+$/u.test(word);
  const sure =
    !ascends &&
    !initials &&
    (letters.length > 4 || match === text.trim()) &&
    new Set(letters).size > 2;
  const message =
    `${quote(match)} has blanks between its letters, so it is read out letter by letter.` +
    (sure ? "" : " Judge whether it is meant as one word.");
  return [{ element, check: "spaced-letters", sure, message }];
}

/** @param {Element} element @param {string} text @returns {Layout.Finding[]} */
function blankColumns(element, text) {
  const rows = text
    .split("\n")
    .filter(
      (line) => /[\p{L}\p{N}]\S*\s{2,}.*[\p{L}\p{N}]|\S\t+\S/u.test(line) && line.match(GUTTER),
    );
  if (rows.length < 2 || curbcut.closest(element, VERBATIM)) return [];
  const isProgram =
    looksLikeListing(element) ||
    /^\s*[$>] |[|\\_]{2}/m.test(text) ||
    rows.some((row) => /[{};]\s*$|\s(=|\/\/|#)\s|^\s*--?\w/.test(row));
  const sure = rows.length > 2 && !isProgram;
  const message =
    `Blanks arrange ${rows.length} lines into columns, such as ${quote(rows[0])}; a screen reader reads straight across them.` +
    (sure ? "" : " Judge whether that changes the meaning.");
  return [{ element, check: "blank-columns", sure, message }];
}

/** @param {Element} element */
export const blanks = (element) => {
  const text = laidOut(element);
  return [...spacedWord(element, text), ...blankColumns(element, text)];
};
