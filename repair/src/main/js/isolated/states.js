// Whether an element has other colours at other times, which a new colour must leave alone.

import * as curbcut from "curbcut";

const STATE = /:(hover|active|focus(-visible|-within)?)\b/g;

/** @param {CSSStyleSheet | CSSRule} holder @returns {(CSSRule | null)[]} null for a sheet that cannot be read */
function rulesIn(holder) {
  try {
    if (holder instanceof CSSImportRule) return holder.styleSheet ? rulesIn(holder.styleSheet) : [];
    const rules = "cssRules" in holder ? [.../** @type {CSSRuleList} */ (holder.cssRules)] : [];
    return rules.flatMap((rule) => [rule, ...rulesIn(rule)]);
  } catch {
    return [null];
  }
}

/** @param {CSSRule} rule @param {Element} element */
function recolours(rule, element) {
  if (!(rule instanceof CSSStyleRule) || !/color|background/.test(rule.style.cssText)) return false;
  const selector = rule.selectorText.replace(STATE, ":is(*)");
  try {
    return selector !== rule.selectorText && element.closest(selector) !== null;
  } catch {
    return false;
  }
}

/** @param {string} selector */
export function colourFacts(selector) {
  const element = /** @type {Element} */ (curbcut.resolve(selector));
  const rules = [...document.styleSheets].flatMap(rulesIn);
  return {
    svg: element instanceof SVGElement,
    reacts:
      element.closest("a, button, input, select, textarea, summary, [role=button]") !== null &&
      rules.some((rule) => !rule || recolours(rule, element)),
    reacts_to_focus: rules.some(
      (rule) => !rule || (rule.cssText.includes(":focus") && recolours(rule, element)),
    ),
    themed: rules.some(
      (rule) => rule instanceof CSSMediaRule && rule.conditionText.includes("prefers-color-scheme"),
    ),
  };
}
