// The part of the library that curbcut.d.ts calls Meaning.

/** @type {Exposed} */
const UNEXPOSED = {
  role: "none",
  name: "",
  name_source: "",
  description: "",
  value: "",
  ignored: true,
  states: {},
};

const NATIVE_CONTROLS =
  "a[href], area[href], button, input:not([type=hidden]), select, textarea, summary," +
  " audio[controls], video[controls], [contenteditable]:not([contenteditable=false])";

/** @param {string} names */
const withRole = (names) =>
  names
    .split(" ")
    .map((role) => `[role~=${role} i]`)
    .join();

/** @param {Node} node @param {(element: Element) => boolean} shows @returns {string} */
function textOf(node, shows) {
  if (node instanceof Text) {
    const holder = curbcut.parent(node);
    return !/\S/.test(node.data) || (holder && shows(holder)) ? node.data : "";
  }
  if (!(node instanceof Element)) return "";
  if (curbcut.is(node, "script, style, noscript, template, title, desc")) return "";
  const display = getComputedStyle(node).display;
  if (display === "none") return "";
  const inner = curbcut
    .children(node)
    .map((child) => textOf(child, shows))
    .join("");
  return /^(inline|contents)$/.test(display) && node.localName !== "br" ? inner : ` ${inner} `;
}

/** @param {string} text */
const squeeze = (text) => text.replace(/\s+/g, " ").trim();

/** @type {Meaning} */
const meaning = {
  NATIVE: NATIVE_CONTROLS,
  WIDGET: withRole(
    "button link checkbox switch radio tab menuitem menuitemcheckbox menuitemradio option" +
      " treeitem slider spinbutton combobox",
  ),
  exposed: new WeakMap(),
  ax: (element) => curbcut.exposed.get(element) ?? UNEXPOSED,
  withRole,
  is: (element, css) => Element.prototype.matches.call(element, css),
  all: (css, root) => curbcut.walk(root).filter((element) => curbcut.is(element, css)),
  squeeze,
  text: (node) => squeeze(textOf(node, curbcut.isRendered)),
  visibleText: (node) => squeeze(textOf(node, curbcut.isVisible)),
  ownText: (element) =>
    squeeze(
      curbcut
        .children(element)
        .map((child) => (child instanceof Text ? child.data : " "))
        .join(""),
    ),
  isLive(element) {
    const shown = element instanceof HTMLAreaElement ? element.closest("map") : element;
    if (!shown || !curbcut.isRendered(shown) || curbcut.frame?.concealed) return false;
    return !curbcut.closest(element, "[inert], [aria-disabled=true i], :disabled:not(fieldset)");
  },
  isTabbable(element) {
    const index = parseInt(element.getAttribute("tabindex") ?? "");
    return Number.isNaN(index) ? curbcut.is(element, NATIVE_CONTROLS) : index >= 0;
  },
};
Object.assign(curbcut, meaning);
