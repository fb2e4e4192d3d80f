// Finds the elements that may reveal something on hover or focus, without touching the page.

import * as curbcut from "curbcut";

const STATES = { hover: /:hover\b/g, focus: /:focus(-within|-visible)?\b/g };
const EVENTS = { hover: /^(mouse|pointer)(over|enter|move)$/, focus: /^focus(in)?$/ };
const REVEALING =
  /^(display|visibility|opacity|content|transform|scale|translate|clip|max-|height|left|top|right|bottom)/;
const HINTS = /tip|popover|popup|hover|dropdown|flyout|aria-describedby|aria-expanded/i;

/** Splits a selector list at its outer commas. @param {string} list */
const split = (list) => {
  const parts = [""];
  let depth = 0;
  for (const token of list.match(/\\.|"[^"]*"|[^]/g) ?? []) {
    depth += Number(token === "(") - Number(token === ")");
    if (token === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
};

/**
 * The selectors of rules that could bring something into view.
 * @param {CSSRuleList} rules
 * @param {string} outer the selector of the rule that these are nested in
 * @returns {string[]}
 */
const revealingSelectors = (rules, outer) =>
  [...rules].flatMap((/** @type {any} */ rule) => {
    if (rule.styleSheet) return sheetSelectors(rule.styleSheet);
    const own = rule.selectorText?.replaceAll("&", `:is(${outer})`) ?? outer;
    const reveals =
      /:(hover|focus)/.test(own) && [...(rule.style ?? [])].some((name) => REVEALING.test(name));
    const inner = rule.cssRules?.length > 0 ? revealingSelectors(rule.cssRules, own) : [];
    return reveals ? [...split(own), ...inner] : inner;
  });

/** A large sheet is slow to read, so it is read again only if it has grown. @type {WeakMap<CSSStyleSheet, {rules: number, selectors: string[]}>} */
const sheetsRead = new WeakMap();

/** @param {CSSStyleSheet} sheet */
const sheetSelectors = (sheet) => {
  try {
    const rules = sheet.cssRules.length;
    const known = sheetsRead.get(sheet);
    if (known?.rules === rules) return known.selectors;
    const selectors = revealingSelectors(sheet.cssRules, "");
    sheetsRead.set(sheet, { rules, selectors });
    return selectors;
  } catch {
    // A sheet from outside the site did not load, and refuses to be read.
    return [];
  }
};

/** @param {ParentNode} root @param {string} css */
const select = (root, css) => {
  try {
    return [...root.querySelectorAll(css)];
  } catch {
    return [];
  }
};

/** @param {Document | ShadowRoot} root @param {string} selector @param {RegExp} state */
const styledTriggers = (root, selector, state) => {
  const at = selector.search(state);
  if (at < 0) return [];
  const pseudo = /::(before|after)$/.exec(selector)?.[0];
  const stateless = selector.replace(pseudo ?? "", "").replace(state, ":is(*)");
  const sources = new Set(select(root, `${selector.slice(0, at)}:is(*)`));
  return select(root, stateless).flatMap((target) => {
    if (pseudo) {
      // Underlines and overlays are pseudo-elements too, but have no words.
      const { content } = getComputedStyle(target, pseudo);
      const wordless = content !== "none" && !/\p{L}{2}/u.test(content);
      if (wordless || !curbcut.isVisible(target)) return [];
    } else if (sources.has(target) || curbcut.isVisible(target)) {
      return [];
    }
    const chain = curbcut.chain(target);
    const near = chain.flatMap((e) => [e, e.previousElementSibling]);
    const source =
      near.find((e) => e && sources.has(e)) ??
      [...(target.parentElement?.children ?? [])].find((e) => sources.has(e));
    return source ?? chain.find(curbcut.isVisible) ?? [];
  });
};

/** What might be served by a listener further up. @param {Element} holder */
const delegates = (holder) =>
  curbcut.walk(holder).filter((element) => {
    const marks = [...element.attributes].map(({ name, value }) =>
      /^(class|data-(bs-)?toggle)$/.test(name) ? value : name,
    );
    return curbcut.isTabbable(element) || HINTS.test(marks.join());
  });

/** Every element that may be a trigger, with the code that may make it one. @returns {Generator<[Element, Trigger["by"], string, boolean]>} */
function* sources() {
  const ways = /** @type {const} */ (["hover", "focus"]);
  for (const root of curbcut.roots()) {
    const sheets = [...root.styleSheets, ...root.adoptedStyleSheets];
    for (const selector of new Set(sheets.flatMap(sheetSelectors))) {
      for (const by of ways) {
        for (const e of styledTriggers(root, selector, STATES[by])) yield [e, by, "", true];
      }
    }
  }
  for (const by of ways) {
    /** @type {Set<Element>} */
    const holders = new Set();
    for (const element of curbcut.listening(EVENTS[by])) {
      for (const { type, source } of curbcut.listenersOf(element, EVENTS[by])) {
        yield [element, by, source.replace(/(['"]).*?\1|\d+/g, ""), false];
        // Listeners for entering do not hear of what happens further down.
        if (element === document.documentElement || /over|move|in$/.test(type))
          holders.add(element);
      }
    }
    const outermost = [...holders].filter((holder) =>
      curbcut.chain(holder).every((e) => e === holder || !holders.has(e)),
    );
    for (const element of outermost.flatMap(delegates)) yield [element, by, "", false];
  }
}

/** One trigger of each kind. @returns {Generator<Trigger>} */
function* triggers() {
  const kinds = new Set();
  for (const [source, by, cause, styled] of sources()) {
    const element = /** @type {HTMLElement} */ (by === "focus" ? firstStop(source) : source);
    if (!element || curbcut.isPage(element)) continue;
    const kind = [by, cause, curbcut.likenessOf(element), element.getAttributeNames()].join();
    if (kinds.has(kind) || !curbcut.isVisible(element)) continue;
    kinds.add(kind);
    yield { element, by, styled };
  }
}

const firstStop = curbcut.remembered((/** @type {Element} */ e) => curbcut.stops(e)[0] ?? null);

export const findTriggers = () => curbcut.whileStill(() => [...triggers()]);

export const hasTriggers = () => curbcut.whileStill(() => !triggers().next().done);
