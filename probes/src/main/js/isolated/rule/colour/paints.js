// What paints.d.ts calls Paints.

import * as curbcut from "curbcut";

const COLOUR_FUNCTION = /(?:rgba?|hsla?|color|(?:ok)?l(?:ab|ch))\([^()]*\)|#[\da-f]{3,8}\b/gi;
const LOGO_NAME = /logo(?!ut|n\b|ff)|wordmark|brand(?!s?[ -]new)/i;

/** Each name holds up to its angle on the colour wheel. @type {[number, string][]} */
const HUES = [
  [15, "red"],
  [42, "orange"],
  [68, "yellow"],
  [175, "green"],
  [255, "blue"],
  [300, "purple"],
  [338, "pink"],
  [361, "red"],
];

/** @type {Map<string, Rgba>} */
const parsed = new Map();
/** @type {Ruling[] | undefined} */
let rulings;

/** Leaves other colour spaces and keywords to the browser. @param {string} css */
function sampleColour(css) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen || !CSS.supports("color", css)) return [0, 0, 0, 0];
  pen.fillStyle = css;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

/** @param {Rgba} colour */
function luminance(colour) {
  const [red, green, blue] = colour
    .map((level) => Math.round(level) / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @param {Ruling["root"]} root @param {CSSStyleSheet | CSSRule | null} holder
 * @param {string} outer the selector of the rule around it
 * @returns {Ruling[]}
 */
function rulingsIn(root, holder, outer) {
  if (!holder || ("disabled" in holder && holder.disabled)) return [];
  const media = "media" in holder ? String(holder.media) : "";
  if (media && !matchMedia(media).matches) return [];
  if (holder instanceof CSSImportRule) return rulingsIn(root, holder.styleSheet, "");
  if (holder instanceof CSSSupportsRule && !CSS.supports(holder.conditionText)) return [];
  const own = [];
  if (holder instanceof CSSStyleRule) {
    outer = outer ? holder.selectorText.replaceAll("&", `:is(${outer})`) : holder.selectorText;
    own.push({ root, selector: outer, rule: holder });
  }
  try {
    const inner = [.../** @type {CSSRuleList} */ (Reflect.get(holder, "cssRules") ?? [])];
    return [...own, ...inner.flatMap((rule) => rulingsIn(root, rule, outer))];
  } catch {
    // A sheet from another origin, which has not loaded either.
    return own;
  }
}

/** @type {Paints} */
export const paints = {
  parse(css) {
    let colour = parsed.get(css);
    if (!colour) {
      const levels = /^rgba?\(([\d., ]+)\)$/.exec(css)?.[1].split(",").map(Number) ?? [];
      colour = levels.length >= 3 ? [...levels, 1].slice(0, 4) : sampleColour(css);
      parsed.set(css, colour);
    }
    return colour;
  },
  within: (css) => (css.match(COLOUR_FUNCTION) ?? []).map(paints.parse),
  over: (top, under) => [...[0, 1, 2].map((i) => top[i] * top[3] + under[i] * (1 - top[3])), 1],
  ratio(one, other) {
    const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
    return a > b ? a / b : b / a;
  },
  shown: (ratio) => Math.floor(ratio * 100 + 1e-9) / 100,
  hex: (colour) =>
    `#${[0, 1, 2].map((i) => Math.round(colour[i]).toString(16).padStart(2, "0")).join("")}`,
  distance: (one, other) => Math.max(...[0, 1, 2].map((i) => Math.abs(one[i] - other[i]))),
  hue([red, green, blue]) {
    const [high, low] = [Math.max(red, green, blue), Math.min(red, green, blue)];
    // A pale tint shows its hue with less saturation than a dark shade, such as slate, does.
    if (high - low < (low > 190 ? 18 : 45)) return "";
    const turn = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
    const angle = ((turn * 180) / Math.PI + 360) % 360;
    return HUES.find(([limit]) => angle < limit)?.[1] ?? "";
  },
  hueOnly: (one, other) =>
    paints.hue(one) !== paints.hue(other) &&
    paints.distance(one, other) > 15 &&
    paints.ratio(one, other) < 3,
  lines(style) {
    const edges = ["border-top", "border-right", "border-bottom", "border-left", "outline"]
      .filter((edge) => !/none|hidden/.test(style.getPropertyValue(`${edge}-style`)))
      .filter((edge) => parseFloat(style.getPropertyValue(`${edge}-width`)) > 0)
      .map((edge) => paints.parse(style.getPropertyValue(`${edge}-color`)));
    const shadows = style.boxShadow.split(/,(?![^(]*\))/).flatMap((shadow) => {
      const [x, y, blur, spread] = (shadow.match(/-?[\d.]+(?=px)/g) ?? []).map(Number);
      const reach = Math.max(Math.abs(x), Math.abs(y)) + spread;
      if (!(reach + blur > 0)) return [];
      // A blur that begins at the box's edge has half its strength there.
      const strength = reach * 2 >= blur ? 1 : 0.5;
      return paints.within(shadow).map((colour) => colour.with(3, colour[3] * strength));
    });
    return [...edges, ...shadows].filter((colour) => colour[3] > 0);
  },
  pseudos: (element) =>
    ["::before", "::after"]
      .map((pseudo) => getComputedStyle(element, pseudo))
      .filter(
        (style) =>
          !/^(none|normal|)$/.test(style.content) &&
          style.display !== "none" &&
          style.visibility === "visible" &&
          style.opacity !== "0" &&
          !/^matrix\(0, 0,|^matrix\(.*, 0, 0, [^,]+, [^,]+\)$/.test(style.transform) &&
          style.scale !== "0",
      ),
  rules: () =>
    (rulings ??= [document, ...curbcut.walk().flatMap((e) => curbcut.shadowRoot(e) ?? [])].flatMap(
      (root) =>
        [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((s) => rulingsIn(root, s, "")),
    )),
  declared: (rule, element, ...properties) =>
    (properties.map((name) => rule.style.getPropertyValue(name)).find(Boolean) ?? "").replace(
      /var\((--[\w-]+)(?:,((?:[^()]|\([^()]*\))*))?\)/g,
      (_, name, fallback) =>
        rule.style.getPropertyValue(name) ||
        getComputedStyle(element).getPropertyValue(name) ||
        (fallback ?? ""),
    ),
  select(root, css) {
    try {
      return [...root.querySelectorAll(css)];
    } catch {
      return [];
    }
  },
  isLogo(element) {
    let near = /** @type {Element | null} */ (element);
    for (let steps = 0; near && steps < 3 && !curbcut.is(near, "body, main"); steps++) {
      const names = ["class", "id", "alt", "aria-label", "title"].map((n) => near?.getAttribute(n));
      const file = near.getAttribute("src")?.replace(/^data:.*/s, "");
      if (LOGO_NAME.test(`${names.join(" ")} ${file}`)) return true;
      near = curbcut.parent(near);
    }
    return false;
  },
};
