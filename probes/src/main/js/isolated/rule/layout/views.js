// The steps of LayoutProbe. Each surveys the frame as Java has sized it, and compares.

import "./shapes.js";
import "./survey.js";
import "./losses.js";
import "./collisions.js";
import "./reflow.js";
import "./orientation.js";
import * as curbcut from "curbcut";
import { layout } from "./layout.js";

const SPACINGS = /** @type {const} */ ([
  ["letter-spacing", 0.12],
  ["word-spacing", 0.16],
  ["line-height", 1.5],
]);
// In a layer, important declarations outrank the author's, as those of a user's style sheet do.
const USER_STYLE = `@layer curbcut {
  * { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important }
  p { margin-bottom: 2em !important }
}`;

/** @type {Partial<Record<"base" | "zoomed" | "narrow" | "tablet", Layout.Survey>>} */
const views = {};

/** A frame that appears late is compared with itself. */
const base = () => (views.base ??= layout.survey());

/** @param {Layout.Survey} seen */
const readable = (seen) => [...seen.runs.values()].filter((run) => run.shown > 0);

/** A pass is reported only where there is text. @param {string} message */
const ifText = (message) => (readable(base()).length > 0 ? message : undefined);

/** @param {Layout.Survey} now @param {string} when */
const damage = (now, when) => [
  ...layout.losses(base(), now, when),
  ...layout.collisions(base(), now, when),
];

async function nextFrame() {
  await new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    // A frame that is off screen is never painted.
    setTimeout(done, curbcut.frame ? 20 : 1000);
  });
  scrollTo({ left: 0, top: 0, behavior: "instant" });
}

/** Which steps the frame needs. */
export function begin() {
  scrollTo({ left: 0, top: 0, behavior: "instant" });
  // Content that the browser skips while off screen has no layout to measure.
  for (const element of curbcut.walk()) {
    if (element instanceof HTMLElement && getComputedStyle(element).contentVisibility === "auto") {
      element.style.setProperty("content-visibility", "visible", "important");
    }
  }
  base();
  return {
    scripted: document.scripts.length > 0,
    oriented: layout.orientedRules().length > 0,
  };
}

/** Undoes the style of the last step. */
let restore = () => {};

export function unstyle() {
  restore();
  restore = () => {};
}

/** @param {Layout.Survey} now @returns {Layout.Finding[]} */
function lockedSpacing(now) {
  return readable(now).flatMap(({ element, size, lines }) =>
    SPACINGS.flatMap(([property, least]) => {
      if (!(element instanceof HTMLElement) || !element.style.getPropertyPriority(property))
        return [];
      if (property === "line-height" && lines.length < 2) return [];
      const value = getComputedStyle(element).getPropertyValue(property);
      const ratio = (parseFloat(value) || 0) / size;
      if (ratio >= least - 0.001) return [];
      const message = `Its style attribute fixes ${property} at ${value} with !important, so that a user's style cannot raise it to ${least} times the font size of ${size}px.`;
      return [{ element, check: `fixed-${property}`, sure: true, message }];
    }),
  );
}

export function spaced() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(USER_STYLE);
  const roots = [document, ...curbcut.walk().flatMap((each) => curbcut.shadowRoot(each) ?? [])];
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  restore = () => sheet.replaceSync("");
  const now = layout.survey();
  return layout.report(
    "1.4.12",
    [...lockedSpacing(now), ...damage(now, "With wider text spacing")],
    ifText("With wider text spacing, no text is newly cut off, covered or overlapped."),
  );
}

/** Doubles the text alone. Zoom is enough to pass, so what breaks here is left to judgement. */
export async function enlarged() {
  await nextFrame();
  // Finishes the transitions back from the last step, which would falsify the sizes.
  document.getAnimations().forEach((each) => each instanceof CSSTransition && each.finish());
  const sized = curbcut.walk().flatMap((element) => {
    if (!(element instanceof HTMLElement)) return [];
    const { fontSize, lineHeight } = getComputedStyle(element);
    return [{ style: element.style, own: element.style.cssText, fontSize, lineHeight }];
  });
  for (const { style, fontSize, lineHeight } of sized) {
    style.setProperty("font-size", `${parseFloat(fontSize) * 2}px`, "important");
    if (lineHeight === "normal") continue;
    style.setProperty("line-height", `${parseFloat(lineHeight) * 2}px`, "important");
  }
  restore = () => sized.forEach(({ style, own }) => (style.cssText = own));
  const found = damage(layout.survey(), "With the text alone at 200%").filter((f) => f.sure);
  const doubt = " Browser zoom does no such harm; judge whether visitors can rely on zoom here.";
  const open = found.map((f) => ({
    ...f,
    check: "text-only",
    sure: false,
    message: f.message + doubt,
  }));
  return layout.report("1.4.4", open).slice(0, 3);
}

