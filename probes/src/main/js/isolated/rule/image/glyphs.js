// Finds rows of letter-like shapes in a picture. Nothing is read: shapes are only measured.

const MIN_GLYPH_HEIGHT = 5;
/** More shapes than this are the grain of a photograph, or a whole scanned page. */
const MAX_SHAPES = 3000;

/** A connected patch. `runs` counts its horizontal strokes, row by row.
 * @typedef {{left: number, right: number, top: number, bottom: number, area: number,
 *   runs: number, high: boolean, into: Shape | null}} Shape
 */

/** @param {Shape} shape */
const tall = (shape) => shape.bottom - shape.top;
/** @param {Shape} shape */
const wide = (shape) => shape.right - shape.left;
/** @param {number[]} values */
const middleOf = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {Shape} shape */
function wholeOf(shape) {
  let whole = shape;
  while (whole.into) whole = whole.into;
  if (shape !== whole) shape.into = whole;
  return whole;
}

/** Joins each run of pixels to those that it touches in the row above.
 * @param {Uint8Array} plane @param {number} width @param {number} level
 */
function shapesIn(plane, width, level) {
  /** @type {Shape[]} */
  const shapes = [];
  /** @type {{left: number, right: number, shape: Shape}[]} */
  let above = [];
  for (let y = 0, start = 0; start < plane.length; y++, start += width) {
    const runs = [];
    for (let left = 0, right = 0, first = 0; left < width; left = right) {
      const high = plane[start + left] > level;
      while (right < width && plane[start + right] > level === high) right++;
      while (first < above.length && above[first].right < left) first++;
      let shape = null;
      for (let i = first; i < above.length && above[i].left <= right; i++) {
        const other = wholeOf(above[i].shape);
        if (other.high !== high || other === shape) continue;
        if (!shape) {
          shape = other;
          continue;
        }
        other.into = shape;
        shape.left = Math.min(shape.left, other.left);
        shape.right = Math.max(shape.right, other.right);
        shape.top = Math.min(shape.top, other.top);
        shape.area += other.area;
        shape.runs += other.runs;
      }
      if (!shape) {
        shape = { left, right, top: y, bottom: y, area: 0, runs: 0, high, into: null };
        shapes.push(shape);
      }
      shape.left = Math.min(shape.left, left);
      shape.right = Math.max(shape.right, right);
      shape.bottom = y + 1;
      shape.area += right - left;
      shape.runs++;
      runs.push({ left, right, shape });
    }
    above = runs;
  }
  return shapes.filter((shape) => !shape.into);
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

/** @type {Glyphs} */
export const glyphs = {
  rows(plane, width, level) {
    const shapes = shapesIn(plane, width, level).filter(
      (shape) =>
        tall(shape) >= MIN_GLYPH_HEIGHT &&
        wide(shape) <= 8 * tall(shape) &&
        wide(shape) < 0.8 * width &&
        shape.area >= 0.12 * wide(shape) * tall(shape),
    );
    const largest = shapes.sort((a, b) => tall(b) - tall(a)).slice(0, MAX_SHAPES);
    return chainsOf(largest).flatMap(rowOf);
  },
};
