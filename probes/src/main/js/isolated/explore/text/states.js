// Measures text while it is pointed at or has focus.

import * as curbcut from "curbcut";
import { forgetSurfaces, surfaceOf } from "../../shared/backdrops.js";
import { contrastRatio, layOver, parseColour } from "../../shared/colours.js";
import { declaredBy, pseudosOf, selectAll, styleRules } from "../../shared/styles.js";
import { Overrides, finishTransitions } from "../overrides.js";
import { computedColours } from "./computed.js";
import { recordOf, textsOf } from "./texts.js";

const STATES = { hover: /:hover(?![\w-])/g, focus: /:focus(-visible)?(?![\w-])/g };
const FORCED = "data-curbcut-state";

/** One of each kind of control whose text a rule for the state seems to leave with little contrast.
 * The cascade is only guessed at here; `collectStates` has the browser work it out.
 * @param {RegExp} state
 */
function suspects(state) {
  /** @type {Map<Element, {ink?: string, fill?: string}>} */
  const changes = new Map();
  for (const { root, selector, rule } of styleRules()) {
    if (selector.search(state) < 0 || !/color|background/.test(rule.style.cssText)) continue;
    const parts = selector.split(/,(?![^(]*\))/).filter((part) => part.search(state) >= 0);
    for (const element of selectAll(root, parts.join().replace(state, ":is(*)"))) {
      if (!curbcut.isRendered(element)) continue;
      const before = changes.get(element);
      changes.set(element, {
        ink: declaredBy(rule, element, "color") || before?.ink,
        fill: declaredBy(rule, element, "background-color", "background") || before?.fill,
      });
    }
  }
  const changed = [...changes].flatMap(([element, { ink, fill }]) => {
    const control = curbcut.closest(element, `${curbcut.NATIVE}, ${curbcut.WIDGET}`);
    if (!control || !(ink || fill) || !element.textContent?.trim()) return [];
    if (!curbcut.isLive(control) || !curbcut.isVisible(element)) return [];
    const rest = surfaceOf(element).colours[0];
    const { color } = getComputedStyle(element);
    const kind = [element.localName, element.getAttribute("class"), ink, fill, color, rest].join();
    return { element, control, ink, fill, rest, color, kind };
  });
  return curbcut
    .fewOfEach(changed, ({ kind }) => kind)
    .flatMap(({ element, control, ink, fill, rest, color }) => {
      const outside = surfaceOf(curbcut.parent(element)).colours[0];
      const behind = fill ? layOver(parseColour(fill), outside) : rest;
      const front = parseColour(ink && !/inherit|currentcolor/i.test(ink) ? ink : color);
      return contrastRatio(layOver(front, behind), behind) < 4.5 ? [control] : [];
    });
}

/** @type {{name: string, controls: Element[]}[] | undefined} */
let found;

const doubtfulStates = () =>
  (found ??= curbcut.whileStill(() =>
    Object.entries(STATES).map(([name, state]) => ({
      name,
      controls: [...new Set(suspects(state))].filter(curbcut.inScope),
    })),
  ));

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
  try {
    for (const { rule, selector } of styleRules()) {
      if (!/:(hover|focus)/.test(selector)) continue;
      // An attribute has the specificity of a pseudo-class, so the cascade stays as it was.
      const forced = Object.entries(STATES).reduce(
        (css, [name, state]) => css.replace(state, `[${FORCED}=${name}]`),
        rule.selectorText,
      );
      if (forced !== rule.selectorText) rewriting.selector(rule, forced);
    }
    return trials.flatMap(({ name, control, texts }) => measureIn(name, control, texts));
  } finally {
    force("", []);
    rewriting.undo();
  }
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
    return recordOf({ ...text, part: state }, now);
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
