// Asks about sentences that name a colour. In a language that is not listed here, a colour can only
// be referred to if the page has it, and then hues.js asks.

import * as curbcut from "curbcut";
import { askInParts } from "./questions.js";

const NAMES = [
  "red|green|blue|yellow|orange|amber|purple|pink|gr[ae]y(ed)?|colou?r[- ]coded",
  "(rot|grün|blau|gelb|grau)(e[mnrs]?)?",
  "(rouge|verte?|bleue?|jaune)s?",
  "(roj[oa]|verde|azule?|amarill[oa]|vermelh[oa]|amarel[oa])s?",
  "ross[oaie]|verdi|giall[oaie]|rood|rode|groene?|blauwe?",
].join("|");
const COLOUR_NAME = new RegExp(`(?<!\\p{L})(${NAMES})(?!\\p{L})|[赤红紅緑绿青蓝黄][色字]`, "iu");
/** A shorter text is a name or a value, such as a product's colour. */
const LEAST_LENGTH = 12;

/** @param {Element} block */
const sentencesOf = (block) =>
  curbcut
    .visibleText(block)
    .split(/(?<=[.!?]) |(?<=。)/)
    .filter((sentence) => sentence.length >= LEAST_LENGTH && COLOUR_NAME.test(sentence));

export function wordingItems() {
  const blocks = new Set(
    curbcut
      .subjects(":not(script, style, code, pre, code *, pre *)")
      .filter(
        (element) => curbcut.isRendered(element) && COLOUR_NAME.test(curbcut.ownText(element)),
      )
      .map((element) => {
        const outer = getComputedStyle(element).display === "inline" && curbcut.parent(element);
        return outer && curbcut.inScope(outer) ? outer : element;
      }),
  );
  return askInParts(
    [...blocks].filter((block) => sentencesOf(block).length > 0),
    "1.4.1",
    "colour-wording",
    "These sentences name a colour. Does any point to something that only its colour identifies?",
    (part) => ({
      sentences: part.map((block) => ({
        selector: curbcut.nameOf(block),
        text: sentencesOf(block)
          .map((sentence) => curbcut.cut(sentence, 160))
          .join(" "),
      })),
    }),
  );
}
