// The steps of SizeProcedure. Each surveys the frame as Java has sized it, and compares.

import * as curbcut from "curbcut";
import { excerpt, markupKind } from "../../shared/geometry.js";
import { Overrides, finishTransitions } from "../overrides.js";
import { collisions } from "./collisions.js";
import { unrevealed } from "./folds.js";
import { losses } from "./losses.js";
import { locks, mayDependOnShape } from "./orientation.js";
import { crowding, overflows } from "./reflow.js";
import { needsSmallWindow } from "./revealed.js";
import { shownIn, survey } from "./survey.js";

const SPACINGS = /** @type {const} */ ([
  ["letter-spacing", 0.12],
  ["word-spacing", 0.16],
  ["line-height", 1.5],
]);
const WIDER_SPACING = `
  * { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important }
  p { margin-bottom: 2em !important }`;
const OUR_STYLES =
  / ?(font-size|line-height|(letter|word)-spacing|margin-bottom): [\d.]+(px|em)? !important;/g;
/** Time for one animation frame of the page's scripts, but too little for those that wait for a resize to end. */
const AT_ONCE = 100;

/** @type {Partial<Record<"base" | "zoomed" | "narrow" | "tablet", Layout.Survey>>} */
const views = {};
const lasting = new Overrides();
const restyling = new Overrides();
/** What each window has hidden behind a control, to all appearances. @type {Record<"zoomed" | "narrow", Layout.Fold[]>} */
const folded = { zoomed: [], narrow: [] };
let mutationsAtSurvey = 0;
/** Whether `restyling` shows in the markup. */
let restyled = false;

function surveyNow() {
  if ((scrollX || scrollY) && !curbcut.isScoped())
    scrollTo({ left: 0, top: 0, behavior: "instant" });
  lasting.finishAnimations();
  mutationsAtSurvey = curbcut.mutationCount();
  return curbcut.whileStill(survey);
}

/** A frame that appears late is compared with itself. */
const base = () => (views.base ??= surveyNow());

/** @param {Layout.Survey} now @param {Layout.Fold[]} [folds] */
const damage = (now, folds) => [
  ...curbcut.whileStill(() => losses(base(), now, folds)),
  ...collisions(base(), now),
];

/** Java: `LayoutChanges.FrameView`. @param {Layout.Change[]} changes */
function recorded(changes) {
  const described = curbcut.remembered((/** @type {Element} */ element) => {
    const named = curbcut.identify(element);
    const html = restyled
      ? named.html.replace(OUR_STYLES, "").replaceAll(' style=""', "")
      : named.html;
    return { ...named, html };
  });
  return curbcut.whileStill(() => ({
    body: curbcut.identify(document.body ?? document.documentElement),
    has_text: shownIn(base()).length > 0,
    topic: curbcut.cut(
      `${document.title} ${document.querySelector("h1")?.textContent ?? ""}`,
      1000,
    ),
    changes: changes.map(({ element, ...change }) => ({
      element: described(element),
      kind: markupKind(element),
      change,
      resized_only: false,
    })),
  }));
}

/** Surveys the frame as it is before any change. */
export function begin() {
  lasting.layOutEverything();
  lasting.finishScrollFades();
  views.base = surveyNow();
}

export { needsSmallWindow };

/** Whether what has been revealed is known to bear wider spacing and a small window. */
export function isRobust() {
  if (!curbcut.isScoped() || needsSmallWindow()) return false;
  try {
    begin();
    const wide = innerWidth <= 320 && curbcut.whileStill(() => overflows(base())).length > 0;
    return !wide && spacingChanges().length === 0;
  } finally {
    unstyle();
    end();
  }
}

/** Lets the page hear of a new size. */
export async function resized() {
  await curbcut.nextFrame();
  await curbcut.advance(AT_ONCE);
}

/** Lets scripts finish adapting the layout, and says whether they have changed anything since the last survey. */
export async function adapt() {
  await curbcut.answerTimers();
  await curbcut.nextTask();
  await curbcut.answerTimers();
  return curbcut.mutationCount() !== mutationsAtSurvey;
}

export function unstyle() {
  restyling.undo();
  restyled = false;
}

export const end = () => lasting.undo();

/** @param {Layout.Survey} now @returns {Layout.Change[]} */
function fixedSpacing(now) {
  return shownIn(now).flatMap(({ element, size, lines }) =>
    SPACINGS.flatMap(([property, asked]) => {
      if (!(element instanceof HTMLElement) || !element.style.getPropertyPriority(property))
        return [];
      if (property === "line-height" && lines.length < 2) return [];
      const value = getComputedStyle(element).getPropertyValue(property);
      if ((parseFloat(value) || 0) / size >= asked - 0.001) return [];
      return { type: "FixedSpacing", element, property, value, asked, font_size: size };
    }),
  );
}

/** A style sheet would have the whole page styled anew. */
function spaceScope() {
  restyled = true;
  for (const element of curbcut.subjects(":not(svg, svg *)")) {
    for (const [property, asked] of SPACINGS) {
      restyling.style(element, property, property === "line-height" ? `${asked}` : `${asked}em`);
    }
    if (element.localName === "p") restyling.style(element, "margin-bottom", "2em");
  }
}

