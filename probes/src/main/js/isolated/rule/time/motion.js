// 2.2.2: what moves, blinks or updates by itself, and whether a control stops it.

import * as curbcut from "curbcut";
import { pageClock } from "./clock.js";
import { animatedPictures } from "./pictures.js";
import { pageSwitches } from "./switches.js";

const LONGEST_MOTION_MS = 5000;
const STOPS_MOTION =
  /paus|stop|freeze|\bhide|halt|\bplay\b|autoplay|animat|motion|rotat|auto.?(update|refresh|scroll)|live updates|dismiss|close|turn off|[⏸⏹⏯❚■×✕]/i;
const SETS_PACE = /frequen|interval|speed|refresh|every|update/i;
const LOADER =
  /spinner|\bspin\b|loader|loading|skeleton|shimmer|throbber|progress|please wait|placeholder/i;
const SHIFTS =
  /transform|translate|rotate|scale|left|right|top|bottom|margin|indent|opacity|visibility|^color|^width|offsetDistance/i;

/** @typedef {Ongoing & {what: string, subtle?: boolean, ended?: boolean}} Mover */

/** @type {Set<Element>} */
const touched = new Set();
/** How each element last looked, and when that changed. @type {Map<Element, {look: string, times: number[]}>} */
const looks = new Map();
/** Scrolling leaves no record of a change. @type {Element[]} */
let scrollers = [];

/** @param {Element} element */
const lookOf = (element) => {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return "";
  const { x, y, width, height } = element.getBoundingClientRect();
  const { opacity, color, background, transform } = getComputedStyle(element);
  const box = [x + scrollX, y + scrollY, width, height, element.scrollLeft, element.scrollTop];
  const content = [
    element.textContent?.slice(0, 2000),
    element.getAttribute("src"),
    Reflect.get(element, "value"),
  ];
  return [...box.map(Math.round), opacity, color, background, transform, ...content].join();
};

/** @param {Element} element @param {string} look */
const noteLook = (element, look) => {
  const known = looks.get(element) ?? { look, times: [] };
  if (known.look !== look || !looks.has(element)) known.times.push(pageClock.now);
  looks.set(element, { look, times: known.times });
};

/** @returns {Mover[]} */
const scriptMovers = () => {
  /** Slides take turns, so they count together. @type {Map<Element, Element[]>} */
  const families = new Map();
  for (const [element, { times }] of looks) {
    if (!element.isConnected || Number(times.at(-1)) < 1500) continue;
    const parent = curbcut.parent(element) ?? element;
    families.set(parent, [...(families.get(parent) ?? []), element]);
  }
  return [...families]
    .flatMap(([parent, members]) =>
      members.length > 1 && !curbcut.is(parent, "body, main, html")
        ? [{ element: parent, members }]
        : members.map((element) => ({ element, members: [element] })),
    )
    .flatMap(({ element, members }) => {
      const timesOf = () => members.flatMap((member) => looks.get(member)?.times ?? []);
      const times = [...new Set(timesOf())].sort((a, b) => a - b);
      const last = Number(times.at(-1));
      if (times.length < 3 || last - times[0] <= LONGEST_MOTION_MS) return [];
      const pause = Math.max(...times.slice(1).map((time, i) => time - times[i]));
      const blinks = members.some((member) => looks.get(member)?.look === "");
      if (
        !curbcut.isVisible(element) &&
        !(blinks && curbcut.isRendered(curbcut.parent(element) ?? element))
      )
        return [];
      return {
        element,
        what: `A script changed this ${times.length} times or more in ${Math.round(last / 1000)} seconds`,
        patience: 2 * pause + 1000,
        ended: pageClock.now - last > 2 * pause + 1000,
        subtle: element instanceof HTMLCanvasElement || curbcut.is(element, "html, body"),
        goesOn: (/** @type {number} */ since) => timesOf().some((time) => time > since),
      };
    });
};

/** @param {number} seconds */
const lasting = (seconds) =>
  seconds === Infinity ? "without end" : `for ${Math.round(seconds)} seconds`;

/** @param {Animation} animation */
const longEffect = ({ effect, playState }) =>
  effect instanceof KeyframeEffect &&
  playState === "running" &&
  Number(effect.getComputedTiming().activeDuration) > LONGEST_MOTION_MS
    ? effect
    : null;

