// What a page says about its images and controls, from which fixers take their names.

import * as curbcut from "curbcut";

const CONTROL = "a[href], button, [role=button i], [role=link i], input[type=image i], area[href]";
const CHOICE = "[type=radio i], [type=checkbox i]";
const FIELD = "input:not([type=hidden i]), select, textarea";

/** An action, or a language's home page. */
const NO_PAGE_NAME =
  /\/(add|remove|delete|edit|update|share|like|toggle|cancel|download|print)\/|\/[a-z]{2}([-_][a-z]{2})?\/?(index\.\w+)?$/i;
const CREDIT =
  /^\W*((photo|image|picture|foto|illustration)(graph)?( credit)?( by\b|:)|(credit|source|copyright)\b)|^©/i;

/** @param {string} selector */
const found = (selector) => /** @type {HTMLElement} */ (curbcut.resolve(selector));

/** @param {string} path */
function lastPart(path) {
  const part =
    path
      .replace(/[?#].*/, "")
      .replace(/\/(index\.\w+)?$/, "")
      .split("/")
      .at(-1) ?? "";
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The address that a link opens, also where a script only sets it. @param {Element} link */
function addressOf(link) {
  const href = link.getAttribute("href")?.trim() ?? "";
  const scripted =
    /^javascript:\s*(?:(?:window|document)\.)?location(?:\.href)?\s*=\s*(["'])([^"']+)\1\s*;?$/i.exec(
      href,
    );
  const address = scripted?.[2] ?? href;
  return /^(#|javascript:|$)/i.test(address) ? "" : address;
}

/** The names in the markup of an element, its content and its parent. @param {Element} element */
function hintsOf(element) {
  return [element.parentElement, ...curbcut.walk(element)]
    .flatMap((each) => ["id", "name", "class", "src"].map((name) => each?.getAttribute(name) ?? ""))
    .join(" ");
}

/** @param {Element} link */
function destination(link) {
  const address = addressOf(link);
  const url = address ? URL.parse(address, document.baseURI) : null;
  if (!url) return {};
  const others = curbcut
    .all("a[href]")
    .filter(
      (other) =>
        addressOf(other) && URL.parse(addressOf(other), document.baseURI)?.href === url.href,
    )
    .map((other) => curbcut.text(other))
    .filter((text) => text && text.length <= 120);
  const name = lastPart(address);
  // With a query or a fragment, one path stands for many pages.
  const isPage =
    !url.search &&
    !url.hash &&
    !NO_PAGE_NAME.test(url.pathname) &&
    /^[^.]*(\.(x?html?|php|aspx?|jsp))?$/i.test(name);
  const outside = /^https?:/.test(url.protocol) && url.host !== location.host;
  return {
    others: [...new Set(others)],
    party: /^(mailto|tel):/.test(url.protocol)
      ? url.pathname
      : outside && url.pathname === "/"
        ? url.hostname.replace(/^www\./, "")
        : "",
    page: isPage && !outside ? name.replace(/\.\w+$/, "") : "",
    hints: hintsOf(link),
  };
}

/** Whether an image paints nothing, or is the same all along one side. @param {HTMLImageElement} image */
function paintOf(image) {
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) =>
    Math.min(side, 400),
  );
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  if (!canvas) return "";
  try {
    canvas.drawImage(image, 0, 0, width, height);
    const pixels = new Uint32Array(canvas.getImageData(0, 0, width, height).data.buffer);
    if (pixels.every((pixel) => pixel >>> 24 === 0)) return "clear";
    const even =
      pixels.every((pixel, i) => pixel === pixels[i % width]) ||
      pixels.every((pixel, i) => pixel === pixels[i - (i % width)]);
    return even ? "even" : "";
  } catch {
    // It did not load, or another origin keeps its pixels.
    return "";
  }
}

/** The kind of decoration that an image plainly is, if any. @param {Element} image @param {boolean} besideText */
function shapeOf(image, besideText) {
  const { width, height } = image.getBoundingClientRect();
  if (!curbcut.isRendered(image)) return "";
  // A wide one may be a badge with words of its own.
  if (besideText && Math.max(width, height) <= 48 && width <= 1.5 * height) return "icon";
  if (!(image instanceof HTMLImageElement)) return "";
  const narrow = Math.min(width, height);
  // A lazy image has a blank in its place.
  if (
    ["data-src", "data-srcset", "data-original", "data-lazy-src"].some((name) =>
      image.hasAttribute(name),
    )
  )
    return "";
  const paint = image.naturalWidth > 0 ? paintOf(image) : "";
  if (paint === "clear") return getComputedStyle(image).backgroundImage === "none" ? "clear" : "";
  if (narrow > 0 && narrow <= 2) return "line";
  const repeats = getComputedStyle(image.parentElement ?? image).backgroundImage.includes(
    `"${image.currentSrc}"`,
  );
  return narrow > 0 && narrow <= 10 && (paint === "even" || repeats) ? "edge" : "";
}

/** @param {string} selector */
export function imageFacts(selector) {
  const image = found(selector);
  const control = curbcut.closest(image, CONTROL);
  const controlText = control ? curbcut.text(control) : "";
  const others = control
    ? curbcut.all("img", control).filter((each) => each !== image && each.getAttribute("alt"))
    : [];
  const labelled = ["aria-label", "aria-labelledby"].some((name) => control?.getAttribute(name));
  const figure = image.closest("figure");
  const caption =
    figure?.querySelectorAll("img").length === 1 ? figure.querySelector("figcaption") : null;
  let holder = image.parentElement;
  while (holder && holder !== document.body && !curbcut.text(holder)) holder = holder.parentElement;
  const source = image.getAttribute("src") ?? "";
  const { width, height } = image.getBoundingClientRect();
  const heading = curbcut
    .all("h1, h2, h3, h4, h5, h6")
    .findLast((each) => each.compareDocumentPosition(image) & Node.DOCUMENT_POSITION_FOLLOWING);
  const context = holder ? curbcut.text(holder) : "";
  return {
    control: control ? curbcut.selector(control) : "",
    control_text: curbcut.cut(controlText, 120),
    functional: Boolean(control) && !controlText && others.length === 0 && !labelled,
    address: control ? curbcut.cut(addressOf(control), 120) : "",
    destination: control ? destination(control) : {},
    shape: shapeOf(image, Boolean(controlText)),
    loaded: !(image instanceof HTMLImageElement) || image.naturalWidth > 0,
    size: `${Math.round(width)}x${Math.round(height)}`,
    file: source.startsWith("data:") ? "" : lastPart(source),
    caption:
      caption && !CREDIT.test(curbcut.text(caption)) ? curbcut.cut(curbcut.text(caption), 250) : "",
    heading: heading ? curbcut.cut(curbcut.text(heading), 120) : "",
    context: curbcut.cut(context, 600),
    holder: caption
      ? curbcut.selector(caption)
      : holder && context.length <= 600
        ? curbcut.selector(holder)
        : "",
  };
}

/** The short text on a field's line that is nearest to it, with no other field between. @param {Element} field */
function textBeside(field) {
  const box = field.getBoundingClientRect();
  const after = curbcut.is(field, CHOICE);
  /** @param {DOMRect} other */
  const gapTo = (other) => {
    const middle = (other.top + other.bottom) / 2;
    const gap = after ? other.left - box.right : box.left - other.right;
    return other.width > 0 && middle > box.top - 2 && middle < box.bottom + 2 && gap > -2
      ? gap
      : Infinity;
  };
  let best = {
    gap: Math.min(
      after ? 40 : 200,
      ...curbcut.all(FIELD).map((other) => gapTo(other.getBoundingClientRect())),
    ),
    text: "",
    holder: field,
    left: 0,
  };
  for (const holder of curbcut.walk(field.closest("form") ?? document.body)) {
    for (const node of holder.childNodes) {
      const text = node instanceof Text ? curbcut.squeeze(node.data) : "";
      if (!/\p{L}/u.test(text) || holder.closest("a, button, select")) continue;
      const range = new Range();
      range.selectNode(node);
      const place = range.getBoundingClientRect();
      if (gapTo(place) < best.gap) best = { gap: gapTo(place), text, holder, left: place.left };
    }
  }
  const line = curbcut.all(FIELD).filter((other) => {
    const { top, bottom } = other.getBoundingClientRect();
    return other !== field && top < box.bottom && bottom > box.top;
  });
  // The words after a choice are that choice's.
  const taken =
    !after &&
    line.some(
      (other) =>
        curbcut.is(other, CHOICE) && Math.abs(best.left - other.getBoundingClientRect().right) < 40,
    );
  return {
    ...best,
    text: best.text.length > 80 || taken ? "" : best.text,
    alone: line.length === 0,
  };
}

/** A first option that asks, and is no answer. @param {Element} list */
function promptOf(list) {
  const first = list instanceof HTMLSelectElement ? list.options[0] : undefined;
  if (!first) return "";
  const text = first.text.replace(/^[^\p{L}\d]+|[^\p{L}\d)]+$/gu, "");
  return first.disabled || first.value === "" || /--|…|\.\.\.|^(select|choose)\b/i.test(first.text)
    ? text
    : "";
}

/** @param {string} selector */
export function nameFacts(selector) {
  const control = found(selector);
  const isField = curbcut.is(control, FIELD);
  const beside = isField ? textBeside(control) : null;
  const before = control.previousElementSibling;
  const box = control.parentElement;
  const own =
    isField &&
    box?.querySelectorAll(FIELD).length === 1 &&
    box.querySelectorAll("label").length === 1
      ? box.querySelector("label")
      : null;
  const label = [
    own,
    beside?.text ? beside.holder.closest("label") : null,
    isField && !beside?.text && !curbcut.is(control, CHOICE) ? before : null,
  ].find((each) => each instanceof HTMLLabelElement && !each.control && curbcut.text(each));
  return {
    pictured:
      curbcut.is(control, "input[type=image i], area") ||
      curbcut.all("img", control).some((image) => curbcut.isVisible(image)),
    label: label ? curbcut.selector(label) : "",
    beside: beside?.text.replace(/\s*:$/, "") ?? "",
    alone: beside?.alone ?? true,
    resets: control.matches("button[type=reset i]"),
    prompt: promptOf(control),
    framed: control instanceof HTMLIFrameElement ? (control.contentDocument?.title ?? "") : "",
    destination: destination(control),
    hints:
      control.getAttribute("name") ||
      control.id ||
      (/\b(?:fa|bi|icon|btn)-(?!solid|regular|primary)([a-z-]+)/.exec(hintsOf(control))?.[1] ?? ""),
  };
}

/** @param {string} selector */
export function purposeFacts(selector) {
  const field = /** @type {HTMLInputElement} */ (found(selector));
  const form = field.form ?? document.body;
  return {
    passwords: form.querySelectorAll("input[type=password i]").length,
    buttons: [...form.querySelectorAll("button, [type=submit i]")]
      .map((each) => each.textContent || each.getAttribute("value"))
      .join(" "),
    partial:
      field.matches("select, [type=number i]") ||
      (field.maxLength >= 0 && field.maxLength <= 4) ||
      field.size <= 4,
  };
}

/** The attributes of ARIA, as this browser reflects them. */
export function ariaAttributes() {
  return Object.getOwnPropertyNames(Element.prototype)
    .filter((name) => /^aria[A-Z]/.test(name) && name !== "ariaNotify")
    .map(
      (name) =>
        `aria-${name
          .slice(4)
          .replace(/Elements?$/, "")
          .toLowerCase()}`,
    );
}
