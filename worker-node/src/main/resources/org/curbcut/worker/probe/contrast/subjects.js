// Finds a frame's text and images. The fields are those of Subject.

/* exported collect */

const DISABLED = ":disabled, [aria-disabled=true i]";
const FIELDS = `textarea, option, select, input:not([type=checkbox i], [type=radio i], [type=range i],
  [type=color i], [type=image i], [type=hidden i])`;
const ICON_FONT = /icon|material symbols|awesome|dings/i;
/** Emoji bring their own colours, so they are cut out of the text that is measured. */
const NOT_EMOJI = /[^\p{Emoji_Presentation}\p{Extended_Pictographic}\ufe0f]+/gu;

/** @type {Subjects} */
const subjects = new Map();

/** In the order of measurement: text with boxes of its own, then generated text, innermost first. */
function collect() {
  const all = curbcut.walk().filter(curbcut.isRendered);
  const inactive = new Set(all.filter((e) => e.matches(DISABLED)).flatMap(labelsOf));
  const exact = all.flatMap((e) => [...written(e), ...entered(e), ...pictured(e)]);
  return [...exact, ...all.reverse().flatMap(generated)]
    .filter(({ element }) => isSeen(element))
    .map(({ element, part, text, style, rects }) => {
      const key = `${curbcut.frame?.owner ?? ""}#${subjects.size}`;
      subjects.set(key, { element, rects });
      const svg = element instanceof SVGTextContentElement;
      const outlined = svg ? style.stroke !== "none" : parseFloat(style.webkitTextStrokeWidth) > 0;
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
        outlined,
        exempt:
          isInactive(element, inactive) ||
          (part !== "image" &&
            (!/[\p{L}\p{N}]/u.test(text) || ICON_FONT.test(style.fontFamily.split(",")[0]))),
        doubt: doubtAbout(element, text),
        broken: element instanceof HTMLImageElement && element.naturalWidth === 0,
      };
    });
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
  const found = ["::before", "::after"].flatMap((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    if (style.content === "none" || style.display === "none") return [];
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

/** An image with room for a word. @param {Element} element */
function pictured(element) {
  const style = getComputedStyle(element);
  const tiled = style.backgroundRepeat !== "no-repeat" && style.backgroundSize === "auto";
  const background =
    style.backgroundImage.includes("url(") && !(tiled && element.textContent?.trim());
  if (
    !background &&
    !element.matches("img, canvas, video, svg, embed, object, input[type=image i]")
  )
    return [];
  const { width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) < 9 || Math.max(width, height) <= 32) return [];
  const text = element.getAttribute("alt") ?? element.getAttribute("aria-label") ?? "";
  return [{ element, part: "image", text, style, rects: () => [element.getBoundingClientRect()] }];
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

/** @param {Element | null} element @param {Set<Element | null>} inactive @returns {boolean} */
function isInactive(element, inactive) {
  return (
    element !== null &&
    inactive.size > 0 &&
    (inactive.has(element) || isInactive(curbcut.parent(element), inactive))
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