/** @returns {Promise<Mover[]>} */
const declaredMovers = async () => {
  /** @type {Mover[]} */
  const movers = [];
  /** @type {(element: Element, what: string, goesOn: () => boolean, subtle?: boolean) => void} */
  const add = (element, what, goesOn, subtle) =>
    void movers.push({
      element,
      what,
      subtle,
      patience: 0,
      goesOn: () => curbcut.isRendered(element) && goesOn(),
    });
  for (const animation of pageClock.animations()) {
    const effect = longEffect(animation);
    const target = effect?.target;
    if (!effect || !target) continue;
    // Where it is, and whether it shows, depends on the moment.
    const seen = [0, 0.3, 0.6].some((share) => {
      const { delay = 0, duration } = effect.getComputedTiming();
      animation.currentTime = Math.max(0, delay) + share * Number(duration);
      return curbcut.isVisible(target);
    });
    if (!seen) continue;
    const names = effect.getKeyframes().flatMap(Object.keys);
    const seconds = Number(effect.getComputedTiming().activeDuration) / 1000;
    const goesOn = () =>
      pageClock.animations().some((other) => longEffect(other)?.target === target);
    const subtle = Boolean(effect.pseudoElement) || !names.some((name) => SHIFTS.test(name));
    add(target, `This is animated ${lasting(seconds)}`, goesOn, subtle);
  }
  for (const element of curbcut.all("marquee, video, svg:has([repeatCount=indefinite])")) {
    if (!curbcut.isVisible(element)) continue;
    if (element instanceof HTMLVideoElement) {
      const seconds = element.loop ? Infinity : element.duration;
      const unloaded = element.autoplay && !element.readyState;
      if ((element.paused && !unloaded) || seconds * 1000 <= LONGEST_MOTION_MS || element.controls)
        continue;
      const what = `This video plays by itself${unloaded ? ", if its file loads" : ` ${lasting(seconds)}`}`;
      if (!unloaded) add(element, what, () => !element.paused);
      else
        movers.push({
          element,
          what,
          patience: 0,
          ended: true,
          subtle: !element.loop,
          goesOn: () => true,
        });
    } else if (element instanceof SVGSVGElement) {
      add(element, "This drawing is animated without end", () => !element.animationsPaused(), true);
    } else {
      const goesOn = () =>
        !pageClock.stoppedMarquees.has(element) && element.getAttribute("scrollamount") !== "0";
      if (goesOn()) add(element, "This marquee scrolls by itself", goesOn);
    }
  }
  for (const { element, address, seconds } of await animatedPictures.find()) {
    if (seconds * 1000 <= LONGEST_MOTION_MS) continue;
    const goesOn = () =>
      animatedPictures.addressOf(element) === address || element.getAttribute("src") === address;
    add(element, `This image is animated ${lasting(seconds)}`, goesOn);
  }
  return movers;
};

/** Why an auditor might not count it, if there is a reason. @param {Mover} mover */
const excuseFor = ({ element, subtle }) => {
  const text = curbcut.squeeze(element.textContent ?? "");
  const { width, height } = element.getBoundingClientRect();
  const pictured =
    curbcut.is(element, "img, video, :has(img)") || animatedPictures.addressOf(element);
  if (/\d:\d\d|\d\s*(s|sec\w*|min\w*)\b/i.test(text) && text.length < 60) {
    return "It may be a clock or countdown, whose updates can be essential.";
  }
  const around = curbcut.parent(element);
  if (
    /^\d+$/.test(text) &&
    /second|minute|remaining|left|expire/i.test(around?.textContent ?? "")
  ) {
    return "It may be a countdown, whose updates can be essential.";
  }
  const slight = !/[\p{L}\d]/u.test(text) && (!pictured || width * height < 48 * 48);
  return subtle || slight ? "Whether it is noticeable enough to distract needs judgement." : null;
};

