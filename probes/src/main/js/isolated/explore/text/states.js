// Measures text while it is pointed at or has focus.

import * as curbcut from "curbcut";
import { forgetSurfaces, surfaceOf } from "../../shared/backdrops.js";
import { contrastRatio, layOver, parseColour } from "../../shared/colours.js";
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
    return guess < Math.min(4.5, ratio(color, rest)) && curbcut.isVisible(element) ? control : [];
  });
}

/** @type {{name: string, controls: Element[]}[] | undefined} */
let found;

const doubtfulStates = () =>
  (found ??= curbcut.whileStill(() => {
    const worded = new Set(
      curbcut
        .subjects(CONTROL)
        .filter(curbcut.isLive)
        .flatMap((control) => curbcut.walk(control))
        .filter(
          (e) =>
            e.textContent?.trim() || curbcut.is(e, "input[type=submit i], input[type=button i]"),
        ),
    );
    return Object.entries(STATES).map(([name, state]) => ({
      name,
      controls: worded.size > 0 ? [...new Set(suspects(name, state, worded))] : [],
    }));
  }));

export const hasDoubtfulStates = () => doubtfulStates().some(({ controls }) => controls.length > 0);

/** The texts that lose contrast under the pointer or with focus. */
export function collectStates() {
  if (!hasDoubtfulStates()) return [];
  const trials = curbcut.whileStill(() =>
    doubtfulStates().flatMap(({ name, controls }) =>
      controls.map((control) => {
        const texts = curbcut.walk(control).filter(curbcut.isVisible).flatMap(textsOf);
        return {
          name,
          control,
          texts: texts.map((text) => ({ text, rest: computedColours(text) })),
        };
      }),
    ),
  );
  const rewriting = new Overrides();
  let measured;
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
    measured = trials.flatMap(({ name, control, texts }) => measureIn(name, control, texts));
  } finally {
    force("", []);
    rewriting.undo();
  }
  // Only now is the markup the page's own again.
  return measured.map(({ text, colours }) => recordOf(text, colours));
}

/** @param {string} state @param {Element} control @param {{text: StyledText, rest: TextPaint | null}[]} texts */
function measureIn(state, control, texts) {
  if (!texts.some(({ rest }) => rest)) return [];
  // The pointer is also over every ancestor.
  force(state, state === "hover" ? curbcut.chain(control) : [control]);
  finishTransitions();
  // A pseudo-element may slide in as the new background, which styles alone cannot follow.
  const layered = pseudosOf(control).some(
    (style) => style.position === "absolute" && parseFloat(style.height) > 6,
  );
  return texts.flatMap(({ text, rest }) => {
    const now = computedColours(text);
    if (layered || !rest || !now?.even || now.ratio >= Math.min(rest.ratio, 4.5)) return [];
    return { text: { ...text, part: state }, colours: now };
  });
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
