// Finds the themes of a page's style sheets, whether or not anything on the page switches them.

import * as curbcut from "curbcut";

/** A class or an attribute that can be written into a style sheet as it is. */
const SWITCH = /\.[a-z_][\w-]*(?![\w\\-])|\[[\w-]+(?:="?[a-z_][\w-]*"?)?\]/gi;
const NAMED =
  /^\.(is-)?(dark|night|light|sepia|high-contrast)$|="?(dark|night|light)|theme|scheme|(dark|night|light|colou?r)[-_]?mode/i;
const ON_PAGE = /(?:^|[\s,(])(?:html|body|:root)((?:[.[][^\s,>)]*|:not\([^)]*\))+)/g;
const SET_ON_PAGE = /(?:body|documentElement)\.class(?:List\.\w+\(|Name\s*\+?=)\s*["'] ?([\w-]+)/g;

/** @type {{mark: string, selector: string}[] | undefined} */
let switches;

/** Each mark that may switch a theme, with the selector of a rule as if it were on. @param {CSSStyleRule[]} rules */
function findSwitches(rules) {
  const scripted = new Set(
    [...document.documentElement.outerHTML.matchAll(SET_ON_PAGE)].map(([, name]) => `.${name}`),
  );
  return rules.flatMap(({ selectorText, style }) => {
    if (!/color|background|fill|--/.test(style.cssText)) return [];
    const onPage = [...selectorText.matchAll(ON_PAGE)].flatMap(([, of]) => of.match(SWITCH) ?? []);
    return [...new Set(selectorText.match(SWITCH))]
      .filter((mark) => NAMED.test(mark) || scripted.has(mark) || onPage.some((m) => m === mark))
      .map((mark) => ({
        mark: mark.replaceAll('"', ""),
        // A nested rule is about whatever its parent is.
        selector: selectorText.replaceAll(mark, ":is(*)").replaceAll("&", ":is(*)"),
      }));
  });
}

/** @param {Element} element @param {string} selector */
function liesIn(element, selector) {
  try {
    return curbcut.closest(element, selector) !== null;
  } catch {
    return false;
  }
}

/**
 * A selector that holds an element to the theme that it is in now; empty if it has only one.
 * @param {Element} element @param {CSSStyleRule[]} rules
 */
export function themeOf(element, rules) {
  switches ??= findSwitches(rules);
  const marks = switches
    .filter(({ selector }) => liesIn(element, selector) || selector.includes(":not("))
    .map(({ mark }) => mark);
  return [...new Set(marks)]
    .sort()
    .map((mark) => `${liesIn(element, mark) ? ":is" : ":not"}(${mark}, ${mark} *)`)
    .join("");
}
