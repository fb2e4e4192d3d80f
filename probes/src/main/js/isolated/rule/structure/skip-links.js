// 2.4.1: links into the page itself, and whether they work.

import * as curbcut from "curbcut";

export const NAVIGATION = "nav, [role~=navigation i]";

/** The fragment of a link into this page; null for any other element. @param {Element} link */
export function fragmentOf(link) {
  if (!(link instanceof HTMLAnchorElement) || !link.href.includes("#")) return null;
  const here =
    link.getAttribute("href")?.startsWith("#") ||
    link.href.split("#")[0] === location.href.split("#")[0];
  return here ? link.hash.slice(1) : null;
}

/** @param {Element} link */
export function targetOf(link) {
  const fragment = fragmentOf(link);
  if (!fragment) return null;
  const decoded = new URLSearchParams(`f=${fragment}`).get("f") ?? fragment;
  return (
    document.getElementById(fragment) ??
    document.getElementById(decoded) ??
    document.getElementsByName(decoded)[0] ??
    null
  );
}

/**
 * The links into this page that open it, whether they work or not. One that is seen counts only if
 * it stands apart from a menu of such links.
 */
export const skipLinks = curbcut.remembered((/** @type {Document} */ document) => {
  const first = curbcut.all("a[href]", document.documentElement).slice(0, 6);
  const isLocal = (/** @type {Element} */ link) => /^(?![/!])/.test(fragmentOf(link) ?? "/");
  const leading = first.findIndex((link) => !isLocal(link));
  return first.filter(
    (link, i) =>
      isLocal(link) &&
      (curbcut.isRendered(link) && !curbcut.isVisible(link)
        ? true
        : leading < 0
          ? i === 0 && !curbcut.closest(link, `${NAVIGATION}, li`)
          : i < leading && leading <= 3),
  );
});

/** Why a skip link does nothing; empty if it works or script may make it. @param {Outline} page @param {Element} link @param {number} blockStart */
export function faultOf(page, link, blockStart) {
  if (!curbcut.isRendered(link) || !curbcut.isTabbable(link)) return "cannot take keyboard focus";
  const target = targetOf(link);
  if (!target)
    return fragmentOf(link) ? `points at #${fragmentOf(link)}, which does not exist` : "";
  if (Number.isNaN(page.start(target))) return "points at an element that is not displayed";
  return page.start(target) < blockStart ? "lands before the navigation" : "";
}

/** Asks about a link that opens the page and does nothing, unless another one works. @param {Outline} page @param {number} start */
export function brokenSkipLink(page, start) {
  const links = skipLinks(document).filter(fragmentOf);
  return links.length > 0 && links.every((link) => faultOf(page, link, start))
    ? [
        curbcut.candidate(
          links[0],
          "2.4.1",
          "skip-link",
          `The page's first link ${faultOf(page, links[0], start)}. Whether it is a skip link that the page needs takes judgement.`,
        ),
      ]
    : [];
}
