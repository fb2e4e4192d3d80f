// Finds a frame's text. Java: `TextColours.Text`.

import * as curbcut from "curbcut";
import { refreshBackdrops } from "../../shared/backdrops.js";
import { packed } from "../../shared/colours.js";
import { pseudosOf, seemsDisabled } from "../../shared/styles.js";
import { computedColours } from "./computed.js";
import { plainBoxes, register } from "./places.js";

const DISABLED = ":disabled, [aria-disabled=true i]";
const FIELDS = `textarea, option, select, input:not([type=checkbox i], [type=radio i], [type=range i],
  [type=color i], [type=image i], [type=hidden i])`;
const ICON_FONT = /icon|material symbols|awesome|dings/i;
/** Emoji bring their own colours, so they are cut out of the text that is measured. */
const NOT_EMOJI = /[^\p{Emoji_Presentation}\p{Extended_Pictographic}\ufe0f]+/gu;

/** Enough for text of any size. */
const AMPLE = 4.5;
const MAX_PASSES = 25;

/** @type {{mutations: number, texts: ReturnType<typeof recordOf>[]} | undefined} */
let collected;

/** Disabled controls and their labels. @type {Set<Element | null>} */
let inactive = new Set();

/** The frame's text. It is not sought again unless the page has changed. */
export function collect() {
  if (collected?.mutations !== curbcut.mutationCount()) {
    refreshBackdrops();
    collected = { texts: curbcut.whileStill(findTexts), mutations: curbcut.mutationCount() };
  }
  return collected.texts;
}

/** In the order of measurement: text with boxes of its own, then generated text, innermost first. */
function findTexts() {
  const all = curbcut.subjects().filter(curbcut.isRendered);
  inactive = new Set(curbcut.all(DISABLED).filter(curbcut.isRendered).flatMap(labelsOf));
  let passes = 0;
  return [...all.flatMap(textsOf), ...all.reverse().flatMap(generated)].flatMap((styled) => {
    const colours = computedColours(styled);
    const ample = colours !== null && colours.ratio >= AMPLE;
    if ((ample && passes >= MAX_PASSES) || !isSeen(styled.element)) return [];
    const found = recordOf(styled, colours);
    if (ample) passes++;
    if (ample || found.inactive || found.symbolic || found.alpha === 0) return found;
    // Styles prove low contrast only for text that is in plain view.
    const boxes = colours?.even ? plainBoxes(found.key) : [];
    if (boxes.length === 0) return { ...found, computed: null };
    return boxes.some((box) => box.x + box.width > 0 && box.y + box.height > 0) ? found : [];
  });
}

/** @param {Element} element @returns {StyledText[]} */
export function textsOf(element) {
  return [...written(element), ...entered(element)];
}

/** @param {StyledText} styled @param {TextPaint | null} colours */
export function recordOf(styled, colours) {
  const { element, part, text, style } = styled;
  const key = register(styled);
  const svg = element instanceof SVGTextContentElement;
  const alpha = svg
    ? alphaOf(style.fill) * Number(style.fillOpacity)
    : alphaOf(style.webkitTextFillColor);
  return {
    key,
    element: curbcut.identify(element),
    part,
    text: text.replace(/\s+/g, " ").trim().slice(0, 60).toWellFormed(),
    size: parseFloat(style.fontSize) * scaleOf(element),
    weight: Number(style.fontWeight),
    alpha: alpha === 0 && showsBackground(element) ? 1 : alpha,
    outlined: svg ? style.stroke !== "none" : parseFloat(style.webkitTextStrokeWidth) > 0,
    inactive: isInactive(element),
    symbolic: !/[\p{L}\p{N}]/u.test(text) || ICON_FONT.test(style.fontFamily.split(",")[0]),
    resembles: resemblanceOf(element, text),
    computed: colours && [colours.foreground, colours.background].map(packed),
  };
}

/** @param {Element} element @returns {boolean} */
function isSeen(element) {
  const above = getComputedStyle(element).display === "contents" && curbcut.parent(element);
  return above ? isSeen(above) : curbcut.isVisible(element);
}

/** @param {Element} element */
function written(element) {
  if (element.matches(`${FIELDS}, details:not([open]), canvas, iframe, video, audio`)) return [];
  const nodes = curbcut
    .children(element)
    .filter((node) => node instanceof Text)
    .filter((node) => node.data.trim());
  if (nodes.length === 0) return [];
  const range = new Range();
  const rects = () =>
    nodes.flatMap((node) =>
      [...node.data.matchAll(NOT_EMOJI)].flatMap((run) => {
        if (!run[0].trim() || run.index + run[0].length > node.length) return [];
        range.setStart(node, run.index);
        range.setEnd(node, run.index + run[0].length);
        return [...range.getClientRects()];
      }),
    );
  const text = nodes.map((node) => node.data).join(" ");
  return [{ element, part: "text", text, style: getComputedStyle(element), rects }];
}

