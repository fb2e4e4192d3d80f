// Colour arithmetic.

const COLOUR_FUNCTION = /(?:rgba?|hsla?|color|(?:ok)?l(?:ab|ch))\([^()]*\)|#[\da-f]{3,8}\b/gi;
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
export function luminance(colour) {
  const [red, green, blue] = colour
    .map((level) => Math.round(level) / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * Any CSS colour. What is no colour is transparent.
 * @type {(css: string) => Rgba}
 */
export function parseColour(css) {
  let colour = parsed.get(css);
  if (!colour) {
    const levels = /^rgba?\(([\d., ]+)\)$/.exec(css)?.[1].split(",").map(Number) ?? [];
    colour = levels.length >= 3 ? [...levels, 1].slice(0, 4) : sampleColour(css);
    parsed.set(css, colour);
  }
  return colour;
}

/**
 * The colours in a value such as a gradient or a shadow.
 * @type {(css: string) => Rgba[]}
 */
export const coloursIn = (css) => (css.match(COLOUR_FUNCTION) ?? []).map(parseColour);

/** @type {(top: Rgba, under: Rgba) => Rgba} */
export const layOver = (top, under) => [
  ...[0, 1, 2].map((i) => top[i] * top[3] + under[i] * (1 - top[3])),
  1,
];

/** @type {(one: Rgba, other: Rgba) => number} */
export function contrastRatio(one, other) {
  const [a, b] = [luminance(one) + 0.05, luminance(other) + 0.05];
  return a > b ? a / b : b / a;
}

/**
 * A ratio cut to two decimals, so that a failing one never reads as its threshold.
 * @type {(ratio: number) => number}
 */
export const shownRatio = (ratio) => Math.floor(ratio * 100 + 1e-9) / 100;

/** @type {(colour: Rgba) => string} */
export const hexOf = (colour) =>
  `#${[0, 1, 2].map((i) => Math.round(colour[i]).toString(16).padStart(2, "0")).join("")}`;

/**
 * The greatest difference in any one channel.
 * @type {(one: Rgba, other: Rgba) => number}
 */
export const colourDistance = (one, other) =>
  Math.max(...[0, 1, 2].map((i) => Math.abs(one[i] - other[i])));

/**
 * The everyday name of the hue; empty for greys.
 * @type {(colour: Rgba) => string}
 */
export function hueOf([red, green, blue]) {
  const [high, low] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  // A pale tint shows its hue with less saturation than a dark shade, such as slate, does.
  if (high - low < (low > 190 ? 18 : 45)) return "";
  const turn = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  const angle = ((turn * 180) / Math.PI + 360) % 360;
  return HUES.find(([limit]) => angle < limit)?.[1] ?? "";
}

/**
 * Whether two colours differ in hue, and too little in lightness to be told apart without it.
 * @type {(one: Rgba, other: Rgba) => boolean}
 */
export const differOnlyInHue = (one, other) =>
  hueOf(one) !== hueOf(other) && colourDistance(one, other) > 15 && contrastRatio(one, other) < 3;

/** As Java holds a colour: `0xRRGGBB`. @param {Rgba} colour */
export const packed = (colour) => parseInt(hexOf(colour).slice(1), 16);
