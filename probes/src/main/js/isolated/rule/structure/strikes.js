// 1.3.1: prices that only a style strikes out.

import * as curbcut from "curbcut";

const PRICE = /^\W*\p{Sc}\s?\d[\d.,]*$|^\d[\d.,]*\s?\p{Sc}$/u;

/** @param {Outline} page */
export function struckPrices(page) {
  return page.lines.flatMap(({ nodes, block }) => {
    const prices = nodes.filter((node) => PRICE.test(node.data.trim()));
    const struck = prices
      .flatMap((node) => node.parentElement ?? [])
      .filter((holder) => getComputedStyle(holder).textDecorationLine.includes("line-through"));
    if (struck.length === 0 || struck.length === prices.length) return [];
    const [element] = struck;
    const marked = `s, del, strike, [aria-label], [aria-hidden=true i], [role=deletion i]`;
    // Words beside the prices may say which one holds. The outline of blocks asks about those.
    if (curbcut.closest(element, marked) || /\p{L}/u.test(block.textContent)) return [];
    return curbcut.violation(
      element,
      "1.3.1",
      "struck-price",
      "A style strikes this price out, and neither markup nor a word says that it no longer holds.",
    );
  });
}
