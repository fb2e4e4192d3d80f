import * as curbcut from "curbcut";

/** What a visitor first reads on arriving at a fragment of this page.
 * @param {string} fragment @param {number} letters
 */
export function gist(fragment, letters) {
  const target = document.getElementById(fragment) ?? document.getElementsByName(fragment)[0];
  const main = document.querySelector("main, [role=main]") ?? document.body;
  const start = target && curbcut.text(target) ? target : (target?.parentElement ?? main);
  return {
    title: document.title,
    headings: curbcut
      .all("h1, h2, h3")
      .filter(curbcut.isRendered)
      .slice(0, 12)
      .map((h) => curbcut.cut(curbcut.text(h), 120)),
    text: start ? curbcut.cut(curbcut.text(start), letters) : "",
  };
}
