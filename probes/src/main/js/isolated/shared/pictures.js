// Finds a frame's pictures, and has their pixels looked at without a screenshot.

import * as curbcut from "curbcut";
import { colourDistance } from "./colours.js";
import { copyOf } from "./drawings.js";
import { keptWithDocument } from "./kept.js";
import { scanLettering } from "./lettering.js";
import { isCalledLogo, pseudosOf } from "./styles.js";

/** By address. @type {Map<string, Promise<HTMLImageElement | null>>} */
const images = new Map();
/** By address, and the size at which it was scanned. @type {Map<string, Look | null>} */
const looks = keptWithDocument("looks", () => new Map());
/** @type {Promise<Shown[]> | undefined} */
let listed;

const MAX_PIXELS = 160_000;
const LOAD_MILLIS = 5000;
const PART_OF_PICTURE = "the words are only part of a picture with other content";
const HOME_PAGE = /^(\/|\.\/?|\/?(\.\.?\/)*(index|home|default)\.\w+|https?:\/\/[^/]+\/?)$/i;
/** Words that hint at a picture whose very look is the point. They only turn a violation into a question. */
const EXEMPT_KIND =
  /chart|graph\b|diagram|\bmap\b|screen ?(shot|capture)|signature|captcha|\bfont|typeface|typograph|calligraph|handwrit|specimen|\bscan|manuscript|photo|badge|award|certifi|app ?store|google play|equation|formula|barcode|sponsor|partner|client/i;

/** @param {string} address @returns {Promise<HTMLImageElement | null>} */
async function loadPicture(address) {
  // Where scripts are forbidden, no callback would ever run.
  if (!curbcut.SCRIPTED) return null;
  const image = /** @type {HTMLImageElement} */ (
    document.createElementNS("http://www.w3.org/1999/xhtml", "img")
  );
  return new Promise((done) => {
    image.onload = () => done(image);
    image.onerror = () => done(null);
    setTimeout(() => done(null), LOAD_MILLIS);
    image.src = address;
  });
}

/** Null if it does not load. @param {string} address */
export async function imageAt(address) {
  if (!images.has(address)) images.set(address, loadPicture(address));
  return (await images.get(address)) ?? null;
}

/**
 * Whether a background is a strip, or a tile that fits into its box twice over.
 * @param {string} address @param {CSSStyleDeclaration} style @param {number} width @param {number} height
 */
export async function isTiled(address, { backgroundRepeat, backgroundSize }, width, height) {
  if (backgroundRepeat.includes("no-repeat") || /cover|contain|100%/.test(backgroundSize)) {
    return false;
  }
  const tile = await imageAt(address);
  if (!tile) return /^repeat-[xy]$/.test(backgroundRepeat);
  return width >= 2 * tile.naturalWidth || height >= 2 * tile.naturalHeight;
}

/** Small letters come apart better when enlarged, and large pictures lose nothing when reduced.
 * @param {number} width @param {number} height
 */
function scanSize(width, height) {
  const scale = Math.min(2, Math.sqrt(MAX_PIXELS / (width * height)));
  return [width, height].map((length) => Math.max(1, Math.round(length * scale)));
}

/** @param {CanvasImageSource} source @param {number} width @param {number} height
 * @param {number[]} [at] where the corner of a source that is not scaled lies, as of a sprite
 */
function lookAt(source, width, height, at) {
  const [across, down] = scanSize(width, height);
  const pen = new OffscreenCanvas(across, down).getContext("2d", { willReadFrequently: true });
  if (!pen) return null;
  let pixels;
  try {
    pen.scale(across / width, down / height);
    if (at) pen.drawImage(source, at[0], at[1]);
    else pen.drawImage(source, 0, 0, width, height);
    pixels = pen.getImageData(0, 0, across, down);
  } catch {
    // The source is empty, or from another origin.
    return null;
  }
  return scanLettering(pixels);
}

/** @param {string} address @param {number} width @param {number} height
 * @param {HTMLImageElement | null} [loaded] @param {number[]} [at]
 */
async function lookUp(address, width, height, loaded, at) {
  if (loaded) images.set(address, Promise.resolve(loaded));
  const image = await imageAt(address);
  if (!image) return null;
  const [across, down] = [image.naturalWidth || width, image.naturalHeight || height];
  const corner = at && (across > width || down > height) ? at : undefined;
  const fit = at ? 1 : Math.max(width / across, height / down);
  const size = corner ? [width, height] : [across * fit, down * fit];
  const key = `${corner ? [size, corner] : scanSize(size[0], size[1])} ${address}`;
  if (!looks.has(key)) looks.set(key, lookAt(image, size[0], size[1], corner));
  return looks.get(key) ?? null;
}

