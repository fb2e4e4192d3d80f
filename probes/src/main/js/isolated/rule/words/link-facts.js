// Where a link leads, and what stands around it.

import * as curbcut from "curbcut";
import { wordsOf } from "./prose.js";

const TRACKING = /^(utm_\w+|\w*clid)$/i;
const PARAGRAPH = "p, h1, h2, h3, h4, h5, h6, dd, figcaption";
/** A cell with more text than this holds a layout, and is no context. */
const MAX_CELL = 300;

const GOES_TO =
  /\b(?:location(?:\.href)?\s*=|(?:location\.(?:assign|replace)|window\.open)\()\s*(["'])([^"']+)\1\s*(?:[,;)]|$)/;

/** The address that a link has, or that its inline handler spells out in full. @param {Element} link */
export function addressOf(link) {
  const href = (link.getAttribute("href") ?? link.getAttribute("xlink:href"))?.trim();
  const address =
    href && !/^(#!?$|javascript:)/i.test(href)
      ? href
      : GOES_TO.exec(link.getAttribute("onclick") ?? href ?? "")?.[2];
  return address ? URL.parse(address, document.baseURI) : null;
}

/**
 * Empty where only running a script would tell.
 * @param {Element} link
 */
export function destinationOf(link) {
  const url = addressOf(link);
  if (!url) return "";
  if (!/^https?:$/.test(url.protocol)) return url.href;
  const query = [...url.searchParams].filter(([key]) => !TRACKING.test(key)).sort();
  const local = url.origin === location.origin;
  const path = url.pathname.replace(/\/(index\.\w+)?$/, "");
  // Only within this page does a fragment make another place, unless it is a route.
  const here = local && url.pathname === location.pathname;
  return (
    (local ? (here ? "" : path.replace(/^(\/_\d+)+/, "")) : url.host.replace(/^www\./, "") + path) +
      (query.length > 0 ? `?${new URLSearchParams(query)}` : "") +
      (here || /^#[!/]/.test(url.hash) ? url.hash : "") || (here ? "#" : "/")
  );
}

/** The first words at the place in this page that a link leads to. @param {Link} link */
export function arrivalOf({ destination }) {
  if (!destination.startsWith("#")) return "";
  const target = document.getElementById(destination.slice(1));
  const start = target && (curbcut.text(target) ? target : target.nextElementSibling);
  return start ? curbcut.cut(curbcut.text(start), 70) : "";
}

/** @type {WeakMap<Node, string>} */
const spokenTexts = new WeakMap();

/** Text with the names of the images in it. @param {Node} node */
function spoken(node) {
  let text = spokenTexts.get(node);
  if (text === undefined) {
    const images = node instanceof Element ? curbcut.all("img, [role=img]", node) : [];
    text = [curbcut.text(node), ...images.map((image) => curbcut.ax(image).name)].join(" ").trim();
    spokenTexts.set(node, text);
  }
  return text;
}

/** @param {Node} node */
const isInline = (node) =>
  !(node instanceof Element) || /^(inline|contents|none)/.test(getComputedStyle(node).display);

/** The inline text on one side of a link, nearest first. @param {Element} link @param {"previousSibling" | "nextSibling"} side */
function alongside(link, side) {
  const pieces = [];
  const inParagraph = curbcut.closest(link, PARAGRAPH) !== null;
  /** @type {Element | null} */
  let inner = link;
  for (; inner; inner = curbcut.parent(inner)) {
    for (let node = inner[side]; node && pieces.length < 16; node = node[side]) {
      if (!isInline(node)) return pieces;
      // Links that merely stand in a row say nothing of each other.
      const isLink = node instanceof Element && curbcut.is(node, "a[href], [role=link], svg");
      pieces.push(isLink && !inParagraph ? "" : spoken(node));
    }
    const outer = curbcut.parent(inner);
    if (!outer || !isInline(outer)) break;
  }
  return pieces;
}

/** @param {Element} cell @returns {[LinkContext["source"], string][]} */
function headersOf(cell) {
  const row = cell.parentElement;
  const cells = [...(row?.children ?? [])];
  const named = (cell.getAttribute("headers") ?? "")
    .split(/\s+/)
    .flatMap((id) => document.getElementById(id) ?? []);
  const ofRow = [...named, ...cells.filter((c) => curbcut.is(c, "th, [role=rowheader]"))];
  const first = cell.closest("table, [role=table], [role=grid]")?.querySelector("tr, [role=row]");
  const above = first === row ? null : first?.children[cells.indexOf(cell)];
  const ofColumn = above && curbcut.is(above, "th, [role=columnheader]") ? spoken(above) : "";
  return [
    ["row header", ofRow.map(spoken).join(" ")],
    ["column header", ofColumn],
  ];
}

/** The item that holds a link, and what the item above it says apart from its list. @param {Element} item */
function listText(item) {
  const above = curbcut.parent(item);
  const outer = above && curbcut.closest(above, "li, [role=listitem]");
  const lead = outer
    ? curbcut.children(outer).filter((n) => !curbcut.contains(/** @type {Element} */ (n), item))
    : [];
  return [...lead.slice(0, 6).map(spoken), spoken(item)].join(" ");
}

/**
 * Only what has words that the link's name lacks, the nearest first.
 * @type {(link: Element) => LinkContext[]}
 */
export const contextOf = curbcut.remembered((/** @type {Element} */ link) => {
  const before = curbcut.squeeze(alongside(link, "previousSibling").reverse().join(" "));
  const after = curbcut.squeeze(alongside(link, "nextSibling").join(" "));
  const paragraph = curbcut.closest(link, PARAGRAPH);
  const item = curbcut.closest(link, "li, [role=listitem]");
  const cell = curbcut.closest(link, "td, th, [role=cell], [role=gridcell]");
  const { name, description } = curbcut.ax(link);
  const own = new Set(wordsOf(`${name} ${curbcut.text(link)}`));
  const added = (/** @type {string} */ text) =>
    wordsOf(text.slice(0, 1000)).filter((word) => !own.has(word));
  const inline = `${before.slice(-100)} [link] ${after.slice(0, 50)}`.trim();
  const inlineWords = added(`${before} ${after}`);
  /** @type {[LinkContext["source"], string][]} */
  const wider = [
    ["paragraph", paragraph && inlineWords.length === 0 ? spoken(paragraph) : ""],
    ["description", description],
    ["list item", item ? listText(item) : ""],
    ["cell", cell && spoken(cell).length < MAX_CELL ? spoken(cell) : ""],
    ...(cell ? headersOf(cell) : []),
  ];
  /** @type {LinkContext[]} */
  const found = [
    { source: "paragraph", text: inline, words: inlineWords },
    ...wider.map(([source, text]) => ({
      source,
      text: curbcut.cut(curbcut.squeeze(text), 140),
      words: added(text),
    })),
  ];
  const known = new Set();
  return found.filter(({ words }) => {
    const size = known.size;
    words.forEach((word) => known.add(word));
    return known.size > size;
  });
});
