// Sorts stops into kinds that show focus alike, and readies one of each for its screenshots.

import * as curbcut from "curbcut";
import { fromRules, selectAll } from "../../shared/styles.js";
import { Overrides } from "../overrides.js";
import { forget } from "./focus-events.js";
import { LOOKS, looksOf } from "./looks.js";
import { clearSides, groundAt, packed } from "./outlines.js";
import { focusSubjects } from "./stops.js";

const MARGIN = 32;
const MANY_STOPS = 400;
const TYPED =
  "textarea, [contenteditable]:not([contenteditable=false]), input:not([type=button]," +
  " [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio], [type=range]," +
  " [type=color], [type=file])";

/** Selectors by which focus on one element may style another. */
const STYLES_OTHERS = /:focus-within|:focus[^,]*[\s>+~]|\(.*:focus/;

/** What `-webkit-focus-ring-color` computes to, in the light scheme and in the dark. */
const BROWSER_RINGS = ["rgb(16, 16, 16)", "rgb(238, 238, 238)"];

/** @type {WeakMap<Element, string>} */
const restingOutlines = new WeakMap();
/** @type {WeakMap<Element, string>} */
const restingLooks = new WeakMap();
/** @type {Set<string>} */
const kinds = new Set();
/** The stops that came before the subject, and the subject. @type {Set<HTMLElement>} */
let trail = new Set();
/** @type {HTMLElement} */
let subject = document.body;
/** @type {string[][]} */
let focusedLooks = [];
/** Hides the caret, which blinks. @type {Animation | null} */
let caretMask = null;

/** What of its own styles may show focus. @param {Element} element */
function marksOf(element) {
  const style = getComputedStyle(element);
  return LOOKS.slice(0, 8)
    .map((name) => style.getPropertyValue(name))
    .join();
}

/** What its place does to an indicator. @param {Element} element */
const settingOf = (element) => {
  const ground = curbcut
    .chain(element)
    .slice(1)
    .map((e) => getComputedStyle(e))
    .find((s) => curbcut.alphaOf(s.backgroundColor) > 0 || s.backgroundImage !== "none");
  return [
    element.firstElementChild?.localName,
    ground?.backgroundColor,
    ground?.backgroundImage.slice(0, 80),
    clearSides(element).length > 1,
    curbcut.isVisible(element),
  ].join();
};

/** @param {Element} element */
const kindOf = (element) => curbcut.likenessOf(element) + marksOf(element) + settingOf(element);

/** The element, its labels, and the wrappers that hold no other stop. @param {Element} element */
const surroundings = (element) => {
  const found = [
    curbcut.shownBy(element),
    ...Array.from(/** @type {HTMLInputElement} */ (element).labels ?? []),
  ];
  for (const wrapper of curbcut.chain(element).slice(1, -2).slice(0, 4)) {
    if (wrapper.childElementCount > 12 || curbcut.stops(wrapper).length > 1) break;
    found.push(wrapper);
  }
  const next = element.nextElementSibling;
  return next && !curbcut.isVisible(element) ? [...found, next] : found;
};

/** @param {Element} element */
const looks = (element) =>
  looksOf(new Set(surroundings(element).flatMap((e) => curbcut.walk(e).slice(0, 15))));

/** Whether a style rule that depends on focus may now bear on other elements than that which has it. */
const stylesOthers = () =>
  curbcut.roots().length > 1 ||
  fromRules("focus-on-others", (rule) => (STYLES_OTHERS.test(rule.selector) ? [rule] : [])).some(
    ({ root, selector }) =>
      selectAll(root, selector.replace(/::?(before|after)\b/g, "")).length > 0,
  );

/** Notes the outlines that controls have without focus. */
export function noteOutlines() {
  const stops = curbcut.isScoped() ? focusSubjects() : curbcut.stops();
  for (const stop of stops) restingOutlines.set(stop, getComputedStyle(stop).outline);
  for (const stop of stops.slice(0, MANY_STOPS))
    restingLooks.set(stop, marksOf(stop) + getComputedStyle(stop).position);
  if (stops.length > MANY_STOPS) makeRoomForRings();
}

/**
 * The first time that a link gets a ring, the browser lays out everything around it again. Giving
 * all links a ring for an instant has that happen once, and not at each stop of a long list.
 */
function makeRoomForRings() {
  const rings = new Overrides();
  rings.sheet("a[href] { outline: 1px solid transparent !important }");
  document.documentElement.getBoundingClientRect();
  rings.undo();
}

/** Equal for stops that are drawn alike with focus and without, whatever their classes. @param {Element} element */
const drawingOf = (element) =>
  [
    element.localName,
    element.getAttribute("type"),
    curbcut.listenersOf(element, /^(focus|blur)/).map(({ source }) => source),
    restingLooks.get(element) ?? curbcut.likenessOf(element),
    settingOf(element),
    ...new Set(looks(element).map(String)),
  ]
    .join()
    .toWellFormed();

/** Java: `Indicator.Styles`. @param {HTMLElement} element */
function stylesOf(element) {
  const style = getComputedStyle(element);
  const visible = curbcut.isVisible(curbcut.shownBy(element));
  const gained = (restingOutlines.get(element) ?? style.outline) !== style.outline;
  const sides = visible && gained && style.outlineWidth !== "0px" ? clearSides(element) : [];
  const grounds = new Set(sides.map((side) => groundAt(element, side)));
  const plain = sides.length > 1 && grounds.size === 1 && style.outlineStyle !== "none";
  return {
    element: curbcut.identify(element),
    visible,
    arrowed: element.tabIndex < 0 && curbcut.is(element, "[role^=menuitem]"),
    caret:
      visible &&
      curbcut.is(element, TYPED) &&
      curbcut.is(element, ":read-write") &&
      curbcut.alphaOf(style.caretColor) > 0,
    browser_ring:
      sides.length > 1 &&
      style.outlineStyle === "auto" &&
      parseFloat(style.outlineOffset) >= 0 &&
      BROWSER_RINGS.includes(style.outlineColor),
    outline: plain ? packed(style.outlineColor) : null,
    ground: plain ? [...grounds][0] : null,
  };
}

/** The focused element's kind, and its styles if it is the first of that. @param {HTMLElement} element @param {Set<HTMLElement>} visited */
export async function ringOf(element, visited) {
  const kindNow = () => curbcut.whileStill(() => kindOf(element));
  let kind = kindNow();
  if (!kinds.has(kind) && !curbcut.isVisible(curbcut.shownBy(element))) {
    // Content that fades in as it is scrolled to needs a frame or two.
    await curbcut.nextFrame();
    await curbcut.settle();
    kind = kindNow();
  }
  if (kinds.has(kind) || curbcut.activeElement() !== element) return { kind };
  kinds.add(kind);
  [subject, trail] = [element, visited];
  return curbcut.whileStill(() => ({
    kind,
    drawing: drawingOf(element),
    styles: stylesOf(element),
  }));
}

/** Whether Java may want screenshots of the stop, which must then keep focus. @param {object | null} sighting */
export function mayNeedPictures(sighting) {
  /** @type {ReturnType<typeof stylesOf> | undefined} */
  const styles = Reflect.get(sighting ?? {}, "styles");
  return styles !== undefined && !styles.browser_ring;
}

/** Readies the focused subject for its screenshot, and says where an indicator would be. */
export async function pose() {
  await curbcut.settle();
  caretMask = subject.animate({ caretColor: "transparent" }, { fill: "forwards" });
  focusedLooks = looks(subject);
  const screen = curbcut.frame?.seen ?? curbcut.box(new DOMRect(0, 0, innerWidth, innerHeight));
  const boxes = surroundings(subject)
    .map((e) => curbcut.intersect(curbcut.box(e), screen))
    .filter(({ width, height }) => width > 0 && height > 0);
  const x = Math.min(...boxes.map((box) => box.x)) - MARGIN;
  const y = Math.min(...boxes.map((box) => box.y)) - MARGIN;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN - y;
  const body = surroundings(subject).find(curbcut.isVisible) ?? subject;
  return {
    area: boxes.length > 0 ? curbcut.intersect({ x, y, width, height }, screen) : null,
    body: curbcut.box(body),
    screen,
  };
}

/** Focuses the subject again, by way of the stops that reveal it if need be. */
export async function refocus() {
  const stops = [...trail];
  for (const stop of stops.slice(Math.max(stops.findLastIndex(curbcut.isRendered), 0))) {
    stop.focus({ preventScroll: true });
    await curbcut.answerTimers();
    curbcut.skipAnimations(2000);
  }
  caretMask?.cancel();
  forget();
}

/** Takes focus from the subject, and says what that changed. Java: `Indicator.Release`. */
export async function unfocus() {
  const before = curbcut.mutationCount();
  const visible = curbcut.isVisible(subject);
  // Only for a stop with no ring is it worth the search to prove that nothing else changes.
  const { outlineStyle, outlineWidth, boxShadow } = getComputedStyle(subject);
  const ringed = (outlineStyle !== "none" && outlineWidth !== "0px") || boxShadow !== "none";
  const further = ringed || stylesOthers();
  subject.blur();
  await curbcut.answerTimers();
  curbcut.skipAnimations(2000);
  const scripted = curbcut.mutationCount() !== before;
  if (scripted) await curbcut.settle();
  let revealed = visible && !curbcut.isVisible(subject);
  // In a menu that focus holds open, the item is compared with itself while another has focus.
  const menu = revealed && curbcut.chain(subject).findLast((e) => !curbcut.isVisible(e));
  if (menu) {
    const mask = caretMask;
    caretMask = null;
    await refocus();
    caretMask = mask;
    const others = curbcut.stops(menu).filter((stop) => stop !== subject);
    const other = others.findLast(curbcut.isVisible);
    (other ?? subject)[other ? "focus" : "blur"]({ preventScroll: true });
    await curbcut.settle();
    revealed = !other;
  }
  const now = looks(subject);
  const changed = LOOKS.filter((_, i) => focusedLooks.some((look, e) => look[i] !== now[e]?.[i]));
  const moving = surroundings(subject).some((e) => e.querySelector("video, canvas, [src$='.gif']"));
  const far =
    scripted ||
    !visible ||
    further ||
    changed.some((name) => !name.startsWith("outline")) ||
    stylesOthers();
  return { changed, far, revealed, crowded: Boolean(menu) && !revealed, moving };
}
