// Tells from a picture's pixels how much of it is lettering, and in which colours.

import * as curbcut from "curbcut";
import { contrastRatio } from "./colours.js";
import { glyphRows } from "./glyphs.js";

const MAIN_COLOURS = 5;
const SAME_COLOUR = 24;
/** A picture whose commonest colour covers this much is drawn, not photographed. */
const FLAT_SHARE = 0.4;
/** Drawn paper, even a gradient, changes by less than this from pixel to pixel. A photograph does not. */
const GRAIN = 2;
/** A square up to this wide, in the pixels that are read, has no room for joined-up writing. */
const ICON = 128;
const CLEAR = [0, 0, 0, 0];

/** The main colours in a box, commonest first, each with its share.
 * @param {ImageData} pixels @param {Box} box
 */
function paletteOf({ data, width }, box) {
  const step = Math.max(1, Math.floor(Math.sqrt((box.width * box.height) / 6000)));
  /** @type {Map<number, number>} */
  const counts = new Map();
  let total = 0;
  for (let y = box.y; y < box.y + box.height; y += step) {
    for (let x = box.x + (y % step); x < box.x + box.width; x += step, total++) {
      const i = (y * width + x) * 4;
      const key = data[i + 3] < 128 ? -1 : (data[i] << 16) | (data[i + 1] << 8) | data[i + 2];
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  /** @type {{colour: Rgba, share: number}[]} */
  const main = [];
  for (const [key, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    const [red, green, blue] = [key >> 16, (key >> 8) & 255, key & 255];
    const like = main.find(
      ({ colour: c }) =>
        key >= 0 &&
        c !== CLEAR &&
        Math.max(Math.abs(c[0] - red), Math.abs(c[1] - green), Math.abs(c[2] - blue)) < SAME_COLOUR,
    );
    if (like) like.share += count / total;
    else if (main.length < 4 * MAIN_COLOURS) {
      main.push({ colour: key < 0 ? CLEAR : [red, green, blue, 1], share: count / total });
    }
  }
  return main.sort((a, b) => b.share - a.share).slice(0, MAIN_COLOURS);
}

/** For each pixel, its lightness and how far it is from the paper's colour.
 * @param {ImageData} pixels @param {Rgba[]} palette
 */
function planesOf({ data }, palette) {
  // What is transparent is put on a ground that the picture's own colour stands out from.
  const drawn = palette.find((colour) => colour !== CLEAR) ?? CLEAR;
  const ground = drawn[0] + drawn[1] + drawn[2] > 450 ? 0 : 255;
  const [r, g, b] = palette[0] === CLEAR ? [ground, ground, ground] : palette[0];
  const light = new Uint8Array(data.length / 4);
  const apart = new Uint8Array(data.length / 4);
  const whole = new Int32Array(data.buffer);
  for (let p = 0, i = 0; p < light.length; p++, i += 4) {
    // Most pixels of a drawing repeat their neighbour.
    if (p > 0 && whole[p] === whole[p - 1]) {
      light[p] = light[p - 1];
      apart[p] = apart[p - 1];
      continue;
    }
    const alpha = data[i + 3] / 255;
    const rest = ground * (1 - alpha);
    const red = data[i] * alpha + rest;
    const green = data[i + 1] * alpha + rest;
    const blue = data[i + 2] * alpha + rest;
    light[p] = 0.3 * red + 0.59 * green + 0.11 * blue;
    apart[p] = Math.max(Math.abs(red - r), Math.abs(green - g), Math.abs(blue - b));
  }
  return { light, apart };
}

/** @param {Uint8Array} plane @param {number[]} shares of the plane's range */
function levelsOf(plane, shares) {
  let [low, high] = [255, 0];
  for (let p = 0; p < plane.length; p++) {
    if (plane[p] < low) low = plane[p];
    if (plane[p] > high) high = plane[p];
  }
  return high - low < 10 ? [] : shares.map((share) => low + (high - low) * share);
}

/** Each level finds the same rows again; the surest and longest stand for the rest. @param {Row[]} rows */
function distinctRows(rows) {
  /** @type {Row[]} */
  const kept = [];
  for (const row of rows.sort((a, b) => +b.sure - +a.sure || b.width - a.width)) {
    const seen = kept.some((other) => {
      const { width, height } = curbcut.intersect(row, other);
      return width * height > 0.4 * row.width * row.height;
    });
    if (!seen) kept.push(row);
  }
  return kept;
}

/** How the picture's edges and colour divide between its rows and the rest.
 * @param {Uint8Array} apart @param {number} width @param {Row[]} rows
 */
function layoutOf(apart, width, rows) {
  const written = new Uint8Array(apart.length);
  for (const { x, y, width: length, height } of rows) {
    // The margin takes in dots, accents and punctuation.
    const margin = Math.ceil(height / 3);
    for (let line = Math.max(0, y - margin); line < y + height + margin; line++) {
      const start = line * width;
      const end = Math.min(width, x + length + 2 * margin);
      written.fill(1, start + Math.max(0, x - 2 * margin), start + end);
    }
  }
  const sharp = Math.max(8, Math.min(40, levelsOf(apart, [0.25])[0] ?? 0));
  const frame = Math.ceil(width / 25);
  let [inRows, elsewhere, artwork, busyLines, drawnLines, left, right] = [0, 0, 0, 0, 0, width, 0];
  for (let start = 0; start < apart.length; start += width) {
    let [edges, slope] = [0, 0];
    for (let p = start + frame + 2; p < start + width - frame; p++) {
      const change = apart[p] - apart[p - 2];
      const now = change > sharp ? 1 : change < -sharp ? -1 : 0;
      if (now !== 0 && now !== slope) {
        edges++;
        left = Math.min(left, p - start);
        right = Math.max(right, p - start);
        if (written[p]) inRows++;
        else elsewhere++;
      }
      slope = now;
      if (!written[p] && (apart[p] > 2 * SAME_COLOUR || Math.abs(change) > GRAIN)) artwork++;
    }
    // A plain shape crosses a line twice; three letters do so six times or more.
    if (edges >= 7) busyLines++;
    if (edges >= 3) drawnLines++;
  }
  // Joined-up writing and short words form no row, but are busy, and wider than an icon is.
  const scribbled = busyLines >= 6 && right - left >= 1.6 * drawnLines;
  return { share: inRows / (inRows + elsewhere || 1), artwork: artwork / apart.length, scribbled };
}

/** @param {ImageData} pixels @param {Row} row */
function inkOf(pixels, { x, y, width, height }) {
  const top = Math.max(0, y - 3);
  const box = { x, y: top, width, height: Math.min(pixels.height, y + height + 3) - top };
  const [paper, ...others] = paletteOf(pixels, box);
  const drawn = others.filter(({ colour }) => colour !== CLEAR);
  if (paper.share < 0.45 || drawn.length === 0) return null;
  // The other colours are the letters' soft edges, which lie between ink and paper.
  if (paper.colour !== CLEAR) {
    drawn.sort(
      (a, b) => contrastRatio(b.colour, paper.colour) - contrastRatio(a.colour, paper.colour),
    );
  }
  return { ink: drawn[0].colour, paper: paper.colour };
}

/** @type {(pixels: ImageData) => Look} */
export function scanLettering(pixels) {
  const { width, height } = pixels;
  const main = paletteOf(pixels, { x: 0, y: 0, width, height });
  const palette = main.map(({ colour }) => colour);
  const flat = main[0].share >= FLAT_SHARE;
  const { light, apart } = planesOf(pixels, palette);
  const found = distinctRows([
    ...levelsOf(light, [0.15, 0.4, 0.6, 0.85]).flatMap((at) => glyphRows(light, width, at)),
    ...levelsOf(apart, flat ? [0.12, 0.5] : []).flatMap((at) => glyphRows(apart, width, at)),
  ]);
  // In a photograph, a few small shapes fall into line by chance.
  const rows = found.filter((row) => flat || (row.sure && (row.letters >= 6 || row.height >= 14)));
  // A photograph without rows has no lettering, however its edges lie.
  const { share, artwork, scribbled } =
    flat || rows.length > 0
      ? layoutOf(apart, width, rows)
      : { share: 0, artwork: 1, scribbled: false };
  const iconic = width <= ICON && width < 1.3 * height;
  const possible = rows.length > 0 || (flat && scribbled && !iconic) ? "possible" : "none";
  const inks = rows.slice(0, 40).map((row) => inkOf(pixels, row));
  // Windows and railings stand in rows too, but not in one ink on even paper.
  const isPrinted = (/** @type {number} */ i) => flat || Boolean(inks[i]);
  return {
    lettering: rows.some((row, i) => row.sure && isPrinted(i)) ? "certain" : possible,
    rows: rows.length,
    letters: rows.reduce((sum, row) => sum + row.letters, 0),
    size: Math.max(0, ...rows.map((row) => row.height)) / height,
    share,
    artwork,
    palette,
    inks,
  };
}
