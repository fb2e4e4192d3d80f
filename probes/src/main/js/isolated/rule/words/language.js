// Gathers the text of a frame with the language that each piece inherits. Passage.java reads it.

import * as curbcut from "curbcut";
import { keptWithDocument } from "../../shared/kept.js";
import { alternatives, textRuns } from "./prose.js";

/** Names of languages as their speakers write them. */
const OWN_NAMES = keptWithDocument(
  "language-names",
  () =>
    new Map(
      "en fr de es it pt nl sv da fi pl cs tr ro hu el ru uk ar he hi ja ko zh vi cy"
        .split(" ")
        .map((code) => [
          new Intl.DisplayNames(code, { type: "language" }).of(code)?.toLowerCase(),
          code,
        ]),
    ),
);

const SAMPLE_CHARACTERS = 1500;

/** @type {Element[]} */
let holders = [];

/** The script that is usual for a language tag; empty if it is unknown. @param {string} tag */
function scriptOf(tag) {
  try {
    return new Intl.Locale(tag.trim().split("-", 2).join("-")).maximize().script ?? "";
  } catch {
    return "";
  }
}

/** Text that has the page's language and lies outside the scope, to show what that language is. */
function sample() {
  const root = document.documentElement;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  for (let size = 0; size < SAMPLE_CHARACTERS && walker.nextNode();) {
    const { parentElement: holder, nodeValue } = walker.currentNode;
    const text = curbcut.squeeze(nodeValue ?? "");
    if (!text || !holder || curbcut.inScope(holder) || !curbcut.isRendered(holder)) continue;
    if (curbcut.closest(holder, "[lang], pre, code, html") !== root) continue;
    texts.push({ index: -1, text: curbcut.cut(text, SAMPLE_CHARACTERS) });
    size += text.length;
  }
  return texts;
}

export function root() {
  const element = document.documentElement;
  const lang = element.getAttribute("lang") ?? "";
  const isHtml = element instanceof HTMLHtmlElement;
  const declared = { isHtml, lang, script: scriptOf(lang) };
  // To describe the root, the browser writes out the whole page.
  return curbcut.isScoped()
    ? { ...declared, outside: curbcut.whileStill(sample) }
    : { ...declared, ...curbcut.describe(element) };
}

/** Names that are borrowed from hidden text, and so are spoken only where they are used. */
function borrowed() {
  return curbcut.subjects("[aria-labelledby]").flatMap((element) => {
    const sources = element.ariaLabelledByElements ?? [];
    const hidden = sources.length > 0 && !sources.some(curbcut.isRendered);
    return hidden ? [{ element, text: curbcut.ax(element).name }] : [];
  });
}

/** The options of closed lists are not rendered, but are spoken. @returns {Run[]} */
const options = () =>
  curbcut
    .subjects("select")
    .filter(curbcut.isRendered)
    .flatMap((select) => [...select.querySelectorAll("option")])
    .map((element) => ({ element, text: curbcut.squeeze(element.label) }));

/** Two or three words in italics, which is how a foreign phrase is often set. @returns {Run[]} */
const italics = () =>
  curbcut
    .subjects("i, em")
    .filter((e) => /^\S+( \S+){1,2}$/.test(curbcut.ownText(e)) && e.childElementCount === 0)
    .filter((e) => curbcut.isRendered(e) && !curbcut.closest(e, "code, [lang]:not(html)"))
    .map((element) => ({ element, text: curbcut.ownText(element) }));

export const passages = () => curbcut.whileStill(readPassages);

function readPassages() {
  const apart = (/** @type {Element} */ e) =>
    curbcut.is(e, "[lang], q, select, option, [translate=no]") ||
    (curbcut.is(e, "a, button") && OWN_NAMES.has(curbcut.ownText(e).toLowerCase()));
  const top = curbcut.frame ? null : document.documentElement;
  const title = top && !curbcut.isScoped() ? [{ element: top, text: document.title }] : [];
  holders = [];
  const runs = [...textRuns(apart), ...italics(), ...alternatives(), ...borrowed(), ...options()];
  return [...runs, ...title].flatMap(({ element, text }) => {
    const part = curbcut.closest(element, '[lang]:not([lang=""])');
    const lang = part?.getAttribute("lang") ?? "";
    const mark = part === top ? "" : lang;
    if (!/\p{L}/u.test(text)) return [];
    // Preformatted text is nearly always code or a program's output.
    if (!mark && curbcut.closest(element, "pre, [translate=no]")) return [];
    const named = OWN_NAMES.get(text.toLowerCase());
    return {
      index: holders.push(element) - 1,
      text: text.toWellFormed(),
      mark,
      script: mark && scriptOf(mark),
      languageName: !!named && !!lang && !lang.toLowerCase().startsWith(named),
    };
  });
}

/** @param {number} index */
export function holder(index) {
  return curbcut.identify(holders[index]);
}