/** @param {Mover} mover @param {Element[]} named @param {string | null} doubt */
const motionReport = (mover, named, doubt) => {
  const { element, what, stoppedBy } = mover;
  const control = stoppedBy && `"${curbcut.cut(pageSwitches.name(stoppedBy))}"`;
  if (stoppedBy) {
    const facts = { control: curbcut.selector(stoppedBy) };
    return named.includes(stoppedBy) ||
      /resum/i.test(String(control)) ||
      STOPS_MOTION.test(String(control)) ||
      control === '""'
      ? curbcut.pass(
          element,
          "2.2.2",
          "motion",
          `${what}, and the control ${control} stops it.`,
          facts,
        )
      : curbcut.candidate(
          element,
          "2.2.2",
          "motion",
          `${what}. It stopped after ${control}, which does not say that it pauses.`,
          facts,
        );
  }
  const facts = { likely_controls: named.slice(0, 5).map(curbcut.selector) };
  const excuse = doubt ?? excuseFor(mover);
  const message = `${what}, beside other content, and no control was found that pauses, stops or hides it.`;
  return excuse
    ? curbcut.candidate(element, "2.2.2", "motion", `${message} ${excuse}`, facts)
    : curbcut.violation(element, "2.2.2", "motion", message, facts);
};

/** @type {MotionWatch} */
export const motionWatch = {
  async begin() {
    scrollers = curbcut
      .walk(document.body ?? undefined)
      .filter((e) => e.childElementCount && /auto|scroll|hidden/.test(getComputedStyle(e).overflow))
      .filter((e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight);
    pageClock.listeners.add((records) => {
      for (const { target } of records) {
        const element = target instanceof Element ? target : curbcut.parent(target);
        if (element) touched.add(element);
      }
    });
  },

  touch: (canvas) => noteLook(canvas, String(pageClock.now)),

  isLoader(element) {
    if (curbcut.closest(element, "[role=progressbar], progress, [aria-busy=true]")) return true;
    const marks = [element, curbcut.parent(element)].flatMap((e) =>
      ["id", "class", "aria-label", "alt", "src"].map((name) =>
        e?.getAttribute(name)?.slice(0, 200),
      ),
    );
    const text = curbcut.squeeze(element.textContent ?? "");
    return text.length < 40 && LOADER.test(`${marks.join(" ").replace(/[-_]/g, " ")} ${text}`);
  },

  sample() {
    if (touched.size) pageClock.finishShort();
    for (const e of scrollers) if (e.scrollLeft || e.scrollTop || looks.has(e)) touched.add(e);
    for (const element of touched) noteLook(element, lookOf(element));
    touched.clear();
  },

  async report(wait, incomplete) {
    const all = [...(await declaredMovers()), ...scriptMovers()];
    const outermost = all.filter(
      (mover, index) =>
        !all.some(({ element, subtle }, other) =>
          element === mover.element
            ? other < index
            : !subtle && curbcut.contains(element, mover.element),
        ),
    );
    if (!outermost.length) return [];
    const page = window.frameElement?.ownerDocument.body ?? document.body;
    const wording = page ? curbcut.squeeze(page.innerText) : "";
    const isAlone = (/** @type {Element} */ element) =>
      !curbcut.is(element, "html, body") &&
      wording.length - curbcut.text(element).length < 12 &&
      !curbcut.frame;
    const exempt = outermost.filter(
      ({ element }) => motionWatch.isLoader(element) || isAlone(element),
    );
    const movers = outermost.filter((mover) => !exempt.includes(mover));
    const named = pageSwitches.named(STOPS_MOTION);
    const pauses = pageSwitches.named(/paus|stop/i).length > 0;
    const paced = pageSwitches
      .named(SETS_PACE)
      .some((control) => curbcut.is(control, "input, select"));
    /** @param {Mover} mover */
    const doubtOf = (mover) => {
      if (pauses && (incomplete || mover.ended))
        return "A control that may do so could not be tried.";
      if (paced) return "A field on the page may set how often it updates.";
      if (/\b(press|hit)\b.{1,30}\b(pause|stop)/i.test(wording))
        return "The page names a key for it.";
      return curbcut.frame && /paus|stop/i.test(wording)
        ? "The page around its frame may have one."
        : null;
    };
    // Judged before the trials too, since these change the page.
    const before = movers.map((mover) => motionReport(mover, named, doubtOf(mover)));
    await pageSwitches.tryOn(
      movers.filter((mover) => !mover.ended),
      STOPS_MOTION,
      wait,
    );
    const message = "This is a loading indicator, or the only content.";
    return [
      ...exempt.map(({ element }) => curbcut.pass(element, "2.2.2", "exempt-motion", message)),
      ...movers.map((mover, i) =>
        mover.stoppedBy
          ? { ...motionReport(mover, named, null), selector: before[i].selector }
          : before[i],
      ),
    ];
  },
};
