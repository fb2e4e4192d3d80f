// Finds the elements that may reveal something on hover or focus, without touching the page.

import * as curbcut from "curbcut";
import { keptWithDocument } from "../../shared/kept.js";
import { selectAll, styleRules } from "../../shared/styles.js";

const STATES = { hover: /:hover\b/g, focus: /:focus(-within|-visible)?\b/g };
/** What is hidden while something is not in a state has the same trigger as what is shown in it. */
const NEGATED = /:not\((:(hover|focus(-within|-visible)?))\)/g;
const EVENTS = { hover: /^(mouse|pointer)(over|enter|move)$/, focus: /^focus(in)?$/ };
const REVEALING =
  /^(display|visibility|opacity|content|transform|scale|translate|clip|max-|height|left|top|right|bottom)/;
/** What a listener further up may know its elements by. */
const MARKS = /^(data-(?!v-)|title$|aria-(describedby|haspopup|expanded)$)/;
const HINTS = /tip|popover|popup|hover|dropdown|flyout/i;
const WAYS = /** @type {const} */ (["hover", "focus"]);
/** How many more of a kind are tried if its first reveals something. */
const MAX_ALIKE = 12;

/** @typedef {{root: Document | ShadowRoot, selector: string, by: Trigger["by"], source: string}} RevealingRule */
/** @type {WeakMap<SheetRule[], RevealingRule[]>} */
const knownRules = new WeakMap();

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

/** The selectors that could bring something into view, each with the part that names its trigger. */
function revealingRules() {
  const all = styleRules();
  let found = knownRules.get(all);
  if (found) return found;
  const revealing = all
    .filter(({ selector }) => /:(hover|focus)/.test(selector))
    .filter(({ rule }) => [...rule.style].some((name) => REVEALING.test(name)));
  found = [...Map.groupBy(revealing, ({ root }) => root)].flatMap(([root, rules]) =>
    [...new Set(rules.flatMap(({ selector }) => split(selector.replace(NEGATED, "$1"))))].flatMap(
      (selector) =>
        WAYS.flatMap((by) => {
          const at = selector.search(STATES[by]);
          return at < 0 ? [] : { root, selector, by, source: `${selector.slice(0, at)}:is(*)` };
        }),
    ),
  );
  knownRules.set(all, found);
  return found;
}

/** A selector may have been cut within brackets. @param {string} css */
const isWhole = (css) => css.split("(").length === css.split(")").length;

/** In a small scope, asking its elements is quicker than searching the page for each rule. */
function rulesInScope() {
  if (!curbcut.isScoped()) return revealingRules();
  // One selector for all the rules is parsed once, and rules most elements out.
  const anySource = [
    ...new Set(
      revealingRules()
        .map(({ source }) => source)
        .filter(isWhole),
    ),
  ].join();
  const shown = anySource ? curbcut.subjects(`:is(${anySource})`) : [];
  return revealingRules().filter(
    ({ source }) =>
      !isWhole(source) || shown.some((element) => curbcut.is(element, `:is(${source})`)),
  );
}

/** @param {RevealingRule} rule */
const styledTriggers = ({ root, selector, by, source: sourceCss }) => {
  const state = STATES[by];
  const pseudo = /::(before|after)$/.exec(selector)?.[0];
  const stateless = selector.replace(pseudo ?? "", "").replace(state, ":is(*)");
  const sources = new Set(selectAll(root, sourceCss));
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

/** Whether a listener further up might serve it. Plain controls are tried only at rest. @param {Element} element */
const mayBeServed = (element) =>
  (!curbcut.isScoped() && curbcut.isTabbable(element)) ||
  HINTS.test(element.getAttribute("class") ?? "") ||
  (!(element instanceof SVGElement && element.ownerSVGElement) &&
    Element.prototype.getAttributeNames.call(element).some((name) => MARKS.test(name)));

/** Every element that may be a trigger, with the code that may make it one. @returns {Generator<[Element, Trigger["by"], string, boolean]>} */
function* sources() {
  for (const rule of rulesInScope()) {
    for (const element of styledTriggers(rule)) yield [element, rule.by, "", true];
  }
  for (const by of WAYS) {
    /** @type {Set<Element>} */
    const holders = new Set();
    for (const element of curbcut.listening(EVENTS[by])) {
      for (const { type, source } of curbcut.listenersOf(element, EVENTS[by])) {
        if (curbcut.inScope(element))
          yield [element, by, source.replace(/(['"]).*?\1|\d+/g, ""), false];
        // Listeners for entering do not hear of what happens further down.
        if (element === document.documentElement || /over|move|in$/.test(type))
          holders.add(element);
      }
    }
    if (holders.size === 0) continue;
    for (const [element, types] of delegated(document)) {
      if ([...types].some((type) => EVENTS[by].test(type))) yield [element, by, "own", false];
    }
    for (const element of curbcut.subjects().filter(mayBeServed)) {
      if (curbcut.chain(element).some((e) => holders.has(e))) yield [element, by, "", false];
    }
  }
}

const delegated = curbcut.remembered(curbcut.delegatedTypes);

/** One trigger of each kind. @param {boolean} everyStyled whether to give all that a style rule names @returns {Generator<Trigger>} */
function* triggers(everyStyled = false) {
  /** @type {Map<string, Trigger>} */
  const kinds = new Map();
  for (const [source, by, cause, styled] of sources()) {
    const element = /** @type {HTMLElement} */ (by === "focus" ? firstStop(source) : source);
    if (!element || curbcut.isPage(element) || !curbcut.inScope(element)) continue;
    const kind = [by, cause, curbcut.likenessOf(element), element.getAttributeNames()].join();
    const first = styled && everyStyled ? undefined : kinds.get(kind);
    // The shapes of a chart share its one tooltip.
    if (first && (first.alike.length === MAX_ALIKE || element instanceof SVGElement)) continue;
    if (!curbcut.isVisible(element)) continue;
    if (!first) {
      const trigger = { element, by, styled, kind, alike: [] };
      kinds.set(kind, trigger);
      yield trigger;
    } else if (first.element !== element && !first.alike.includes(element)) {
      first.alike.push(element);
    }
  }
}

const firstStop = curbcut.remembered((/** @type {Element} */ e) => curbcut.stops(e)[0] ?? null);

/** @param {boolean} [everyStyled] */
export const findTriggers = (everyStyled) => curbcut.whileStill(() => [...triggers(everyStyled)]);

/** The kinds that no script has answered, at rest or in an earlier state. @type {Set<string>} */
export const unanswered = keptWithDocument("unanswered-triggers", () => new Set());

/** @param {Trigger} trigger */
export const isWorthTrying = ({ styled, kind }) => styled || !unanswered.has(kind);

export const hasTriggers = () =>
  curbcut.whileStill(() => {
    for (const trigger of triggers()) if (isWorthTrying(trigger)) return true;
    return false;
  });
