// Reads computed styles and style sheets, once for all the rules that share a load.

import * as curbcut from "curbcut";
import { coloursIn, parseColour } from "./colours.js";
import { keptWithDocument } from "./kept.js";

const BORDERS = ["border-top", "border-right", "border-bottom", "border-left"];
const LOGO_NAME = /logo(?!ut|n\b|ff)|wordmark|brand(?!s?[ -]new)/i;

/** @type {WeakMap<Element, CSSStyleDeclaration[]>} */
let generated = new WeakMap();

/**
 * A sheet as it was read, while it had `count` rules and its media `queries` gave these `answers`.
 * @typedef {object} Reading
 * @property {number} count
 * @property {string[]} queries
 * @property {string} answers
 * @property {SheetRule[]} rules
 * @property {Map<string, unknown[]>} derived
 */

/** @type {WeakMap<Node, WeakMap<CSSStyleSheet, Reading[]>>} */
const kept = keptWithDocument("sheets", () => new WeakMap());
/** @type {Reading[] | undefined} */
let readings;
/** @type {SheetRule[] | undefined} */
let rulesInForce;

/**
 * The styles of those of `::before` and `::after` that have content. The browser works these out
 * anew for each question, so they are kept until `forgetPseudos`.
 * @param {Element} element
 */
export function generatedStyles(element) {
  let styles = generated.get(element);
  if (!styles) {
    styles = ["::before", "::after"]
      .map((pseudo) => getComputedStyle(element, pseudo))
      .filter(({ content }) => !/^(none|normal|)$/.test(content));
    generated.set(element, styles);
  }
  return styles;
}

export function forgetPseudos() {
  generated = new WeakMap();
}

/**
 * @param {CSSStyleSheet | CSSRule | null} holder
 * @param {Omit<SheetRule, "rule">} outer what the rules around it have set
 * @param {Reading} found
 */
function readRules(holder, outer, found) {
  if (!holder) return;
  if (holder instanceof CSSStyleRule) {
    const own = holder.selectorText;
    const selector = outer.selector ? own.replaceAll("&", `:is(${outer.selector})`) : own;
    const rule = { ...outer, selector, rule: holder };
    found.rules.push(rule);
    outer = rule;
  } else if ("disabled" in holder && holder.disabled) {
    return;
  } else if (holder instanceof CSSSupportsRule && !CSS.supports(holder.conditionText)) {
    return;
  } else if ("media" in holder && String(holder.media)) {
    const media = String(holder.media);
    if (!found.queries.includes(media)) found.queries.push(media);
    const inForce = outer.inForce && matchMedia(media).matches;
    outer = { ...outer, media: `${outer.media} ${media}`, inForce };
  }
  if (holder instanceof CSSImportRule) return readRules(holder.styleSheet, outer, found);
  try {
    const inner = /** @type {CSSGroupingRule} */ (holder).cssRules ?? [];
    for (let i = 0, count = inner.length; i < count; i++) readRules(inner[i], outer, found);
  } catch {
    // A sheet from another origin, which has not loaded either.
  }
}

/** @param {CSSStyleSheet} sheet */
function countRules(sheet) {
  try {
    return sheet.disabled ? 0 : sheet.cssRules.length;
  } catch {
    return 0;
  }
}

/** @param {string[]} queries */
const answersTo = (queries) => queries.map((query) => matchMedia(query).matches).join();

/** @param {Document | ShadowRoot} root @param {CSSStyleSheet} sheet */
function readingOf(root, sheet) {
  const ofRoot = kept.get(root) ?? new WeakMap();
  const count = countRules(sheet);
  /** @type {Reading[]} */
  const earlier = ofRoot.get(sheet)?.[0].count === count ? (ofRoot.get(sheet) ?? []) : [];
  const known = earlier.find(({ queries, answers }) => answersTo(queries) === answers);
  if (known) return known;
  /** @type {Reading} */
  const reading = { count, queries: [], answers: "", rules: [], derived: new Map() };
  readRules(sheet, { root, selector: "", media: "", inForce: true }, reading);
  reading.answers = answersTo(reading.queries);
  kept.set(root, ofRoot.set(sheet, [...earlier, reading]));
  return reading;
}

const readSheets = () =>
  (readings ??= curbcut
    .roots()
    .flatMap((root) =>
      [...root.styleSheets, ...root.adoptedStyleSheets].map((sheet) => readingOf(root, sheet)),
    ));

/** The style rules of the frame, whatever media they are for. */
export const allStyleRules = () => readSheets().flatMap(({ rules }) => rules);

