// Turns an inline drawing into a file that can be painted apart from its page.

import * as curbcut from "curbcut";

/** The files that `use` elements draw from, by address. @type {Map<string, Promise<Document | null>>} */
const sprites = new Map();

/** @param {string} address */
function spriteAt(address) {
  let sprite = sprites.get(address);
  if (!sprite) {
    sprite = fetch(address, { cache: "force-cache" })
      .then((reply) => reply.text())
      .then((text) => new DOMParser().parseFromString(text, "image/svg+xml"))
      .catch(() => null);
    sprites.set(address, sprite);
  }
  return sprite;
}

/** What a `use` draws; null if that did not load. @param {SVGUseElement} use @param {Node} home */
async function targetOf(use, home) {
  const [file, id] = use.href.baseVal.split("#");
  const source = file ? curbcut.SCRIPTED && (await spriteAt(file)) : /** @type {Document} */ (home);
  return source ? source.getElementById(id ?? "") : null;
}

/**
 * The address of a copy without its text, which is real text, and its images, which are read
 * apart. Null if a part is missing.
 * @param {SVGSVGElement} drawing @param {number} width @param {number} height
 */
export async function copyOf(drawing, width, height) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const shared = copy.appendChild(document.createElementNS(copy.namespaceURI, "defs"));
  const root = drawing.getRootNode();
  const uses = [...copy.querySelectorAll("use")].map((use) => ({ use, home: root }));
  for (const { use, home } of uses) {
    const target = await targetOf(use, home);
    if (!target) return null;
    use.setAttribute("href", `#${target.id}`);
    if (copy.getElementById(target.id)) continue;
    const part = shared.appendChild(/** @type {Element} */ (target.cloneNode(true)));
    part.querySelectorAll("use").forEach((e) => uses.push({ use: e, home: target.getRootNode() }));
  }
  copy.querySelectorAll("text, image, foreignObject").forEach((part) => part.remove());
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  const markup = new XMLSerializer().serializeToString(copy).toWellFormed();
  return `data:image/svg+xml,${encodeURIComponent(markup)}`;
}
