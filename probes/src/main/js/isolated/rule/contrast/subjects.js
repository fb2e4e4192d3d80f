// Finds a frame's text. The fields are those of Subject.

import * as curbcut from "curbcut";
import { paints } from "../colour/paints.js";
import { computedColours } from "./computed.js";
import { locate } from "./sightings.js";

const DISABLED = ":disabled, [aria-disabled=true i]";
const FIELDS = `textarea, option, select, input:not([type=checkbox i], [type=radio i], [type=range i],
  [type=color i], [type=image i], [type=hidden i])`;
const ICON_FONT = /icon|material symbols|awesome|dings/i;
/** Emoji bring their own colours, so they are cut out of the text that is measured. */
const NOT_EMOJI = /[^\p{Emoji_Presentation}\p{Extended_Pictographic}\ufe0f]+/gu;

/** Enough for text of any size. */
const AMPLE = 4.5;
const MAX_PASSES = 25;

/** @type {Subjects} */
export const subjects = new Map();

/** Disabled controls and their labels. @type {Set<Element | null>} */
let inactive = new Set();

/** In the order of measurement: text with boxes of its own, then generated text, innermost first. */
export function collect() {
  const all = curbcut.walk().filter(curbcut.isRendered);
  inactive = new Set(all.filter((e) => curbcut.is(e, DISABLED)).flatMap(labelsOf));
  let passes = 0;
  return [...all.flatMap(wordingsOf), ...all.reverse().flatMap(generated)].flatMap((wording) => {
    const colours = computedColours(wording);
    const ample = colours !== null && colours.ratio >= AMPLE;
    if ((ample && passes >= MAX_PASSES) || !isSeen(wording.element)) return [];
    const subject = subjectOf(wording, colours);
    if (ample) passes++;
    if (ample || subject.exempt || subject.alpha === 0) return subject;
    // Only text in plain view is blamed without a look at its pixels.
    const [sighting] = colours?.even ? locate([subject.key]) : [];
    if (sighting?.boxes.length > 0) {
      return sighting.boxes.some((box) => box.x + box.width > 0 && box.y + box.height > 0)
        ? subject
        : [];
    }
    return { ...subject, computed: null };
  });
}

/** @param {Element} element @returns {Wording[]} */
export function wordingsOf(element) {
  return [...written(element), ...entered(element)];
}

/** @param {Wording} wording @param {Inked | null} colours */
export function subjectOf({ element, part, text, style, rects }, colours) {
  const key = `${curbcut.frame?.owner ?? ""}#${subjects.size}`;
  subjects.set(key, { element, rects });
  const svg = element instanceof SVGTextContentElement;
  const alpha = svg
    ? alphaOf(style.fill) * Number(style.fillOpacity)
    : alphaOf(style.webkitTextFillColor);
  return {
    key,
    element: curbcut.describe(element),
    part,
    text: text.replace(/\s+/g, " ").trim().slice(0, 60).toWellFormed(),
    size: parseFloat(style.fontSize) * scaleOf(element),
    weight: Number(style.fontWeight),
    alpha: alpha === 0 && showsBackground(element) ? 1 : alpha,
    outlined: svg ? style.stroke !== "none" : parseFloat(style.webkitTextStrokeWidth) > 0,
    exempt:
      isInactive(element) ||
      !/[\p{L}\p{N}]/u.test(text) ||
      ICON_FONT.test(style.fontFamily.split(",")[0]),
    doubt: doubtAbout(element, text),
    computed:
      colours &&
      [colours.foreground, colours.background].map((c) => parseInt(paints.hex(c).slice(1), 16)),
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
  const found = paints.pseudos(element).flatMap((style) => {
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
  return colour === "none" ? 0 : Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(colour)?.[1] ?? 1);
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

/** Why an exception may apply. @param {Element} element @param {string} text */
function doubtAbout(element, text) {
  const near = [element, curbcut.parent(element)];
  const hints = near.map((e) => `${e?.getAttribute("class")} ${e?.getAttribute("id")}`).join(" ");
  if (text.trim().length <= 40 && /logo(?!ut|n|ff)|brand|wordmark/i.test(hints)) return "a logo";
  if (
    text.trim().length === 1 &&
    (/x/i.test(text) || near.some((e) => e?.hasAttribute("aria-label")))
  )
    return "a symbol";
  return curbcut.closest(element, "[aria-hidden=true i], [role=img i]") ? "decoration" : "";
}
