// 2.3.1. Canvases, videos and animated images are read directly. Anything else is filmed with
// screenshots, but only if it changes back and forth fast enough and is large enough to matter.

import * as curbcut from "curbcut";
import { mediaDecoder } from "../media/decoder.js";
import { pageClock } from "./clock.js";
import { flashMeters } from "./luminance.js";
import { animatedPictures } from "./pictures.js";

/** One flash at just over three a second. */
const SLOWEST_FLASH_MS = 340;
/** Uneven, so that no steady rhythm falls between the shots. */
const SHOT_GAPS_MS = [29, 41, 33];
const MOST_FILMS = 4;
const VIDEO_SECONDS_READ = 8;
const PAINT = /background|color|opacity|visibility|display|filter|fill|shadow/i;

/** The last few states of each element. @type {WeakMap<Element, {state: string, at: number}[]>} */
const paintHistory = new WeakMap();
/** The largest area at which each flickering element was seen. @type {Map<Element, number>} */
const flickering = new Map();
/** @type {WeakSet<Element>} */
const filmed = new WeakSet();
/** @type {Map<HTMLCanvasElement, FlashMeter>} */
const canvasMeters = new Map();
/** @type {Reported[]} */
const filmReports = [];
/** @type {{subject: Element, meter: FlashMeter, at: number, shots: number} | undefined} */
let film;

/** @param {Element} element */
const areaOf = (element) => {
  if (element === document.body || element === document.documentElement) {
    return innerWidth * innerHeight;
  }
  const { width, height } = element.getBoundingClientRect();
  return width * height;
};

/** @param {Element} element @param {number} area */
const suspect = (element, area) => {
  if (!filmed.has(element)) flickering.set(element, Math.max(area, flickering.get(element) ?? 0));
};

/** @param {Element} element @param {FlashMeter} meter @param {string} [unread] what was left out */
const flashReport = (element, { excess }, unread) => {
  if (excess) {
    const message = `This flashes ${excess.red ? "in saturated red " : ""}about ${excess.flashes} times a second, over ${excess.area} square pixels of one visual field. The limits are 3 times and ${flashMeters.AREA} square pixels.`;
    return curbcut.violation(element, "2.3.1", "flash", message, excess, "critical");
  }
  return unread
    ? curbcut.candidate(element, "2.3.1", "flash", `No flashing was measured, but ${unread}.`)
    : curbcut.pass(element, "2.3.1", "flash", "Its changes stay below the flash thresholds.");
};

/** @param {Element} element */
const meterFor = (element) => {
  const { width, height } = element.getBoundingClientRect();
  return flashMeters.create(width, height);
};

/** Reads the start of each second, and all of it where the picture swings. @param {HTMLVideoElement} video */
const readVideo = async (video) => {
  const meter = meterFor(video);
  const copy = await mediaDecoder.open(video);
  if (!copy) return flashReport(video, meter, "the video could not be read");
  const { duration, videoWidth } = copy.video;
  const stride = Number.isFinite(duration) ? Math.max(1, duration / VIDEO_SECONDS_READ) : 1;
  const end = videoWidth ? Math.min(duration, stride * VIDEO_SECONDS_READ) : 0;
  for (let at = 0, quiet = 0, read = 0; at < end && !meter.excess; read++) {
    const before = meter.swings;
    const frame = await copy.frame(at, 160);
    if (frame) meter.add(frame, at * 1000);
    // The jump to a new second is itself a change, and says nothing.
    quiet = meter.swings > before && quiet > 0 ? 1 : quiet + 1;
    if (quiet > 5) [at, quiet] = [(Math.floor(at / stride) + 1) * stride, 0];
    else at += SHOT_GAPS_MS[read % 3] / 700;
    if (!frame || read > 200) {
      copy.close();
      return flashReport(video, meter, `only its first ${Math.floor(at)} seconds were read`);
    }
  }
  copy.close();
  const partial = videoWidth && duration > VIDEO_SECONDS_READ;
  return flashReport(video, meter, partial ? "the video was only sampled" : undefined);
};

/** @param {Element} element */
const isLarge = (element) => areaOf(element) > flashMeters.AREA && curbcut.isVisible(element);

