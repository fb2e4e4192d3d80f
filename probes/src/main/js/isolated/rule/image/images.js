// Lists the non-text content of a frame. The fields are those of Graphic.

import * as curbcut from "curbcut";
import { generatedStyles } from "../../shared/styles.js";

const CONTROLS = `a[href], button, summary, [role=button], [role=link], [role=tab], [role=menuitem],
  [role=checkbox], [role=radio], [role=switch], [role=option]`;
const IMAGE_ROLES =
  "[role=img i], [role=image i], [role=graphics-document], [role=graphics-symbol]";
const MEDIA_FILE = /\.(png|jpe?g|gif|webp|avif|bmp|svg|mp[34]|m4[av]|og[gav]|wav|webm|mov)$/i;
const ICON_FONT = /icon|material symbols|awesome|dings/i;
const MAX_CONTEXT = 140;

/** @type {WeakMap<Element, string>} */
const texts = new WeakMap();

export function graphics() {
  return curbcut.walk().flatMap((element) => {
    const shown = element instanceof HTMLAreaElement ? imageOf(element) : element;
    const type = shown && curbcut.isRendered(shown) && typeOf(element);
    if (!shown || !type) return [];
    const control = curbcut.closest(element, CONTROLS);
    const { width, height } = shown.getBoundingClientRect();
    return {
      element: curbcut.identify(element),
      type,
      width: Math.round(width),
      height: Math.round(height),
      visible: curbcut.isVisible(shown),
      file: fileOf(element, type),
      alt: element.getAttribute("alt"),
      hidden: Boolean(
        curbcut.frame?.concealed || curbcut.closest(element, "[aria-hidden=true i], [inert]"),
      ),
      needs_name: needsName(element, type),
      broken: element instanceof HTMLImageElement && element.complete && !element.naturalWidth,
      texture: type === "background" && isTexture(element),
      node: curbcut.ax(element),
      control: control && !curbcut.ax(control).ignored ? curbcut.ax(control) : null,
      control_has_text: control !== null && /[\p{L}\p{N}]/u.test(textOf(control)),
      content: /svg|canvas|object/.test(type) ? tidy(element.textContent ?? "") : "",
      context: contextOf(element),
    };
  });
}

/** @param {Element} element */
function typeOf(element) {
  const above = curbcut.parent(element);
  // The parts of an image are not images, unless they say so.
  if (above && curbcut.closest(above, IMAGE_ROLES)) return null;
  if (element instanceof SVGElement && element.ownerSVGElement) {
    return element.matches(IMAGE_ROLES) ? "svg" : null;
  }
  if (element.matches("img, svg, canvas, area[href]")) return element.localName;
  if (element.matches("input[type=image i]")) return "input";
  if (element.matches("object, embed")) return "object";
  if (element.matches(IMAGE_ROLES)) return "role";
  if (backgroundOf(element)) return "background";
  return hasGlyph(element) ? "glyph" : null;
}

/** Whether the markup says that this is content, so that it fails without a name.
 * @param {Element} element
 * @param {string} type
 */
function needsName(element, type) {
  if (type === "input" || type === "area" || element.matches(IMAGE_ROLES)) return true;
  const waived = element.matches("[role=none i], [role=presentation i]");
  if (type === "img") {
    // Browsers disregard a presentational role on what can be focused.
    return element.getAttribute("alt") !== "" && (!waived || element.hasAttribute("tabindex"));
  }
  if (type !== "object" || element.hasAttribute("role")) return false;
  const media =
    MEDIA_FILE.test(fileOf(element, type)) ||
    /^(image|audio|video)\//.test(element.getAttribute("type") ?? "");
  const fallback = new Range();
  fallback.selectNodeContents(element);
  return media && element.localName === "object" && fallback.getClientRects().length === 0;
}

/** The image that uses an area's map. @param {Element} area */
function imageOf(area) {
  const map = area.closest("map");
  const root = /** @type {ParentNode} */ (area.getRootNode());
  return map && root.querySelector(`img[usemap="#${CSS.escape(map.name || map.id)}"]`);
}

/** The address of an image that CSS paints on or in the element. @param {Element} element */
function backgroundOf(element) {
  for (const style of [getComputedStyle(element), ...generatedStyles(element)]) {
    const url = /url\("(.*?)"\)/.exec(`${style.backgroundImage} ${style.content}`);
    if (url) return url[1];
  }
  return "";
}

/** Whether a background is tiled behind text, or dresses a form field. @param {Element} element */
function isTexture(element) {
  if (element.matches("input, select, textarea")) return true;
  const { backgroundImage, backgroundRepeat, backgroundSize } = getComputedStyle(element);
  const tiled = backgroundRepeat !== "no-repeat" && !/cover|contain|100%/.test(backgroundSize);
  const strip = /^repeat-[xy]$/.test(backgroundRepeat);
  return backgroundImage !== "none" && tiled && (strip || textOf(element) !== "");
}

/** @param {Element} element */
function hasGlyph(element) {
  /** @param {string} text @param {CSSStyleDeclaration} style */
  const isGlyph = (text, style) =>
    /\p{Co}/u.test(text) || (text.trim() !== "" && isIconFont(style));
  return (
    isGlyph(curbcut.ownText(element), getComputedStyle(element)) ||
    generatedStyles(element).some((style) =>
      isGlyph(/^"(.+?)"/.exec(style.content)?.[1] ?? "", style),
    )
  );
}

/** @param {CSSStyleDeclaration} style */
function isIconFont(style) {
  return ICON_FONT.test(style.fontFamily.split(",")[0]);
}

/** @param {Element} element @param {string} type */
function fileOf(element, type) {
  const address =
    type === "background"
      ? backgroundOf(element)
      : (element.getAttribute("src") ?? element.getAttribute("data") ?? "");
  if (/^(data|blob):/.test(address)) return "";
  return tidy(address.split(/[?#]/)[0].split("/").at(-1) ?? "");
}

/** The start of the words inside an element. @param {Element} element @returns {string} */
function textOf(element) {
  let text = texts.get(element);
  if (text !== undefined) return text;
  text = "";
  if (!element.matches("svg, canvas, object") && curbcut.isRendered(element)) {
    const icons = isIconFont(getComputedStyle(element));
    for (const child of curbcut.children(element)) {
      if (child instanceof Element) text += ` ${textOf(child)} `;
      else if (child instanceof Text && !icons) text += child.data;
      if (text.trim().length > MAX_CONTEXT * 4) break;
    }
  }
  texts.set(element, tidy(text));
  return tidy(text);
}

/** The caption, else the text of the nearest ancestor that has any. @param {Element} element */
function contextOf(element) {
  const caption = curbcut.closest(element, "figure")?.querySelector("figcaption");
  /** @type {Element | null} */
  let around = caption ?? element;
  while (around && !textOf(around)) around = curbcut.parent(around);
  return around ? textOf(around) : "";
}

/** @param {string} text */
function tidy(text) {
  return text.replace(/\s+/g, " ").trim().slice(0, MAX_CONTEXT).toWellFormed();
}
