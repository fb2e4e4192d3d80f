// 1.3.1: prices that only a style strikes out.

import * as curbcut from "curbcut";

const PRICE = /^\W*\p{Sc}\s?\d[\d.,]*$|^\d[\d.,]*\s?\p{Sc}$/u;
const SAYS_FORMER = /\b(was|now|old|original|regular|rrp|list|before|previous|instead|sale)\b/i;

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
    if (curbcut.closest(element, marked) || SAYS_FORMER.test(block.textContent)) return [];
    const worded = /\p{L}{3}/u.test(block.textContent);
    return (worded ? curbcut.candidate : curbcut.violation)(
      element,
      "1.3.1",
      "struck-price",
      "A style strikes this price out, and no markup says that it no longer holds." +
        (worded ? " Judge whether the words beside it do." : " No word beside it does either."),
    );
  });
}