/** Undefined if the element shows no picture.
 * @param {Element} element @param {number} width @param {number} height
 * @returns {Promise<Look | null | undefined> | Look | null | undefined}
 */
function lookOf(element, width, height) {
  if (element instanceof HTMLImageElement) {
    const awaited = element.dataset.src;
    const loaded = !awaited && element.complete && element.naturalWidth > 0 ? element : null;
    return lookUp(awaited || element.currentSrc || element.src, width, height, loaded);
  }
  if (element instanceof HTMLCanvasElement) {
    const look = lookAt(element, width, height);
    // What WebGL has drawn cannot be read back.
    return look?.palette.length === 1 && !element.getContext("2d") ? null : look;
  }
  if (element instanceof SVGImageElement) return lookUp(element.href.baseVal, width, height);
  if (element instanceof SVGSVGElement) return drawingOf(element, width, height);
  if (curbcut.is(element, "input[type=image i], object, embed, video")) {
    const name = { object: "data", video: "poster" }[element.localName] ?? "src";
    const address = element.getAttribute(name);
    return address ? lookUp(address, width, height) : undefined;
  }
  for (const style of [getComputedStyle(element), ...pseudosOf(element)]) {
    const address = pictureAddress(`${style.backgroundImage} ${style.content}`);
    if (!address) continue;
    const natural = style.backgroundSize === "auto" && !style.content.includes("url(");
    if (curbcut.is(element, "input, select")) continue;
    const at = /^(-?[\d.]+)(?:px|(?<=^0)%) (-?[\d.]+)(?:px|(?<= 0)%)$/.exec(
      style.backgroundPosition,
    );
    const corner = natural && at ? [Number(at[1]), Number(at[2])] : undefined;
    const [across, down] = [parseFloat(style.width) || width, parseFloat(style.height) || height];
    if (style.content !== "normal" && !hasRoom(across, down)) continue;
    const read = () =>
      lookUp(
        address,
        Math.max(across, corner ? width : 1),
        Math.max(down, corner ? height : 1),
        null,
        corner,
      );
    if (!natural || !isBackdrop(element)) return read();
    return isTiled(address, style, width, height).then((tiled) => (tiled ? undefined : read()));
  }
  return undefined;
}

/** @param {SVGSVGElement} drawing @param {number} width @param {number} height */
function drawingOf(drawing, width, height) {
  // Words that were turned into outlines are paths.
  if (drawing.ownerSVGElement || !drawing.querySelector("path, use")) return undefined;
  return copyOf(drawing, width, height).then((copy) => (copy ? lookUp(copy, width, height) : null));
}

/** @param {number} width @param {number} height */
function hasRoom(width, height) {
  return Math.min(width, height) >= 9 && Math.max(width, height) > 32;
}

/** @param {Element} element */
function pictureName(element) {
  const own = ["alt", "aria-label", "title"]
    .map((name) => element.getAttribute(name))
    .find(Boolean);
  if (own) return curbcut.squeeze(own).slice(0, 400);
  // Text that a background replaces is pushed out of sight, but still says what that shows.
  const replaced = () => element.childElementCount < 3 && !isBackdrop(element);
  const source =
    element instanceof SVGElement ? element.querySelector(":scope > title") : replaced() && element;
  return curbcut.squeeze((source && source.textContent) || "").slice(0, 400);
}

/** Whether it is one of several links lettered alike, as in a menu. Logos differ from each other.
 * @param {Shown} picture @param {Shown[]} all
 */
