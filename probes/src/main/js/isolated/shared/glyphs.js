// Finds rows of letter-like shapes in a picture. Nothing is read: shapes are only measured.

const MIN_GLYPH_HEIGHT = 5;
/** More shapes than this are the grain of a photograph, or a whole scanned page. */
const MAX_SHAPES = 3000;

/** A connected patch. `runs` counts its horizontal strokes, row by row.
 * @typedef {{left: number, right: number, top: number, bottom: number, area: number,
 *   runs: number, high: boolean}} Shape
 */

/** @param {Shape} shape */
const tall = (shape) => shape.bottom - shape.top;
/** @param {Shape} shape */
const wide = (shape) => shape.right - shape.left;
/** @param {number[]} values */
const middleOf = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The fields of a shape while it is being built. A photograph has too many for objects. */
const [LEFT, RIGHT, TOP, BOTTOM, AREA, RUNS, HIGH, INTO, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
let table = new Int32Array(0);

/** The place in the table of the shape that this one has become a part of. @param {number} shape */
function wholeOf(shape) {
  let whole = shape;
  while (table[whole + INTO] >= 0) whole = table[whole + INTO];
  if (shape !== whole) table[shape + INTO] = whole;
  return whole;
}

/** @param {number} shape @param {number} other */
function absorb(shape, other) {
  table[other + INTO] = shape;
  table[shape + LEFT] = Math.min(table[shape + LEFT], table[other + LEFT]);
  table[shape + RIGHT] = Math.max(table[shape + RIGHT], table[other + RIGHT]);
  table[shape + TOP] = Math.min(table[shape + TOP], table[other + TOP]);
  table[shape + AREA] += table[other + AREA];
  table[shape + RUNS] += table[other + RUNS];
}

/** Joins each run of pixels to those that it touches in the row above, and says how far the table is filled.
 * @param {Uint8Array} plane @param {number} width @param {number} level
 */
function fillTable(plane, width, level) {
  if (table.length < plane.length * FIELDS) table = new Int32Array(plane.length * FIELDS);
  let filled = 0;
  // Each run has its left end, its right end and its shape.
  let above = new Int32Array(width * 3);
  let runs = new Int32Array(width * 3);
  for (let y = 0, start = 0, aboveEnd = 0; start < plane.length; y++, start += width) {
    let end = 0;
    for (let left = 0, right = 0, first = 0; left < width; left = right) {
      const high = plane[start + left] > level;
      while (right < width && plane[start + right] > level === high) right++;
      while (first < aboveEnd && above[first + 1] < left) first += 3;
      let shape = -1;
      for (let i = first; i < aboveEnd && above[i] <= right; i += 3) {
        const other = wholeOf(above[i + 2]);
        if (table[other + HIGH] !== +high || other === shape) continue;
        if (shape < 0) shape = other;
        else absorb(shape, other);
      }
      if (shape < 0) {
        shape = filled;
        filled += FIELDS;
        table[shape + LEFT] = left;
        table[shape + TOP] = y;
        table[shape + RIGHT] = table[shape + AREA] = table[shape + RUNS] = 0;
        table[shape + HIGH] = +high;
        table[shape + INTO] = -1;
      }
      table[shape + LEFT] = Math.min(table[shape + LEFT], left);
      table[shape + RIGHT] = Math.max(table[shape + RIGHT], right);
      table[shape + BOTTOM] = y + 1;
      table[shape + AREA] += right - left;
      table[shape + RUNS]++;
      runs[end++] = left;
      runs[end++] = right;
      runs[end++] = shape;
    }
    [above, runs, aboveEnd] = [runs, above, end];
  }
  return filled;
}

/** The shapes that are tall enough to be letters.
 * @param {Uint8Array} plane @param {number} width @param {number} level
 */
function shapesIn(plane, width, level) {
  /** @type {Shape[]} */
  const shapes = [];
  for (let at = 0, filled = fillTable(plane, width, level); at < filled; at += FIELDS) {
    if (table[at + INTO] >= 0 || table[at + BOTTOM] - table[at + TOP] < MIN_GLYPH_HEIGHT) continue;
    const [left, right, top, bottom, area, runs, high] = table.subarray(at, at + FIELDS);
    shapes.push({ left, right, top, bottom, area, runs, high: high === 1 });
  }
  return shapes;
}

/** Strings shapes together from left to right. @param {Shape[]} shapes */
function chainsOf(shapes) {
  /** @type {Shape[][]} */
  const chains = [];
  /** @type {Shape[][]} */
  let open = [];
  for (const shape of shapes.toSorted((a, b) => a.left - b.left)) {
    open = open.filter((c) => shape.left - c[c.length - 1].right <= 1.6 * tall(c[c.length - 1]));
    const chain = open.find((c) => {
      const last = c[c.length - 1];
      const least = Math.min(tall(last), tall(shape));
      return (
        last.high === shape.high &&
        Math.max(tall(last), tall(shape)) <= 2.1 * least &&
        shape.left >= last.right - 0.35 * least &&
        Math.min(last.bottom, shape.bottom) - Math.max(last.top, shape.top) >= 0.65 * least
      );
    });
    if (chain) chain.push(shape);
    else {
      chains.push([shape]);
      open.push(chains[chains.length - 1]);
    }
  }
  return chains;
}

/** @param {Shape[]} chain @returns {Row[]} */
function rowOf(chain) {
  if (chain.length < 3) return [];
  const height = middleOf(chain.map(tall));
  const baseline = middleOf(chain.map((shape) => shape.bottom));
  /** @param {(shape: Shape) => boolean} test */
  const share = (test) => chain.filter(test).length / chain.length;
  const standing = share((s) => Math.abs(s.bottom - baseline) <= Math.max(1, height * 0.07));
  // Bars and dots are solid, and a row of pixels crosses them once.
  const stroked = share((s) => s.runs >= 1.2 * tall(s) && s.area < 0.82 * wide(s) * tall(s));
  const step = Math.max(1.5, height / 10);
  const forms = new Set(
    chain.map((s) => [wide(s), tall(s), s.area / height].map((n) => Math.round(n / step)).join()),
  );
  const thin = share((s) => s.area / s.runs <= 0.5 * tall(s));
  if (standing < 0.6 || stroked < 0.3 || thin < 0.6 || forms.size < 2) return [];
  const gap = middleOf(chain.slice(1).map((shape, i) => shape.left - chain[i].right));
  // Icons in a row are all about square, and stand further apart.
  const square = share((s) => Math.abs(wide(s) / tall(s) - 1.05) < 0.15);
  const letters = chain.reduce((n, s) => n + Math.max(1, Math.round(wide(s) / tall(s) / 0.85)), 0);
  const y = Math.min(...chain.map((shape) => shape.top));
  return [
    {
      x: chain[0].left,
      y,
      width: chain[chain.length - 1].right - chain[0].left,
      height: Math.max(...chain.map((shape) => shape.bottom)) - y,
      letters,
      sure:
        letters >= 4 &&
        standing >= 0.66 &&
        stroked >= 0.45 &&
        forms.size >= 3 &&
        gap <= 0.45 * height &&
        (square < 0.8 || gap <= 0.15 * height),
    },
  ];
}

/**
 * The rows formed by the pixels on either side of a level, in a plane of one byte a pixel.
 * @type {(plane: Uint8Array, width: number, level: number) => Row[]}
 */
export function glyphRows(plane, width, level) {
  const shapes = shapesIn(plane, width, level).filter(
    (shape) =>
      wide(shape) <= 8 * tall(shape) &&
      wide(shape) < 0.8 * width &&
      shape.area >= 0.12 * wide(shape) * tall(shape),
  );
  const largest = shapes.sort((a, b) => tall(b) - tall(a)).slice(0, MAX_SHAPES);
  return chainsOf(largest).flatMap(rowOf);
}
