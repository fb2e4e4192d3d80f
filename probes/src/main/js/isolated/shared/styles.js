// Reads computed styles and style sheets, once for all the rules that share a load.

import * as curbcut from "curbcut";
import { coloursIn, parseColour } from "./colours.js";

const LOGO_NAME = /logo(?!ut|n\b|ff)|wordmark|brand(?!s?[ -]new)/i;

/** @type {WeakMap<Element, CSSStyleDeclaration[]>} */
let generated = new WeakMap();
/** @type {SheetRule[] | undefined} */
let everyRule;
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
 * @param {SheetRule[]} found
 */
function readRules(holder, outer, found) {
  if (!holder) return;
  if (holder instanceof CSSStyleRule) {
    const own = holder.selectorText;
    const selector = outer.selector ? own.replaceAll("&", `:is(${outer.selector})`) : own;
    const rule = { ...outer, selector, rule: holder };
    found.push(rule);
    outer = rule;
  } else if ("disabled" in holder && holder.disabled) {
    return;
  } else if (holder instanceof CSSSupportsRule && !CSS.supports(holder.conditionText)) {
    return;
  } else if ("media" in holder && String(holder.media)) {
    const media = String(holder.media);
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

/** The style rules of the frame, whatever media they are for. */
export function allStyleRules() {
  if (everyRule) return everyRule;
  everyRule = [];
  for (const root of curbcut.roots()) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
      readRules(sheet, { root, selector: "", media: "", inForce: true }, everyRule);
    }
  }
  return everyRule;
}

/** The style rules that are in force in the window as it loaded. */
export const styleRules = () => (rulesInForce ??= allStyleRules().filter((rule) => rule.inForce));

/**
 * The colours of the borders, outline and sharp shadows that a style draws.
 * @type {(style: CSSStyleDeclaration) => Rgba[]}
 */
export function lineColours(style) {
  const edges = ["border-top", "border-right", "border-bottom", "border-left", "outline"]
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
