// Gathers the text of a frame with the language that each piece inherits. Passage.java reads it.

import * as curbcut from "curbcut";
import { textRuns } from "./prose.js";

/** Names of languages as their speakers write them. */
const OWN_NAMES = new Map(
  "en fr de es it pt nl sv da fi pl cs tr ro hu el ru uk ar he hi ja ko zh vi cy"
    .split(" ")
    .map((code) => [
      new Intl.DisplayNames(code, { type: "language" }).of(code)?.toLowerCase(),
      code,
    ]),
);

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

export function root() {
  const element = document.documentElement;
  const lang = element.getAttribute("lang") ?? "";
  const isHtml = element instanceof HTMLHtmlElement;
  return { ...curbcut.describe(element), isHtml, lang, script: scriptOf(lang) };
}

/** Names and descriptions that come from attributes. @returns {Run[]} */
function alternatives() {
  return curbcut.all("[alt], [aria-label], [title], [placeholder], input[value]").flatMap((e) => {
    const { name, name_source: source, description } = curbcut.ax(e);
    const texts = [
      /^(alt|aria-label|title|placeholder|value)$/.test(source) ? name : "",
      description === e.getAttribute("title") ? description : "",
      source !== "placeholder" && name ? (e.getAttribute("placeholder") ?? "") : "",
    ];
    return texts.filter(Boolean).map((text) => ({ element: e, text: curbcut.squeeze(text) }));
  });
}

/** Names that are borrowed from hidden text, and so are spoken only where they are used. */
function borrowed() {
  return curbcut.all("[aria-labelledby]").flatMap((element) => {
    const sources = element.ariaLabelledByElements ?? [];
    const hidden = sources.length > 0 && !sources.some(curbcut.isRendered);
    return hidden ? [{ element, text: curbcut.ax(element).name }] : [];
  });
}

/** The options of closed lists are not rendered, but are spoken. @returns {Run[]} */
const options = () =>
  curbcut
    .all("select")
    .filter(curbcut.isRendered)
    .flatMap((select) => [...select.querySelectorAll("option")])
    .map((element) => ({ element, text: curbcut.squeeze(element.label) }));

export function passages() {
  const apart = (/** @type {Element} */ e) =>
    curbcut.is(e, "[lang], q, select, option, [translate=no]") ||
    (curbcut.is(e, "a") && OWN_NAMES.has(curbcut.ownText(e).toLowerCase()));
  const top = curbcut.frame ? null : document.documentElement;
  const title = top ? [{ element: top, text: document.title }] : [];
  const seen = new Set();
  holders = [];
  return [...textRuns(apart), ...alternatives(), ...borrowed(), ...options(), ...title].flatMap(
    ({ element, text }) => {
      const part = curbcut.closest(element, '[lang]:not([lang=""])');
      const lang = part?.getAttribute("lang") ?? "";
      const mark = part === top ? "" : lang;
      const key = `${mark} ${text}`;
      if (!/\p{L}/u.test(text) || seen.has(key)) return [];
      // Preformatted text is nearly always code or a program's output.
      if (!mark && curbcut.closest(element, "pre, [translate=no]")) return [];
      seen.add(key);
      const named = OWN_NAMES.get(text.toLowerCase());
      return {
        index: holders.push(element) - 1,
        text: text.toWellFormed(),
        mark,
        script: mark && scriptOf(mark),
        languageName: !!named && !!lang && !lang.toLowerCase().startsWith(named),
      };
    },
  );
}

/** @param {number} index */
export function holder(index) {
  return curbcut.describe(holders[index]);
}