function isMenuItem(picture, all) {
  /** @param {Shown} shown */
  const inkOfLink = ({ element, look }) => {
    const href = curbcut.closest(element, "a[href]")?.getAttribute("href");
    // Pictures that lead to other sites, or nowhere, may be the logos of partners.
    const local = href != null && !/^((https?:)?\/\/|#$)/i.test(href);
    return local && look?.rows === 1 && look.share >= 0.4 ? look.inks[0]?.ink : undefined;
  };
  const ink = inkOfLink(picture);
  if (!ink) return false;
  let alike = 0;
  return all.some((other) => {
    const its = inkOfLink(other);
    return its && colourDistance(ink, its) < 48 && ++alike >= 3;
  });
}

/** Whether real text shows on its picture, and is not pushed out of sight. @param {Element} element */
function isBackdrop(element) {
  if (!(element instanceof HTMLElement)) return false;
  const own = element.getBoundingClientRect();
  const words = new Range();
  return curbcut.walk(element).some((holder) => {
    if (!curbcut.ownText(holder) || !curbcut.isVisible(holder)) return false;
    words.selectNodeContents(holder);
    const { width, height } = curbcut.intersect(own, words.getBoundingClientRect());
    return width > 1 && height > 1 && curbcut.alphaOf(getComputedStyle(holder).color) > 0;
  });
}

/** The visible pictures of this frame that have room for a word. All the rules of a load share them. */
export const allPictures = () => (listed ??= curbcut.whileStill(listPictures));

export function forgetPictures() {
  listed = undefined;
}

/** @returns {Promise<Shown[]>} */
function listPictures() {
  const found = curbcut.subjects().flatMap((element) => {
    if (!curbcut.isRendered(element)) return [];
    const { width, height } = element.getBoundingClientRect();
    const waiting =
      element instanceof HTMLImageElement && !element.complete && width * height === 0;
    if (!waiting && !(hasRoom(width, height) && curbcut.isVisible(element))) return [];
    const look = waiting ? lookOf(element, 300, 150) : lookOf(element, width, height);
    if (look === undefined) return [];
    return [{ element, width, height, name: pictureName(element), look }];
  });
  return Promise.all(found.map(({ look }) => look)).then((read) =>
    found.flatMap((shown, i) => {
      const look = read[i];
      return look === undefined ? [] : { ...shown, look };
    }),
  );
}

/**
 * Null if the picture did not load.
 * @type {(address: string, width: number, height: number) => Promise<Look | null>}
 */
export const readPicture = async (address, width, height) => lookUp(address, width, height);

/**
 * The address of the first picture in a computed value; else empty.
 * @type {(css: string) => string}
 */
export const pictureAddress = (css) =>
  /url\("((?:\\.|[^"\\])*)"\)/.exec(css)?.[1].replace(/\\(["\\])/g, "$1") ?? "";

/**
 * Whether its names or its place suggest a logo. That is a convention, and settles nothing.
 * @type {(picture: Shown) => boolean}
 */
export function isLogo({ element, look, name }) {
  if (look && (look.rows > 3 || look.letters > 45)) return false;
  const file = pictureAddress(getComputedStyle(element).backgroundImage);
  if (isCalledLogo(element) || /logo[^/]*$/i.test(file.replace(/^data:.*/s, ""))) return true;
  const link = curbcut.closest(element, "a[href]")?.getAttribute("href") ?? "";
  const titled = document.title.toLowerCase().includes(name.toLowerCase().split(/\W/)[0]);
  const heads = curbcut.closest(element, "header, [role=banner], #header, .header") !== null;
  return HOME_PAGE.test(link) && !/^home$/i.test(name) && (heads || (name !== "" && titled));
}

/**
 * Why a picture's lettering may be exempt or no text at all; empty if it is plainly just words.
 * @type {(picture: Shown, all: Shown[]) => string}
 */
export function doubtAboutWords(picture, all) {
  const { element, look, name } = picture;
  if (look?.lettering !== "certain") return "its shapes are letters";
  if (isBackdrop(element)) return "it is more than a backdrop to the real text on it";
  if (isLogo(picture)) return "it is a logo";
  if (look.artwork > 0.5) return PART_OF_PICTURE;
  if (isMenuItem(picture, all)) return "";
  const spelt = name.replace(/[^\p{L}\p{N}]/gu, "").length;
  const transcribed = spelt >= 12 && Math.abs(spelt - look.letters) <= 0.3 * spelt;
  if (transcribed ? look.share < 0.55 : look.share < 0.8 || look.artwork > 0.12) {
    return PART_OF_PICTURE;
  }
  const file = (element.getAttribute("src") ?? "").replace(/^data:.*|.*\//s, "").replace(/_/g, " ");
  const caption = curbcut.closest(element, "figure")?.querySelector("figcaption")?.textContent;
  const holder = curbcut.parent(element);
  if (EXEMPT_KIND.test(`${name} ${file} ${caption} ${holder?.getAttribute("class")}`)) {
    return "the way it looks is essential";
  }
  const around = holder ? curbcut.visibleText(holder).toLowerCase() : "";
  if (element.hasAttribute("alt") && spelt > 3 && around.includes(name.toLowerCase())) {
    return "the text beside it says all the same";
  }
  const branded = name !== "" && document.title.toLowerCase().includes(name.toLowerCase());
  const banner = curbcut.closest(element, "header, footer, [role=banner], [role=contentinfo]");
  const phrase = look.letters >= 22 || (transcribed && name.split(" ").length >= 4);
  const functional =
    curbcut.closest(element, "button, input, [role=button], h2, h3, h4") !== null ||
    (!banner && curbcut.closest(element, "h1") !== null);
  return (phrase || functional) && !(branded && (banner || !phrase)) ? "" : "it is a logo";
}
