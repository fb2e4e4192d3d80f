// Runs on a live page and on its replay, to compare the two.

/**
 * How much the main part of the page holds; null unless the window has this size.
 * @param {number} width @param {number} height
 */
export function sizeAt(width, height) {
  const main = document.querySelector("main, [role=main]") ?? document.body;
  if (!(main instanceof HTMLElement) || innerWidth !== width || innerHeight !== height) return null;
  return {
    elements: main.querySelectorAll(":not(script, style, link)").length,
    characters: main.innerText.trim().length,
  };
}
