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

export const inspect = () =>
  curbcut.subjects(":not(script, style, code, math *)").flatMap((element) => {
    const text = curbcut.ownText(element);
    const words = /[\u0370-\uffff]/.test(text) ? oddWords(text) : [];
    const isSpoken = () => !curbcut.closest(element, "[aria-hidden=true i], [role~=img i]");
    return words.length > 0 && curbcut.isVisible(element) && isSpoken()
      ? curbcut.candidate(
          element,
          "1.1.1",
          "look-alike-letters",
          "These words mix alphabets or use symbols for letters. Do they only look like words that a screen reader cannot say?",
          { words: words.slice(0, 10).map((word) => curbcut.cut(word)), crop: false },
        )
      : [];
  });