/** A field's value or placeholder. @param {Element} element */
function entered(element) {
  if (!element.matches(FIELDS)) return [];
  const field = /** @type {HTMLInputElement} */ (element);
  const hint = element.matches(":placeholder-shown");
  let text = hint ? field.placeholder : field.value;
  if (element instanceof HTMLOptionElement) text = element.label;
  else if (element instanceof HTMLSelectElement) {
    text = element.multiple || element.size > 1 ? "" : (element.selectedOptions[0]?.label ?? "");
  } else if (field.type === "password" && !hint) text &&= "password";
  else if (/submit|reset|file|date|time|month|week/.test(field.type)) text ||= field.type;
  const style = getComputedStyle(element, hint ? "::placeholder" : null);
  const rects = () => [element.getBoundingClientRect()];
  return text.trim() ? [{ element, part: hint ? "placeholder" : "value", text, style, rects }] : [];
}

/** Both pseudo-elements share their host's box, so they make one subject. @param {Element} element */
function generated(element) {
  const found = pseudosOf(element).flatMap((style) => {
    const content = style.content
      .replace(/url\(".*?"\)| \/ ".*/g, "")
      .replace(/counters?\(.*?\)/g, '"1"');
    const text = (content.match(/"(?:\\.|[^"])*"/g) ?? [])
      .map((s) => s.slice(1, -1))
      .join("")
      .replace(/\\[\da-f]+ ?/g, "");
    return text.trim() ? { text, style } : [];
  });
  const main = found.find(({ text }) => /[\p{L}\p{N}]/u.test(text)) ?? found[0];
  const mixed = found.some(({ style }) => style.color !== main.style.color);
  const rects = () => [element.getBoundingClientRect()];
  return main ? [{ element, part: mixed ? "mixed" : "generated", ...main, rects }] : [];
}

/** @param {string} colour a computed colour or paint */
function alphaOf(colour) {
  return colour === "none" ? 0 : curbcut.alphaOf(colour);
}

/** @param {Element} element */
function scaleOf(element) {
  const matrix = element instanceof SVGGraphicsElement && element.getScreenCTM();
  if (matrix) return Math.hypot(matrix.c, matrix.d);
  let scale = Number(Reflect.get(element, "currentCSSZoom") ?? 1);
  for (let e = /** @type {Element | null} */ (element); e; e = curbcut.parent(e)) {
    const { transform } = getComputedStyle(e);
    if (transform === "none" || !transform) continue;
    const { c, d } = new DOMMatrix(transform);
    scale *= Math.hypot(c, d);
  }
  return scale;
}

/** Whether a background is clipped to this text. @param {Element | null} element @returns {boolean} */
function showsBackground(element) {
  if (!element) return false;
  return (
    getComputedStyle(element).backgroundClip.includes("text") ||
    showsBackground(curbcut.parent(element))
  );
}

/** @param {Element} control */
function labelsOf(control) {
  const root = /** @type {Document} */ (control.getRootNode());
  const ids = control.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const labels = /** @type {HTMLInputElement} */ (control).labels ?? [];
  return [
    control,
    control.closest("label"),
    ...labels,
    ...ids.map((id) => root.getElementById(id)),
  ];
}

/** @param {Element | null} element @returns {boolean} */
function isInactive(element) {
  return (
    element !== null &&
    inactive.size > 0 &&
    (inactive.has(element) || isInactive(curbcut.parent(element)))
  );
}

/** What else its markup suggests that it is; empty if nothing. @param {Element} element @param {string} text */
function resemblanceOf(element, text) {
  const near = [element, curbcut.parent(element)];
  const hints = near.map((e) => `${e?.getAttribute("class")} ${e?.getAttribute("id")}`).join(" ");
  if (text.trim().length <= 40 && /logo(?!ut|n|ff)|brand|wordmark/i.test(hints)) return "a logo";
  if (
    text.trim().length === 1 &&
    (/x/i.test(text) || near.some((e) => e?.hasAttribute("aria-label")))
  )
    return "a symbol";
  if (seemsDisabled(element)) return "part of a disabled control";
  return curbcut.closest(element, "[aria-hidden=true i], [role=img i]") ? "decoration" : "";
}
