// Measures text while it is pointed at or has focus.

import * as curbcut from "curbcut";
import { forgetSurfaces, surfaceOf } from "../../shared/backdrops.js";
import { contrastRatio, layOver, parseColour } from "../../shared/colours.js";
import { keptWithDocument } from "../../shared/kept.js";
import { declaredBy, fromRules, pseudosOf, selectAll } from "../../shared/styles.js";
import { Overrides, finishTransitions } from "../overrides.js";
import { computedColours } from "./computed.js";
import { recordOf, textsOf } from "./texts.js";

const STATES = { hover: /:hover(?![\w-])/g, focus: /:focus(-visible)?(?![\w-])/g };
const FORCED = "data-curbcut-state";
const CONTROL = `${curbcut.NATIVE}, ${curbcut.WIDGET}`;

/** The classes that an element needs to match a selector, as far as they are plain to read. @param {string} css */
function classesNeeded(css) {
  const last =
    css
      .replace(/\[[^\]]*\]|\([^()]*\)/g, "")
      .split(/[\s>+~]/)
      .at(-1) ?? "";
  return /[\\()]/.test(last) ? [] : (last.match(/(?<=\.)[\w-]+/g) ?? []);
}

/** The selectors of a state that set colours, as they match at rest. @param {string} name @param {RegExp} state */
const colouringRules = (name, state) =>
  fromRules(`colours on ${name}`, ({ root, selector, rule }) =>
    selector.search(state) < 0 || !/color|background/.test(rule.style.cssText)
      ? []
      : selector
          .split(/,(?![^(]*\))/)
          .filter((part) => part.search(state) >= 0 && !part.includes("::"))
          .map((part) => ({
            root,
            rule,
            css: part.replace(state, ":is(*)"),
            classes: classesNeeded(part.trim()),
          })),
  );

/** The controls whose text a rule for the state seems to leave with less contrast, and too little.
 * The cascade is only guessed at here; `collectStates` has the browser work it out.
 * @param {string} name @param {RegExp} state @param {Set<Element>} worded the parts of controls that hold text
 */
function suspects(name, state, worded) {
  const present = new Set([...worded].flatMap((element) => [...element.classList]));
  /** @type {Map<Element, {ink?: string, fill?: string}>} */
  const changes = new Map();
  for (const { root, css, classes, rule } of colouringRules(name, state)) {
    if (!classes.every((each) => present.has(each))) continue;
    for (const element of selectAll(root, css).filter((each) => worded.has(each))) {
      const before = changes.get(element);
      changes.set(element, {
        ink: declaredBy(rule, element, "color") || before?.ink,
        fill: declaredBy(rule, element, "background-color", "background") || before?.fill,
      });
    }
  }
  return [...changes].flatMap(([element, { ink, fill }]) => {
    const control = curbcut.closest(element, CONTROL);
    if (!control || !(ink || fill)) return [];
    const [rest, outside] = [element, curbcut.parent(element)].map((e) => surfaceOf(e).colours[0]);
    const { color } = getComputedStyle(element);
    /** @param {string} front @param {Rgba} behind */
    const ratio = (front, behind) => contrastRatio(layOver(parseColour(front), behind), behind);
    const guess = ratio(
      ink && !/inherit|currentcolor/i.test(ink) ? ink : color,
      fill ? layOver(parseColour(fill), outside) : rest,
    );
    const fades = guess < Math.min(4.5, ratio(color, rest)) && curbcut.isVisible(element);
    return fades ? { control, change: `${ink} ${fill}` } : [];
  });
}

/**
 * One control in one state. Texts with the same `kind` fare alike.
 * @typedef {object} Trial
 * @property {string} name
 * @property {Element} control
 * @property {{text: StyledText, rest: TextPaint, kind: string}[]} texts
 */

/**
 * By kind, the colours that a state gave a text; null if they were no worse. A trial has the whole
 * page styled anew, twice.
 * @type {Map<string, TextPaint | null>}
 */
const outcomes = keptWithDocument("state-colours", () => new Map());

/** @returns {Trial[]} */
function findTrials() {
  const worded = new Set(
    curbcut
      .subjects(CONTROL)
      .filter(curbcut.isLive)
      .flatMap((control) => curbcut.walk(control))
      .filter((e) => e.textContent?.trim() || curbcut.is(e, "[type=submit i], [type=button i]")),
  );
  return (worded.size > 0 ? Object.entries(STATES) : []).flatMap(([name, state]) =>
    [...Map.groupBy(suspects(name, state, worded), ({ control }) => control)].map(
      ([control, changes]) => {
        const texts = curbcut.walk(control).filter(curbcut.isVisible).flatMap(textsOf);
        const cause = [name, curbcut.likenessOf(control), changes.map(({ change }) => change)];
        return {
          name,
          control,
          texts: texts.flatMap((text) => {
            const rest = computedColours(text);
            const kind = [
              cause,
              text.part,
              curbcut.likenessOf(text.element),
              rest?.foreground,
              rest?.background,
            ].join();
            return rest ? { text, rest, kind } : [];
          }),
        };
      },
    ),
  );
}

/** @param {Trial} trial */
const isUntried = ({ texts }) => texts.some(({ kind }) => !outcomes.has(kind));

/** @param {Trial[]} trials */
const fadedTexts = (trials) =>
  trials.flatMap(({ name, texts }) =>
    texts.flatMap(({ text, kind }) => {
      const colours = outcomes.get(kind);
      return colours ? recordOf({ ...text, part: name }, colours) : [];
    }),
  );

/** The texts that lose contrast under the pointer or with focus. */
export function collectStates() {
  const trials = curbcut.whileStill(findTrials);
  if (trials.some(isUntried)) runTrials(trials);
  return curbcut.whileStill(() => fadedTexts(trials));
}

/** @param {Trial[]} trials */
function runTrials(trials) {
  const rewriting = new Overrides();
  try {
    const stated = fromRules("stated", (r) => (/:(hover|focus)/.test(r.selector) ? [r.rule] : []));
    for (const rule of stated) {
      // An attribute has the specificity of a pseudo-class, so the cascade stays as it was.
      const forced = Object.entries(STATES).reduce(
        (css, [name, state]) => css.replace(state, `[${FORCED}=${name}]`),
        rule.selectorText,
      );
      if (forced !== rule.selectorText) rewriting.selector(rule, forced);
    }
    for (const trial of trials) if (isUntried(trial)) measureIn(trial);
  } finally {
    force("", []);
    rewriting.undo();
  }
}

/** @param {Trial} trial */
function measureIn({ name, control, texts }) {
  // The pointer is also over every ancestor.
  force(name, name === "hover" ? curbcut.chain(control) : [control]);
  finishTransitions();
  // A pseudo-element may slide in as the new background, which styles alone cannot follow.
  const layered = pseudosOf(control).some(
    (style) => style.position === "absolute" && parseFloat(style.height) > 6,
  );
  for (const { text, rest, kind } of texts) {
    const now = layered ? null : computedColours(text);
    outcomes.set(kind, now?.even && now.ratio < Math.min(rest.ratio, 4.5) ? now : null);
  }
}

/** @type {Element[]} */
let inState = [];

/** Ancestors that stay in the state are left alone, since each change restyles all below it.
 * @param {string} state @param {Element[]} elements
 */
function force(state, elements) {
  for (const element of inState) if (!elements.includes(element)) element.removeAttribute(FORCED);
  for (const element of elements) {
    if (element.getAttribute(FORCED) !== state) element.setAttribute(FORCED, state);
  }
  inState = elements;
  forgetSurfaces();
}
