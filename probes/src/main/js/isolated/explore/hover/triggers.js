// Finds the elements that may reveal something on hover or focus, without touching the page.

import * as curbcut from "curbcut";
import { selectAll, styleRules } from "../../shared/styles.js";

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

/** The selectors of a root's rules that could bring something into view. @param {Document | ShadowRoot} root */
const revealingSelectors = (root) =>
  styleRules()
    .filter((each) => each.root === root && /:(hover|focus)/.test(each.selector))
    .filter(({ rule }) => [...rule.style].some((name) => REVEALING.test(name)))
    .flatMap(({ selector }) => split(selector));

/** @param {Document | ShadowRoot} root @param {string} selector @param {RegExp} state */
const styledTriggers = (root, selector, state) => {
  const at = selector.search(state);
  if (at < 0) return [];
  const pseudo = /::(before|after)$/.exec(selector)?.[0];
  const stateless = selector.replace(pseudo ?? "", "").replace(state, ":is(*)");
  const sources = new Set(selectAll(root, `${selector.slice(0, at)}:is(*)`));
  return selectAll(root, stateless).flatMap((target) => {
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
    for (const selector of new Set(revealingSelectors(root))) {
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

/** One trigger of each kind. @param {boolean} everyStyled whether to give all that a style rule names @returns {Generator<Trigger>} */
function* triggers(everyStyled = false) {
  const kinds = new Set();
  for (const [source, by, cause, styled] of sources()) {
    const element = /** @type {HTMLElement} */ (by === "focus" ? firstStop(source) : source);
    if (!element || curbcut.isPage(element) || !curbcut.inScope(element)) continue;
    const kind = [by, cause, curbcut.likenessOf(element), element.getAttributeNames()].join();
    if ((kinds.has(kind) && !(styled && everyStyled)) || !curbcut.isVisible(element)) continue;
    kinds.add(kind);
    yield { element, by, styled };
  }
}

const firstStop = curbcut.remembered((/** @type {Element} */ e) => curbcut.stops(e)[0] ?? null);

/** @param {boolean} [everyStyled] */
export const findTriggers = (everyStyled) => curbcut.whileStill(() => [...triggers(everyStyled)]);

export const hasTriggers = () => curbcut.whileStill(() => !triggers().next().done);
