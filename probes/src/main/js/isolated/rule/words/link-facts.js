// What a link says, where it leads, and what stands around it.

import * as curbcut from "curbcut";
import { wordsOf } from "./prose.js";

/** @param {string[]} lines */
const wordSet = (...lines) => new Set(wordsOf(lines.join(" ")));

const COVERED = wordSet("en de fr es it pt nl sv da no nb nn pl");

/** A name needs one of these to be empty of meaning: "read" alone may be a section of a site. */
const POINTING = wordSet(
  "here more click tap link this go hier mehr klicken weiterlesen ici plus suite cliquez lien",
  "aquí más clic enlace qui più clicca aqui mais clique meer klik verder här mer klicka her",
  "mere klikk tutaj więcej kliknij",
);
const THIN = wordSet(
  "details detail info information view see read continue download open visit start all learn",
  "website page article story weiter herunterladen ansehen détails voir lire télécharger ver",
  "detalles descargar dettagli scarica continua detalhes baixar bekijk downloaden pobierz",
);
const FORMATS = wordSet("pdf html epub doc docx xls xlsx csv txt rtf zip mp3 plain text kb mb");
const GLUE = wordSet(
  "the a an to for on of in about it and or please just now find out show get follow press full",
  "further reading know discover explore version file format that one erfahren lesen sie",
  "informationen infos anzeigen dazu en savoir la le de d informations cliquer leer saber haz",
  "haga información pulse pincha leggi di scopri saperne per tutto leia saiba veja lees informatie",
  "läs læs les se czytaj dowiedz się zobacz",
);
/** What an image is, in place of where it leads. */
const PICTURES = wordSet("image img icon picture photo graphic logo banner arrow button thumbnail");
const NEW_WINDOW = /\(?\b(link )?(opens? )?(in )?(a )?new (tab|window)\)?|\(external( link)?\)/gi;
const IMAGE_FILE = /^\S+\.(png|jpe?g|gif|svg|webp|avif|bmp|ico)$/i;
const TRACKING =
  /^(utm_|mc_|_)|^(ref|source|src|from|origin|campaign|trk|\w*clid|i?cid|session.*)/i;

/** @param {string} word */
const isFiller = (word) =>
  POINTING.has(word) || THIN.has(word) || FORMATS.has(word) || GLUE.has(word) || /^\d/.test(word);

/**
 * `empty` names say nothing anywhere; `thin` ones give an action or format but no subject.
 * @param {Element} link @returns {"empty" | "thin" | null}
 */
export function vaguenessOf(link) {
  const name = curbcut.ax(link).name.replace(NEW_WINDOW, "").trim();
  const words = wordsOf(name);
  if (words.length === 0) return /\p{Emoji_Presentation}/u.test(name) ? "thin" : "empty";
  const pictured = words.every((word) => PICTURES.has(word) || /^(link|\d+)$/.test(word));
  const isPicture = IMAGE_FILE.test(name) || (pictured && /\p{L}/u.test(name));
  if (isPicture && !curbcut.visibleText(link)) return "empty";
  if (/^\S+\.(pdf|docx?|xlsx?|pptx?|html?|php|aspx?|zip)$/i.test(name)) {
    return (name.match(/\p{L}{4,}/gu) ?? []).length >= 2 && !name.includes("/") ? null : "thin";
  }
  if (/^(https?:\/\/|www\.)\S*(\?|\/\S*\d{4})/i.test(name)) return "thin";
  if (!words.every(isFiller)) return null;
  if (words.some((word) => POINTING.has(word))) return /\d/.test(name) ? "thin" : "empty";
  return words.some((word) => THIN.has(word) || FORMATS.has(word)) ? "thin" : null;
}

/**
 * Empty where script decides.
 * @param {Element} link
 */
export function destinationOf(link) {
  const href = (link.getAttribute("href") ?? link.getAttribute("xlink:href"))?.trim();
  const scripted = link.getAttribute("onclick")?.match(/location\S*\s*=\s*['"]([^'"]+)/)?.[1];
  const address = href && !/^(#!?$|javascript:)/i.test(href) ? href : scripted;
  const url = address === undefined ? null : URL.parse(address, document.baseURI);
  if (!url) return "";
  const query = [...url.searchParams].filter(([key]) => !TRACKING.test(key)).sort();
  const local = url.origin === location.origin;
  const path = url.pathname.replace(/\/(index\.\w+)?$/, "");
  // Only within this page does a fragment make another place, unless it is a route.
  const here = local && url.pathname === location.pathname;
  return (
    (local ? (here ? "" : path.replace(/^(\/_\d+)+/, "")) : url.host.replace(/^www\./, "") + path) +
      (query.length > 0 ? `?${new URLSearchParams(query)}` : "") +
      (here || /^#[!/]/.test(url.hash) ? url.hash : "") || "/"
  );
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
  /** @type {Element | null} */
  let inner = link;
  for (; inner; inner = curbcut.parent(inner)) {
    for (let node = inner[side]; node && pieces.length < 16; node = node[side]) {
      if (!isInline(node)) return pieces;
      // A neighbouring link has a purpose of its own.
      const isLink = node instanceof Element && curbcut.is(node, "a[href], [role=link], svg");
      pieces.push(node.nodeName === "BR" ? "\n" : isLink ? "" : spoken(node));
    }
    const outer = curbcut.parent(inner);
    if (!outer || !isInline(outer)) break;
  }
  return pieces;
}

/** @param {Element} cell @returns {LinkContext[]} */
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
    { source: "row header", text: ofRow.map(spoken).join(" ") },
    { source: "column header", text: ofColumn },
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
 * Only what says more than the link's name.
 * @param {Element} link
 */
export function contextOf(link) {
  const before = alongside(link, "previousSibling").reverse().join(" ");
  const after = alongside(link, "nextSibling").join(" ");
  const stop = /[.!?](?:\s|$)|\n/;
  const paragraph = curbcut.closest(link, "p, h1, h2, h3, h4, h5, h6, dd, figcaption");
  const item = curbcut.closest(link, "li, [role=listitem]");
  const cell = curbcut.closest(link, "td, th, [role=cell], [role=gridcell]");
  // A cell that holds a whole layout is no context.
  const inCell = cell && spoken(cell).length < 300 ? spoken(cell) : "";
  const { name, description } = curbcut.ax(link);
  /** @type {LinkContext[]} */
  const found = [
    { source: "description", text: description.replace(NEW_WINDOW, "") },
    { source: "sentence", text: `${before.split(stop).at(-1)} ${name} ${after.split(stop)[0]}` },
    { source: "paragraph", text: paragraph ? spoken(paragraph) : inCell || `${before} ${after}` },
    { source: "list item", text: item ? listText(item) : "" },
    ...(cell ? headersOf(cell) : []),
  ];
  const own = new Set(wordsOf(name));
  return found
    .map(({ source, text }) => ({
      source,
      text: curbcut.cut(curbcut.squeeze(text.slice(0, 3000)), 300),
    }))
    .filter(({ source, text }) =>
      wordsOf(text).some((w) => !own.has(w) && (source === "row header" || !isFiller(w))),
    );
}

/**
 * Whether the lists of vague words cover a language.
 * @type {(language: string) => boolean}
 */
export const knowsVagueWords = (language) => COVERED.has(language);