/**
 * What `derive` makes of each rule in force. It is worked out once for each sheet and name, so it
 * must depend on the rule alone.
 * @template T
 * @param {string} name @param {(rule: SheetRule) => T[]} derive
 * @returns {T[]}
 */
export const fromRules = (name, derive) =>
  readSheets().flatMap(({ rules, derived }) => {
    if (!derived.has(name)) derived.set(name, rules.filter((r) => r.inForce).flatMap(derive));
    return /** @type {T[]} */ (derived.get(name));
  });

/** The style rules that are in force in the window as it loaded. */
export const styleRules = () => (rulesInForce ??= fromRules("all", (rule) => [rule]));

/**
 * The colours of the borders, outline and sharp shadows that a style draws.
 * @param {CSSStyleDeclaration} style
 */
export const lineColours = (style) => edgeColours(style, [...BORDERS, "outline"]);

/** As `lineColours`, less the outline. @param {CSSStyleDeclaration} style */
export const borderColours = (style) => edgeColours(style, BORDERS);

/** @param {CSSStyleDeclaration} style @param {string[]} names */
function edgeColours(style, names) {
  const edges = names
    .filter((edge) => !/none|hidden/.test(style.getPropertyValue(`${edge}-style`)))
    .filter((edge) => parseFloat(style.getPropertyValue(`${edge}-width`)) > 0)
    .map((edge) => parseColour(style.getPropertyValue(`${edge}-color`)));
  const shadows = style.boxShadow.split(/,(?![^(]*\))/).flatMap((shadow) => {
    const [x, y, blur, spread] = (shadow.match(/-?[\d.]+(?=px)/g) ?? []).map(Number);
    const reach = Math.max(Math.abs(x), Math.abs(y)) + spread;
    if (!(reach + blur > 0)) return [];
    // A blur that begins at the box's edge has half its strength there.
    const strength = reach * 2 >= blur ? 1 : 0.5;
    return coloursIn(shadow).map((colour) => colour.with(3, colour[3] * strength));
  });
  return [...edges, ...shadows].filter((colour) => colour[3] > 0);
}

/**
 * The styles of those of `::before` and `::after` that are drawn.
 * @type {(element: Element) => CSSStyleDeclaration[]}
 */
export const pseudosOf = (element) =>
  generatedStyles(element).filter(
    (style) =>
      style.display !== "none" &&
      style.visibility === "visible" &&
      style.opacity !== "0" &&
      !/^matrix\(0, 0,|^matrix\(.*, 0, 0, [^,]+, [^,]+\)$/.test(style.transform) &&
      style.scale !== "0",
  );

/**
 * What a rule gives an element for the first of these properties that it sets.
 * @type {(rule: CSSStyleRule, element: Element, ...properties: string[]) => string}
 */
export const declaredBy = (rule, element, ...properties) =>
  (properties.map((name) => rule.style.getPropertyValue(name)).find(Boolean) ?? "").replace(
    /var\((--[\w-]+)(?:,((?:[^()]|\([^()]*\))*))?\)/g,
    (_, name, fallback) =>
      rule.style.getPropertyValue(name) ||
      getComputedStyle(element).getPropertyValue(name) ||
      (fallback ?? ""),
  );

/**
 * As `querySelectorAll`; empty if the selector is malformed.
 * @type {(root: ParentNode, css: string) => Element[]}
 */
export function selectAll(root, css) {
  try {
    return [...root.querySelectorAll(css)];
  } catch {
    return [];
  }
}

/**
 * Whether the names on or just around an element call it a logo.
 * @type {(element: Element) => boolean}
 */
export function isCalledLogo(element) {
  let near = /** @type {Element | null} */ (element);
  for (let steps = 0; near && steps < 3 && !curbcut.is(near, "body, main"); steps++) {
    const names = ["class", "id", "alt", "aria-label", "title"].map((n) => near?.getAttribute(n));
    const file = near.getAttribute("src")?.replace(/^data:.*/s, "");
    if (LOGO_NAME.test(`${names.join(" ")} ${file}`)) return true;
    near = curbcut.parent(near);
  }
  return false;
}

/** Whether a control's styles or classes say that it is off, though the browser does not know so.
 * @param {Element} element
 */
export function seemsDisabled(element) {
  const control = curbcut.closest(element, `a, label, ${curbcut.NATIVE}, ${curbcut.WIDGET}`);
  const near = curbcut.chain(control ?? element).slice(0, 2);
  if (near.some((e) => /disabled(\s|$)/i.test(e.getAttribute("class") ?? ""))) return true;
  const style = control && getComputedStyle(control);
  return style?.pointerEvents === "none" || style?.cursor === "not-allowed";
}