function spacingChanges() {
  if (shownIn(base()).length === 0) return [];
  const fixed = curbcut.isScoped() ? fixedSpacing(base()) : null;
  if (fixed) spaceScope();
  else restyling.sheet(WIDER_SPACING);
  const now = surveyNow();
  return [...(fixed ?? fixedSpacing(now)), ...damage(now)];
}

export const spaced = () => recorded(spacingChanges());

/** Whether it hides what outgrows a height that does not follow its text. @param {Element} box */
function isRigid(box) {
  const styles = box.computedStyleMap();
  return (
    /hidden|clip/.test(String(styles.get("overflow-y"))) &&
    ["height", "max-height"].some((name) => String(styles.get(name)).endsWith("px"))
  );
}

/** Doubles the text alone, in the boxes that could cut it off. */
export function enlarged() {
  const boxes = [...new Set(shownIn(base()).map((run) => run.y.toBy))].filter(isRigid);
  if (boxes.length === 0) return null;
  finishTransitions();
  const sized = curbcut
    .outermost(boxes)
    .flatMap((box) => curbcut.walk(box))
    .flatMap((element) => {
      const laidOut =
        Element.prototype.checkVisibility.call(element) || curbcut.isRendered(element);
      if (!(element instanceof HTMLElement) || !laidOut) return [];
      const { fontSize, lineHeight } = getComputedStyle(element);
      return [{ element, fontSize, lineHeight }];
    });
  restyled = true;
  for (const { element, fontSize, lineHeight } of sized) {
    restyling.style(element, "font-size", `${parseFloat(fontSize) * 2}px`);
    if (lineHeight === "normal") continue;
    restyling.style(element, "line-height", `${parseFloat(lineHeight) * 2}px`);
  }
  const now = surveyNow();
  return recorded(curbcut.whileStill(() => losses(base(), now)));
}

/** @returns {Layout.Change[]} */
function zoomLimits() {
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
    return { type: "ZoomLimited", element, content: curbcut.cut(content, 120) };
  });
}

export function zoomed() {
  views.zoomed = surveyNow();
  folded.zoomed = [];
  return recorded([...zoomLimits(), ...damage(views.zoomed, folded.zoomed)]);
}

/** Text that shrinks with the window as fast as zoom enlarges it. @returns {Layout.Change[]} */
function shrunken() {
  return shownIn(base()).flatMap(({ node, element, text, size }) => {
    const [half, quarter] = [views.zoomed, views.narrow].map((view) => view?.runs.get(node));
    if (!half?.shown || !quarter?.shown) return [];
    const twice = (2 * half.size) / size;
    // The narrow window is a tall one, which flatters text that is sized by its height.
    const fourfold = quarter.size > half.size ? twice : (4 * quarter.size) / size;
    if (twice >= 1.95 || (fourfold >= 1.95 && twice > 1.2)) return [];
    const growth = { growth_at_double: twice, growth_at_fourfold: fourfold };
    return { type: "Shrunk", element, text: excerpt(text), font_size: size, ...growth };
  });
}

export function narrow() {
  const now = (views.narrow = surveyNow());
  folded.narrow = [];
  const wide = curbcut.whileStill(() => overflows(now));
  return recorded([...wide, ...damage(now, folded.narrow), ...shrunken()]);
}

/** @param {"zoomed" | "narrow"} view */
export const hasFolded = (view) => folded[view].length > 0;

/** This may change the page for good. */
export const unfolded = async () => recorded(await unrevealed(folded.narrow.splice(0), surveyNow));

/** As `unfolded`, at 200% zoom. */
export const reopened = async () => recorded(await unrevealed(folded.zoomed.splice(0), surveyNow));

/** How elements are laid out. Java: `NarrowLoads.Place`. @param {string[]} names */
export const placesOf = (names) =>
  curbcut.whileStill(() => {
    // What is hidden in two loads may have a button to bring it back in only one.
    const controls = curbcut.all(`${curbcut.NATIVE}, ${curbcut.WIDGET}`).filter(curbcut.isVisible);
    return names.flatMap((name) => {
      const element = curbcut.bearerOf(name);
      if (!element) return [];
      const { width, height } = element.getBoundingClientRect();
      const layout = curbcut.isVisible(element)
        ? [width, height, element.scrollWidth].map(Math.round).join()
        : String(controls.length);
      return { name, layout };
    });
  });

export const hasPinned = () =>
  views.narrow !== undefined && shownIn(views.narrow).some((run) => run.pinned);

/** Only what is pinned is compared in the short window: all else can scroll out of its way. */
export async function short() {
  const [tall, now] = [views.narrow ?? base(), surveyNow()];
  const pinned = new Map([...tall.runs].filter(([, run]) => run.pinned && run.shown === 1));
  const lost = curbcut.whileStill(() => losses({ ...tall, runs: pinned }, now));
  const crowded = await crowding(now);
  return recorded([...lost, ...crowded]);
}

export const needsTablet = () =>
  views.narrow !== undefined &&
  views.zoomed !== undefined &&
  mayDependOnShape(views.narrow, views.zoomed);

export function tablet() {
  views.tablet = surveyNow();
}

export function turned() {
  /** @type {[Layout.Survey, Layout.Survey][]} */
  const pairs = [];
  if (views.narrow && views.zoomed) pairs.push([views.narrow, views.zoomed]);
  if (views.tablet) pairs.push([views.tablet, base()]);
  return pairs.length === 0 ? null : recorded(locks(pairs));
}
