// What a crawl needs to know of a page's links.

import { placesOf } from "./places.js";

/** @typedef {HTMLAnchorElement | HTMLAreaElement} Link */

const VERB_ATTRIBUTE =
  /^(data-)?((turbo-|ajax-|request-)?method|(hx|ic)-(post|put|patch|delete)(-to)?)$|^up-method$/;
const SCRIPT_ATTRIBUTE = /confirm|^(data-remote|phx-click|wire:click.*)$/;
const HANDLER = /^(onclick|@click.*|x-on:click.*|ng-click|data-action)$/;
const LARGEST_ICON = 64;

/** @param {ParentNode} root @returns {Element[]} */
export const everything = (root) =>
  [...root.querySelectorAll("*")].flatMap((e) =>
    e.shadowRoot ? [e, ...everything(e.shadowRoot)] : e,
  );

/** @param {Element[]} elements @returns {Link[]} */
export const linksAmong = (elements) =>
  elements
    .flatMap((e) => (e instanceof HTMLAnchorElement || e instanceof HTMLAreaElement ? e : []))
    .filter((link) => link.protocol.startsWith("http"));

/** Every source of a name, since the one that a browser prefers may be the harmless one. @param {Element} element */
export function namesOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const parts = [element, ...[...element.querySelectorAll("*")].slice(0, 20)];
  const names = [
    element.textContent,
    element instanceof HTMLElement && parts.length > 1 ? element.innerText : "",
    ...parts.flatMap((part) => [
      ...["aria-label", "title", "alt", "data-tooltip", "data-bs-original-title"].map((name) =>
        part.getAttribute(name),
      ),
      part.localName === "title" ? part.textContent : "",
      part
        .getAttribute("aria-labelledby")
        ?.split(/\s+/)
        .map((id) => root.getElementById(id)?.textContent)
        .join(" "),
    ]),
  ].map((name) => (name ?? "").replace(/\s+/g, " ").trim().slice(0, 120).toWellFormed());
  return [...new Set(names)].filter((name) => /[\p{L}\p{N}]/u.test(name)).slice(0, 8);
}

/** @param {Link} link */
const isScripted = (link) =>
  [...link.attributes].some(
    ({ name, value }) =>
      (VERB_ATTRIBUTE.test(name) && value.toLowerCase() !== "get") ||
      (SCRIPT_ATTRIBUTE.test(name) && value !== "false") ||
      (HANDLER.test(name) && /confirm|submit\(|\bpost\b/i.test(value)),
  );

/** @param {Link} link */
const showsPicture = (link) =>
  link.localName === "area" ||
  [...link.querySelectorAll("img")].some((image) => image.width > LARGEST_ICON);

/** Java: `Links.Link`. @param {Link[]} links those to describe @param {Link[]} all those of the page */
export function describe(links, all) {
  const placeOf = placesOf(all);
  return links.map((link) => {
    const names = namesOf(link);
    return {
      url: link.href,
      names,
      ...placeOf(link),
      scripted: isScripted(link),
      button_like:
        link.matches("[role~=button], [role~=switch]") || (!names.length && !showsPicture(link)),
      download: link.hasAttribute("download"),
    };
  });
}
