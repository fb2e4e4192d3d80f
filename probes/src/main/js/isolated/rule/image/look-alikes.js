// 1.1.1: letters that only look like those of the word that they stand in.

import * as curbcut from "curbcut";

/** Alphabets whose letters pass for one another. Japanese and Korean mix scripts as a matter of course. */
const ALPHABETS = ["Latin", "Cyrillic", "Greek", "Armenian", "Coptic", "Cherokee"].map(
  (name) => new RegExp(`\\p{Script=${name}}`, "u"),
);
/** Mathematical, circled and squared letters, which serve as fancy type. */
const STYLED = /[\u{1D400}-\u{1D6A3}\u24B6-\u24E9\u{1F130}-\u{1F189}]{3}/u;

/** A unit such as μm is too short to count. @param {string} text */
const oddWords = (text) =>
  (text.match(/[\p{L}\p{N}\p{So}]{4,}/gu) ?? []).filter(
    (word) => STYLED.test(word) || ALPHABETS.filter((letters) => letters.test(word)).length > 1,
  );

/** Science mixes Greek with one other alphabet, and a slip of the keyboard mixes two, but nothing needs three. @param {string} word */
const isDisguised = (word) =>
  ALPHABETS.filter((letters) => letters.test(word)).length > 2 && /^.\p{Ll}+$/u.test(word);

export const inspect = () =>
  curbcut.subjects(":not(script, style, code, math *)").flatMap((element) => {
    const text = curbcut.ownText(element);
    const words = /[\u0370-\uffff]/.test(text) ? oddWords(text) : [];
    const isSpoken = () => !curbcut.closest(element, "[aria-hidden=true i], [role~=img i]");
    if (words.length === 0 || !curbcut.isVisible(element) || !isSpoken()) return [];
    const facts = { words: words.slice(0, 10).map((word) => curbcut.cut(word)), crop: false };
    const disguised = words.find(isDisguised);
    const [report, message] = disguised
      ? [
          curbcut.violation,
          `"${curbcut.cut(disguised)}" is spelt with letters of several alphabets, so a screen reader cannot say it.`,
        ]
      : [
          curbcut.candidate,
          "These words mix alphabets or use symbols for letters. Do they only look like words that a screen reader cannot say?",
        ];
    return report(element, "1.1.1", "look-alike-letters", message, facts);
  });
