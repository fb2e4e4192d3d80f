// Lists the non-text content of a frame. The fields are those of Graphic.

import * as curbcut from "curbcut";
import { imageAt, isTiled, pictureAddress } from "../../shared/pictures.js";
import { generatedStyles } from "../../shared/styles.js";

const CONTROLS = `a[href], button, summary, [role=button], [role=link], [role=tab], [role=menuitem],
  [role=checkbox], [role=radio], [role=switch], [role=option], [role=treeitem],
  [role=menuitemcheckbox], [role=menuitemradio], [role=combobox]`;
const IMAGE_ROLES =
  "[role=img i], [role=image i], [role=graphics-document], [role=graphics-symbol]";
const MEDIA_FILE = /\.(png|jpe?g|gif|webp|avif|bmp|svg|mp[34]|m4[av]|og[gav]|wav|webm|mov)$/i;
const ICON_FONT = /icon|material symbols|awesome|dings/i;
const SYMBOLS = /^(?![©®™°])\p{So}[\p{So}\p{Sk}\p{Mn}\p{Cf}\s]*$/u;
const MAX_CONTEXT = 140;
const ICON = 48;

/** @type {WeakMap<Element, string>} */
const texts = new WeakMap();

/** A number for each distinct picture. @type {Map<unknown, number>} */
const pictures = new Map();

export const graphics = () =>
  Promise.all(
    curbcut.subjects().flatMap((element) => {
      const shown = element instanceof HTMLAreaElement ? imageOf(element) : element;
      const type = shown && curbcut.isRendered(shown) && typeOf(element);
      return shown && type ? describe(element, shown, type) : [];
    }),
  );

/** @param {Element} element @param {Element} shown what paints it @param {string} type */
async function describe(element, shown, type) {
  const control = curbcut.closest(element, CONTROLS);
  const broken = element instanceof HTMLImageElement && element.complete && !element.naturalWidth;
  const box = (type === "background" && generatedBox(element)) || shown.getBoundingClientRect();
  // The box of an image that did not load tells only what its markup has declared.
  const [width, height] = broken
    ? ["width", "height"].map((side) => parseInt(element.getAttribute(side) ?? "") || 0)
    : [box.width, box.height].map(Math.round);
  const small = type === "glyph" || Math.max(width, height) <= ICON;
  const read = {
    element: curbcut.identify(element),
    type,
    picture: `${curbcut.frame?.owner ?? ""} ${pictureOf(element, type)}`,
    width,
    height,
    visible: broken || curbcut.isVisible(shown),
    file: fileOf(element, type),
    classes: small && type !== "img" ? tidy(element.getAttribute("class") ?? "", 60) : "",
    titled: Boolean(element.getAttribute("title")),
    alt: element.getAttribute("alt"),
    hidden: Boolean(
      curbcut.frame?.concealed || curbcut.closest(element, "[aria-hidden=true i], [inert]"),
    ),
    needs_name: needsName(element, type),
    broken,
    texture: false,
    node: curbcut.ax(element),
    control: control && !curbcut.ax(control).ignored ? curbcut.ax(control) : null,
    control_has_text: control !== null && /[\p{L}\p{N}]/u.test(textOf(control)),
    content: /svg|canvas|object|glyph|art/.test(type) ? contentOf(element) : "",
    context: tidy(contextOf(element), small ? 60 : MAX_CONTEXT),
  };
  if (type !== "background") return read;
  const address = backgroundOf(element);
  const style = getComputedStyle(element);
  const behind =
    style.backgroundImage !== "none" &&
    (textOf(element) !== "" || /^repeat-[xy]$/.test(style.backgroundRepeat));
  const texture =
    curbcut.is(element, "input, select, textarea") ||
    (behind && (await isTiled(address, style, width, height)));
  const alone = style.backgroundSize === "auto" && style.backgroundRepeat === "no-repeat";
  const image = await imageAt(address);
  return {
    ...read,
    texture,
    broken: curbcut.SCRIPTED && !image,
    // A small picture that is drawn once takes up only its own room.
    ...(image &&
      alone && {
        width: Math.min(width, image.naturalWidth),
        height: Math.min(height, image.naturalHeight),
      }),
  };
}

/** The size of the pseudo-element that shows a picture, if it has one of its own. @param {Element} element */
function generatedBox(element) {
  const style = addressIn(getComputedStyle(element))
    ? null
    : generatedStyles(element).find(addressIn);
  const [width, height] = [style?.width, style?.height].map((length) => parseFloat(length ?? ""));
  return width > 0 && height > 0 ? { width, height } : null;
}

/** @param {CSSStyleDeclaration} style */
const addressIn = (style) =>
  pictureAddress(`${style.backgroundImage} ${style.content} ${style.maskImage}`);

/** Equal for elements that show the same thing. @param {Element} element @param {string} type */
function pictureOf(element, type) {
  const styles = () => [getComputedStyle(element), ...generatedStyles(element)];
  /** @type {unknown} */
  let key = element;
  if (element instanceof HTMLImageElement) key = element.currentSrc || element.src;
  else if (type === "svg") key = element.innerHTML;
  else if (type === "background") {
    key = backgroundOf(element) + styles().map((style) => style.backgroundPosition);
  } else if (type === "glyph") {
    key = curbcut.ownText(element) + styles().map((style) => style.content);
  }
  if (!pictures.has(key)) pictures.set(key, pictures.size);
  return pictures.get(key);
}

/** @param {Element} element */
const contentOf = (element) =>
  tidy(
    curbcut
      .all(":not(style, script)", element)
      .map(curbcut.ownText)
      .join(" ")
      .replace(/\p{Co}/gu, ""),
  );

/** @param {Element} element */
const hasImageRole = (element) =>
  curbcut.is(element, IMAGE_ROLES) ||
  (element.localName.includes("-") && curbcut.ax(element).role === "image");

/** Whether it is lines of text that are mostly punctuation, and so may draw something. @param {Element} element */
function isTextArt(element) {
  if (element.localName !== "pre" || element.querySelector("code")) return false;
  const text = element.textContent ?? "";
  const marks = text.replace(/\s/g, "");
  const signs = marks.replace(/[\p{L}\p{N}]/gu, "");
  return text.trim().split("\n").length >= 3 && signs.length > 0.6 * marks.length;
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
  if (hasImageRole(element)) return "role";
  if (element.matches("[role=progressbar i], [role=meter i]")) return "gauge";
  if (isTextArt(element)) return "art";
  if (backgroundOf(element)) return "background";
  return hasGlyph(element) ? "glyph" : null;
}

/** Whether the markup says that this is content, so that it fails without a name.
 * @param {Element} element
 * @param {string} type
 */
function needsName(element, type) {
  if (type === "input" || type === "area" || hasImageRole(element)) return true;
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
    const address = addressIn(style);
    if (address) return address;
  }
  return "";
}

/** @param {Element} element */
function hasGlyph(element) {
  /** @param {string} text @param {CSSStyleDeclaration} style */
  const isGlyph = (text, style) =>
    /\p{Co}/u.test(text) || (text.trim() !== "" && isIconFont(style));
  return (
    SYMBOLS.test(curbcut.ownText(element)) ||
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
function tidy(text, length = MAX_CONTEXT) {
  return text.replace(/\s+/g, " ").trim().slice(0, length).toWellFormed();
}