/** @type {FlashWatch} */
export const flashWatch = {
  notice(records) {
    const at = pageClock.now;
    for (const element of new Set(records.map((record) => record.target))) {
      if (!(element instanceof Element) || filmed.has(element)) continue;
      const paint = (element.getAttribute("style") ?? "").split(";").filter((p) => PAINT.test(p));
      const marks = [...element.attributes].filter((a) => a.name !== "style").map((a) => a.value);
      const state = [...paint, ...marks, element.childElementCount].join();
      const recent = (paintHistory.get(element) ?? []).filter((s) => at - s.at <= SLOWEST_FLASH_MS);
      if (recent.at(-1)?.state === state) continue;
      paintHistory.set(element, [...recent, { state, at }]);
      const returned = recent.some((earlier) => earlier.state === state);
      const recoloured = recent.length >= 2 && paint.some((part) => /background/.test(part));
      if (returned || recoloured) suspect(element, areaOf(element));
    }
  },

  readCanvases() {
    if (!pageClock.now || !canvasMeters.size) {
      for (const canvas of document.querySelectorAll("canvas")) {
        if (curbcut.isVisible(canvas)) canvasMeters.set(canvas, meterFor(canvas));
      }
    }
    return [...canvasMeters]
      .filter(
        ([canvas, meter]) => canvas.width && canvas.height && meter.add(canvas, pageClock.now),
      )
      .map(([canvas]) => canvas);
  },

  noticeAnimations() {
    for (const { effect, playState } of pageClock.animations()) {
      if (!(effect instanceof KeyframeEffect) || !effect.target || playState !== "running")
        continue;
      const { duration, iterations = 1, direction } = effect.getComputedTiming();
      const frames = effect.getKeyframes();
      const swings = Math.max(frames.length - 1, direction?.startsWith("alt") ? 1 : 2);
      const fast = (swings / Number(duration)) * 1000 > 6 || frames.length > 7;
      const paints = frames.some((frame) => Object.keys(frame).some((name) => PAINT.test(name)));
      if (!fast || !paints || swings * iterations <= 6) continue;
      suspect(effect.target, areaOf(effect.target));
    }
    for (const animation of document.querySelectorAll("animate")) {
      const shape = animation.targetElement;
      if (!shape || !PAINT.test(animation.getAttribute("attributeName") ?? "")) continue;
      const swings = animation.getAttribute("values")?.split(";").length ?? 2;
      const [, amount, unit] = /([\d.]+)(ms)?/.exec(animation.getAttribute("dur") ?? "") ?? [];
      if (swings / (Number(amount) / (unit ? 1000 : 1)) > 6) suspect(shape, areaOf(shape));
    }
  },

  isDue: () =>
    filmReports.length < MOST_FILMS &&
    [...flickering.values()].reduce((sum, area) => sum + area, 0) > flashMeters.AREA,

  startFilm() {
    const [[subject]] = [...flickering].sort((a, b) => b[1] - a[1]);
    const holder = curbcut.isRendered(subject) ? subject : curbcut.parent(subject);
    holder?.scrollIntoView({ block: "nearest", behavior: "instant" });
    for (const element of flickering.keys()) {
      const { top, bottom } = element.getBoundingClientRect();
      if (element !== subject && (bottom < 0 || top > innerHeight)) continue;
      filmed.add(element);
      flickering.delete(element);
    }
    for (const animation of pageClock.animations()) {
      if (animation.playState !== "running") continue;
      animation.playbackRate = 0;
      animation.currentTime = Math.max(0, animation.effect?.getComputedTiming().delay ?? 0);
    }
    film = { subject, meter: flashMeters.create(1280, 720), at: 0, shots: 0 };
  },

  async addShot(png) {
    if (!film) return false;
    const { subject, meter } = film;
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    meter.add(await createImageBitmap(new Blob([bytes])), film.at);
    const gap = SHOT_GAPS_MS[film.shots++ % 3];
    film.at += gap;
    if (meter.excess || film.at > (meter.swings ? 1400 : 400)) {
      const brief = meter.swings > 3 && Number(paintHistory.get(subject)?.length) > 0;
      const unread = "it swung in brightness several times, and may have begun before the filming";
      filmReports.push(flashReport(subject, meter, brief && meter.swings < 7 ? unread : undefined));
      return false;
    }
    for (const animation of pageClock.animations()) {
      if (animation.playState !== "running") continue;
      animation.playbackRate = 0;
      animation.currentTime = Number(animation.currentTime) + gap;
    }
    for (const drawing of document.querySelectorAll("svg:has(animate)")) {
      /** @type {SVGSVGElement} */ (drawing).pauseAnimations();
      /** @type {SVGSVGElement} */ (drawing).setCurrentTime(film.at / 1000);
    }
    await pageClock.run(pageClock.now + gap);
    return true;
  },

  async report() {
    const items = [...filmReports];
    if (filmReports.length === MOST_FILMS && flickering.size) {
      const message = "This flickers too, and was not filmed.";
      items.push(curbcut.candidate([...flickering.keys()][0], "2.3.1", "flash", message));
    }
    for (const [canvas, meter] of canvasMeters) {
      if (meter.swings) items.push(flashReport(canvas, meter));
    }
    for (const { element, play } of await animatedPictures.find()) {
      if (!isLarge(element)) continue;
      const meter = meterFor(element);
      const whole = await play(meter.add).catch(() => false);
      items.push(flashReport(element, meter, whole ? undefined : "not every frame was read"));
    }
    for (const video of curbcut.all("video").filter(isLarge)) {
      items.push(await readVideo(/** @type {HTMLVideoElement} */ (video)));
    }
    return items;
  },
};
