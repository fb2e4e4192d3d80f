// Looks for sentences that send the reader to something by its colour.

import * as curbcut from "curbcut";
import { bareHues } from "./codes.js";

const HUE_WORD = "(red|green|blue|yellow|orange|amber|purple|pink|gr[ae]y)";
const THINGS =
  "(fields?|labels?|items?|rows?|cells?|dates?|days?|buttons?|links?|text|entries|names?|seats?|slots?|lines?|bars?|dots?|boxe?s?|areas?|options?|ones?|answers?|prices?|icons?|circles?|borders?)";
const REFERENCE = new RegExp(
  [
    `\\b(marked|shown|highlighted|indicated|displayed|outlined|colou?red|shaded|flagged|listed|appears?|${THINGS}( (that )?(are|is))?) (in|with|with an?) ${HUE_WORD}\\b`,
    `\\b(marked|highlighted|colou?red|shaded|${THINGS} are) ${HUE_WORD}\\b`,
    `\\b${HUE_WORD} ${THINGS} (are|is|show|mean|indicate|mark|must|need|have|to)`,
    `\\b(click|press|select|tap|choose|use|correct|fix)( on)? the ${HUE_WORD} ${THINGS}\\b`,
    `\\b${HUE_WORD} ?(=|means|indicates|denotes|shows)`,
    "\\bcolou?r[- ]coded\\b",
  ].join("|"),
  "i",
);
const OTHER_CUE =
  /[*"“]|asterisk|\bstar|icon|symbol|bold|underlin|italic|labell?ed|\bword|tick|check ?mark|cross|pattern|dashed/i;

export function wordingItems() {
  const root = document.documentElement;
  if (!/^(en|$)/i.test(root.lang)) {
    const message =
      "The page is not in English; whether its text refers to anything by colour needs reading.";
    return root.textContent?.trim()
      ? [
          curbcut.candidate(root, "1.4.1", "colour-wording", message, {
            lang: root.lang,
            text: curbcut.cut(curbcut.text(document.body ?? root), 4000),
          }),
        ]
      : [];
  }
  const hue = new RegExp(`\\b${HUE_WORD}\\b|colou?r[- ]coded`, "i");
  const blocks = new Set(
    curbcut
      .walk()
      .filter(
        (element) => !curbcut.is(element, "script, style") && hue.test(curbcut.ownText(element)),
      )
      .map((element) =>
        getComputedStyle(element).display === "inline"
          ? (curbcut.parent(element) ?? element)
          : element,
      ),
  );
  return [...blocks].flatMap((block) => {
    const text = curbcut.visibleText(block);
    const sentence = text.split(/(?<=[.!?]) /).find((part) => REFERENCE.test(part));
    if (!sentence) return [];
    const named = hue.exec(sentence)?.[1]?.toLowerCase().replace("amber", "orange") ?? "";
    const said = `The text refers to colour: "${curbcut.cut(sentence, 140)}"`;
    return bareHues.has(named) && !OTHER_CUE.test(text)
      ? curbcut.violation(
          block,
          "1.4.1",
          "colour-wording",
          `${said} What is ${named} on the page has no other mark.`,
        )
      : curbcut.candidate(
          block,
          "1.4.1",
          "colour-wording",
          `${said} Whether what it means can be found without colour needs a look.`,
        );
  });
}
