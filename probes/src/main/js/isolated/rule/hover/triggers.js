// Finds the elements that may reveal something on hover or focus, without touching the page.

import * as curbcut from "curbcut";
import { stage } from "../focus/stage.js";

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

/** @param {CSSStyleSheet} sheet */
const sheetSelectors = (sheet) => {
  try {
    return revealingSelectors(sheet.cssRules, "");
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
    const chain = stage.chain(target);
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

/** @type {FindTriggers} */
export const findTriggers = (listeners) => {
  /** @type {Map<string, Trigger>} */
  const kinds = new Map();
  /** @param {Element} source @param {Trigger["by"]} by @param {string} cause @param {boolean} styled */
  const add = (source, by, cause, styled) => {
    const element = /** @type {HTMLElement} */ (by === "focus" ? stage.stops(source)[0] : source);
    if (!element || element === document.body || element === document.documentElement) return;
    const kind = [by, cause, stage.likeness(element), element.getAttributeNames()].join();
    if (!kinds.has(kind) && curbcut.isVisible(element)) kinds.set(kind, { element, by, styled });
  };
  const roots = [document, ...curbcut.walk().flatMap((e) => curbcut.shadowRoot(e) ?? [])];
  const ways = /** @type {const} */ (["hover", "focus"]);
  for (const root of roots) {
    const sheets = [...root.styleSheets, ...root.adoptedStyleSheets];
    for (const selector of new Set(sheets.flatMap(sheetSelectors))) {
      for (const by of ways) {
        styledTriggers(root, selector, STATES[by]).forEach((e) => add(e, by, "", true));
      }
    }
  }
  const prefix = curbcut.frame ? `${curbcut.frame.owner} >>> ` : "";
  for (const by of ways) {
    /** @type {Set<Element>} */
    const holders = new Set();
    for (const { target, type, source } of listeners) {
      if (!EVENTS[by].test(type)) continue;
      const global = target === `${prefix}document` || target === `${prefix}window`;
      const element = global ? document.documentElement : curbcut.resolve(target);
      if (!element) continue;
      add(element, by, source.replace(/(['"]).*?\1|\d+/g, ""), false);
      // Listeners for entering do not hear of what happens further down.
      if (global || /over|move|in$/.test(type)) holders.add(element);
    }
    const below = [...holders].flatMap(delegates);
    new Set(below).forEach((element) => add(element, by, "", false));
  }
  return [...kinds.values()];
};

/** @param {Parameters<typeof findTriggers>[0]} listeners */
export function hasTriggers(listeners) {
  return findTriggers(listeners).length > 0;
}