/** @returns {Layout.Finding[]} */
function zoomBans() {
  const metas = curbcut.frame ? [] : document.querySelectorAll("meta[name=viewport i][content]");
  return [...metas].flatMap((element) => {
    const content = element.getAttribute("content")?.toLowerCase() ?? "";
    /** The value as browsers read it: a word that they do not know is zero. @param {string} key */
    const setting = (key) => {
      const value = [...content.matchAll(new RegExp(`${key}\\s*=\\s*([^\\s,;]+)`, "g"))].at(
        -1,
      )?.[1];
      if (value === undefined || /^device-(width|height)$/.test(value)) return 10;
      return value === "yes" ? 1 : parseFloat(value) || 0;
    };
    const most = setting("maximum-scale");
    if (Math.abs(setting("user-scalable")) >= 1 && (most < 0 || most >= 2)) return [];
    const message = `The viewport setting "${curbcut.cut(content, 120)}" stops touch screens from zooming to 200%.`;
    return [{ element, check: "zoom-forbidden", sure: true, message }];
  });
}

export async function zoomed() {
  await nextFrame();
  views.zoomed = layout.survey();
  return layout.report(
    "1.4.4",
    [...zoomBans(), ...damage(views.zoomed, "At 200% zoom")],
    ifText("At 200% zoom, no text is newly cut off, covered, overlapped or gone."),
  );
}

/** Text that shrinks with the window as fast as zoom enlarges it. @returns {Layout.Finding[]} */
function stunted() {
  return readable(base()).flatMap(({ node, element, text, size }) => {
    const [half, quarter] = [views.zoomed, views.narrow].map((view) => view?.runs.get(node));
    if (!half?.shown || !quarter?.shown) return [];
    const at200 = (2 * half.size) / size;
    // The narrow window is a tall one, which flatters text that is sized by its height.
    const at400 = quarter.size > half.size ? at200 : (4 * quarter.size) / size;
    if (at200 >= 1.95 || (at400 >= 1.95 && at200 > 1.2)) return [];
    // Browsers zoom on to 500%, which makes up for a quarter more.
    const sure = at400 * 1.25 < 2;
    const [a, b] = [at200, at400].map((growth) => Math.round(growth * 100));
    const message =
      `${layout.quote(text)} shrinks with the window: it is ${a}% of its size at 200% zoom, and ${b}% at 400%.` +
      (sure ? "" : " Judge whether a visitor can double it.");
    return [{ element, check: "text-does-not-grow", sure, message, facts: { font_size: size } }];
  });
}

export async function narrow() {
  await nextFrame();
  const now = (views.narrow = layout.survey());
  return [
    ...layout.report(
      "1.4.10",
      [...layout.overflows(now), ...damage(now, "In a window 320 pixels wide")],
      ifText("In a window 320 pixels wide, text needs no sideways scrolling and none is lost."),
    ),
    ...layout.report("1.4.4", stunted()),
  ];
}

export function hasPinned() {
  return views.narrow !== undefined && readable(views.narrow).some((run) => run.pinned);
}

/** Only what is pinned is held to the short window: all else can scroll out of its way. */
export async function short() {
  await nextFrame();
  const [tall, now] = [views.narrow ?? base(), layout.survey()];
  const pinned = new Map([...tall.runs].filter(([, run]) => run.pinned && run.shown === 1));
  return layout.report("1.4.10", [
    ...layout.losses({ ...tall, runs: pinned }, now, "In a window of 320 by 256 pixels"),
    ...layout.crowding(now),
  ]);
}

export async function tablet() {
  await nextFrame();
  views.tablet = layout.survey();
}

export function turned() {
  /** @type {[Layout.Survey, Layout.Survey][]} */
  const pairs = [];
  if (views.narrow && views.zoomed) pairs.push([views.narrow, views.zoomed]);
  if (views.tablet) pairs.push([views.tablet, base()]);
  if (pairs.length === 0) return [];
  const passed = "The content is upright and on offer in both portrait and landscape.";
  return layout.report("1.3.4", layout.locks(pairs), ifText(passed));
}
