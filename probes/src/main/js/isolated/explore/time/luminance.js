// The general and red flash thresholds, applied to a series of frames.

import * as curbcut from "curbcut";

/** Ten degrees of the visual field at the usual distance, in CSS pixels. */
const FIELD = { width: 341, height: 256 };
const CELL = 16;
/** Three flashes are six swings; a seventh within the second is too many. */
const MOST_SWINGS = 6;

const LINEAR = Array.from({ length: 256 }, (_, value) => {
  const share = value / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
});

/** Follows one value of one cell from extreme to extreme. */
class Swings {
  /** @type {number[]} */
  times = [];
  direction = 0;
  low = Infinity;
  high = -Infinity;

  /** @param {number} least the smallest change that counts @param {number} ceiling for its lower end */
  constructor(least, ceiling) {
    this.least = least;
    this.ceiling = ceiling;
  }

  /** Says whether the value completes a swing. @param {number} value @param {number} at */
  add(value, at) {
    this.low = Math.min(this.low, value);
    this.high = Math.max(this.high, value);
    const rose = this.direction <= 0 && value - this.low >= this.least && this.low < this.ceiling;
    const fell = this.direction >= 0 && this.high - value >= this.least && value < this.ceiling;
    if (!rose && !fell) return false;
    this.direction = rose ? 1 : -1;
    this.low = this.high = value;
    // Exactly three flashes a second are allowed, also when frames are timed a little early.
    this.times = [...this.times.filter((time) => at - time < 960), at];
    return true;
  }
}

/** @param {Uint8ClampedArray} one @param {Uint8ClampedArray} other */
function isSame(one, other) {
  for (let i = 0; i < one.length; i++) if (one[i] !== other[i]) return false;
  return true;
}

/** The most marked cells that one visual field holds. @param {boolean[]} marked @param {number} columns */
const densest = (marked, columns) => {
  const across = Math.round(FIELD.width / CELL);
  const down = Math.round(FIELD.height / CELL);
  const rows = marked.length / columns;
  let most = 0;
  for (let top = 0; top <= Math.max(0, rows - down); top++) {
    const counts = new Array(columns).fill(0);
    for (let i = top * columns; i < Math.min(rows, top + down) * columns; i++) {
      if (marked[i]) counts[i % columns]++;
    }
    let sum = 0;
    counts.forEach(
      (count, x) => (most = Math.max(most, (sum += count - (counts[x - across] ?? 0)))),
    );
  }
  return most;
};

/** The least area, in CSS pixels, whose flashing matters. */
export const FLASH_AREA = (FIELD.width * FIELD.height) / 4;

/** For frames that are shown at this size. @param {number} width @param {number} height @returns {FlashMeter} */
export function createMeter(width, height) {
  const columns = Math.max(1, Math.round(Math.min(width, 1920) / CELL));
  const rows = Math.max(1, Math.round(Math.min(height, 1080) / CELL));
  const cellArea = (Math.min(width, 1920) / columns) * (Math.min(height, 1080) / rows);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(columns, rows).getContext("2d", { willReadFrequently: true })
  );
  const light = Array.from({ length: columns * rows }, () => new Swings(0.1, 0.8));
  const redness = light.map(() => new Swings(20, Infinity));
  let last = new Uint8ClampedArray();
  /** @type {FlashMeter} */
  const meter = {
    swings: 0,
    large: width * height > FLASH_AREA / 2,
    excess: null,
    add(frame, at) {
      context.fillStyle = "white";
      context.fillRect(0, 0, columns, rows);
      context.drawImage(frame, 0, 0, columns, rows);
      const { data } = context.getImageData(0, 0, columns, rows);
      if (isSame(data, last)) return false;
      const first = !last.length;
      last = data;
      let swung = 0;
      for (let i = 0; i < light.length; i++) {
        const [r, g, b] = [LINEAR[data[4 * i]], LINEAR[data[4 * i + 1]], LINEAR[data[4 * i + 2]]];
        const general = light[i].add(0.2126 * r + 0.7152 * g + 0.0722 * b, at);
        const red = redness[i].add(r >= 0.8 * (r + g + b) ? (r - g - b) * 320 : 0, at);
        if (general || red) swung++;
      }
      if (swung * cellArea > FLASH_AREA / 2) meter.swings++;
      for (const cells of swung && !meter.excess ? [light, redness] : []) {
        const fast = cells.map(
          ({ times }) => at - (times.at(-1 - MOST_SWINGS) ?? -Infinity) < 1000,
        );
        const area = fast.includes(true) ? Math.round(densest(fast, columns) * cellArea) : 0;
        if (area <= FLASH_AREA) continue;
        const { times } = cells[fast.indexOf(true)];
        const flashes =
          Math.round(5000 * ((times.length - 1) / (Number(times.at(-1)) - times[0]))) / 10;
        meter.excess ??= { flashes, area, red: cells === redness };
      }
      return !first;
    },
  };
  return meter;
}

/** Uneven, so that no steady rhythm falls between the shots. */
export const SHOT_GAPS_MS = [29, 41, 33];

/** @param {Element} element */
export function meterFor(element) {
  const { width, height } = element.getBoundingClientRect();
  return createMeter(width, height);
}

/**
 * Java: `FlashReading`.
 * @param {Element} element @param {Pick<FlashMeter, "excess">} meter
 * @param {string | null} unread what was left out @param {number} seconds how much of a video was read
 */
export const flashNote = (element, { excess }, unread = null, seconds = 0) => ({
  element: curbcut.identify(element),
  excess,
  unread,
  seconds,
});
