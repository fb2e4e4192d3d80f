// Signs that a page serves only one orientation.

import * as curbcut from "curbcut";
import { layout } from "./layout.js";

const ASKS_TO_TURN = new RegExp(
  [
    "\\b(rotate|turn|flip|tilt|hold)\\b.{0,20}\\b(device|phone|tablet|screen|ipad)\\b(?! (on|off))",
    "\\b(rotate|turn|switch)\\b.{0,30}\\b(landscape|portrait|sideways|upright)\\b",
    "\\b(only|requires?|must|use|not support\\w*)\\b.{0,40}\\b(landscape|portrait) (mode|orientation|view)",
    "\\b(landscape|portrait)( mode| orientation| view)? (only|is required|required|is not supported)",
  ].join("|"),
  "is",
);
/** Uses for which one orientation is commonly held to be essential. */
const MAY_BE_ESSENTIAL =
  /\b(piano|cheque|(check|mobile) deposit|deposit a check|virtual reality|projector)\b/i;
const JUDGE_ESSENTIAL = " Judge whether that orientation is essential.";

/** @param {Layout.Survey} view */
const shownIn = (view) => [...view.runs.values()].filter((run) => run.shown > 0);

/** @param {Layout.Run[]} runs */
const lengthOf = (runs) => runs.reduce((sum, run) => sum + run.text.trim().length, 0);

/** @param {Layout.Survey} upright @param {Layout.Survey} wide @returns {Layout.Finding[]} */
function rotations(upright, wide) {
  const runs = [...wide.runs.values()].filter((run) => run.lines.length > 0);
  return [...new Set([...upright.turns.keys(), ...wide.turns.keys()])].flatMap((element) => {
    const [portrait, landscape] = [upright, wide].map((view) => view.turns.get(element) ?? 0);
    if (Math.abs((Math.abs(portrait - landscape) % 180) - 90) > 5) return [];
    const share = lengthOf(runs.filter((run) => curbcut.contains(element, run.element)));
    const isMost = share * 2 >= lengthOf(runs) && (share > 0 || curbcut.is(element, "html, body"));
    // Arrows and side labels turn with a layout, and lock nothing.
    if (!isMost && share < 60 && !element.querySelector("canvas, video, iframe")) return [];
    const message =
      `This is turned by ${portrait} degrees in portrait and by ${landscape} in landscape, which undoes the turning of the device.` +
      (isMost ? "" : " Judge whether it is content that the visitor must then read sideways.");
    return [
      { element, check: "turned-back", sure: isMost, message, facts: { portrait, landscape } },
    ];
  });
}

/**
 * Content that a rule about orientation hides; one about width is a matter for reflow.
 * @param {string} name @param {Layout.Run[]} lost @param {Layout.Run[]} fresh
 * @param {Layout.Survey} view @param {Layout.Survey} other
 * @returns {Layout.Finding[]}
 */
function withheld(name, lost, fresh, view, other) {
  const rules = layout.orientedRules().filter(({ style }) => style.display || style.visibility);
  const kept = new Set(shownIn(view).map((run) => run.text.trim()));
  const hidden = lost
    .filter((run) => !ASKS_TO_TURN.test(run.text) && !kept.has(run.text.trim()))
    .flatMap((run) => view.runs.get(run.node) ?? [])
    .filter((run) => run.lines.length === 0);
  const replaced = fresh.length > 0 || [...view.controls].some((each) => !other.controls.has(each));
  return [...Map.groupBy(hidden, (run) => run.lostTo)].flatMap(([element, runs]) => {
    if (!element || !rules.some((rule) => curbcut.is(element, rule.selectorText))) return [];
    const sure =
      !replaced && (lengthOf(runs) >= 60 || element.querySelector(curbcut.NATIVE) !== null);
    const message =
      `A style rule about orientation hides ${layout.quote(runs.map((run) => run.text).join(" "))} in ${name}` +
      (sure
        ? ", and nothing takes its place."
        : ". Judge whether it matters, and is on offer in another way.");
    return [{ element, check: "orientation-withheld", sure, message }];
  });
}

/** @param {string} name @param {Layout.Survey} view @param {Layout.Survey} other the other orientation @returns {Layout.Finding[]} */
function blocking(name, view, other) {
  const shown = shownIn(view);
  const fresh = shown.filter((run) => !other.runs.get(run.node)?.shown);
  const usual = shownIn(other);
  const lost = usual.filter((run) => !view.runs.get(run.node)?.shown);
  const veil = [...view.veils].find(([element, fills]) => fills && !other.veils.has(element))?.[0];
  if (ASKS_TO_TURN.test(view.generated) && view.generated !== other.generated) {
    const sure =
      lengthOf(lost) > 0 ||
      layout
        .orientedRules()
        .some(
          ({ style }) =>
            style.position === "fixed" && (style.inset === "0px" || /^100/.test(style.height)),
        );
    const message =
      `In ${name} the page shows ${layout.quote(view.generated)}` +
      (sure ? " in place of its content." : ". Judge whether that blocks its content.");
    return [{ element: document.body, check: "orientation-blocked", sure, message }];
  }
  const notice = fresh.find((run) => run.text.length < 300 && ASKS_TO_TURN.test(run.text));
  const emptied =
    lengthOf(lost) > lengthOf(usual) * 0.6 && lengthOf(fresh) < Math.min(300, lengthOf(lost));
  const element = notice?.element ?? veil ?? (emptied ? lost[0].element : null);
  if (!element) return withheld(name, lost, fresh, view, other);
  const cover = veil ?? notice?.pinned;
  const dismissible = [...view.controls].some(
    (control) =>
      !other.controls.has(control) &&
      curbcut.contains(cover ?? element.parentElement ?? element, control),
  );
  const blocked = Boolean(veil) || lengthOf(lost) > 0;
  if (!blocked) return [];
  const sure = Boolean(notice) && !dismissible && (Boolean(veil) || emptied || lengthOf(lost) > 60);
  const shows = fresh.length > 0 ? `shows ${layout.quote((notice ?? fresh[0]).text)} and ` : "";
  const message =
    `In ${name} the page ${shows}${veil ? "covers" : "hides"} content that it offers the other way round.` +
    (sure ? "" : " Judge whether the visitor can go on without turning the device.");
  return [{ element, check: "orientation-blocked", sure, message }];
}

/** What may lock the page at a moment or a size that was not tried. @param {Layout.Survey[]} views @returns {Layout.Finding[]} */
function latent(views) {
  const root = document.documentElement;
  const asked = curbcut.askPage("orientation-lock");
  if (asked && asked !== "any") {
    const message = `As it loads, the page asks the browser to lock the screen to ${layout.quote(asked)}.`;
    return [{ element: root, check: "screen-lock", sure: true, message }];
  }
  const locking = /orientation\??\.lock(\?\.)?\(|lockOrientation/;
  const turns = (/** @type {string} */ code) =>
    /orientation|innerHeight/.test(code) && ASKS_TO_TURN.test(code);
  const script = [...document.scripts].find(({ text }) => locking.test(text) || turns(text));
  if (script) {
    const message =
      "A script can lock the screen or ask for it to be turned. Judge when it does, and whether the visitor can decline.";
    return [{ element: script, check: "screen-lock", sure: false, message }];
  }
  const hidden = [...views[0].runs.values()].find(
    (run) =>
      run.text.length < 150 &&
      views.every((view) => !view.runs.get(run.node)?.shown) &&
      ASKS_TO_TURN.test(run.text),
  );
  if (!hidden) return [];
  const message = `The page holds the hidden notice ${layout.quote(hidden.text)}, which no size that was tried brought up. Judge when it shows and whether it blocks the page.`;
  return [{ element: hidden.element, check: "orientation-blocked", sure: false, message }];
}

/** @param {CSSStyleSheet | CSSGroupingRule} group @param {boolean} oriented @returns {CSSStyleRule[]} */
function rulesIn(group, oriented) {
  const within =
    oriented || ("media" in group && /orientation|aspect-ratio/.test(String(group.media)));
  try {
    return [...group.cssRules].flatMap((rule) => {
      if (rule instanceof CSSStyleRule) return within ? [rule] : [];
      return rule instanceof CSSGroupingRule ? rulesIn(rule, within) : [];
    });
  } catch {
    // A sheet from another origin cannot be read.
    return [];
  }
}

/** @type {CSSStyleRule[] | undefined} */
let oriented;

layout.orientedRules = () =>
  (oriented ??= [...document.styleSheets].flatMap((sheet) => rulesIn(sheet, false)));

layout.locks = (pairs) => {
  const seen = pairs.flatMap(([upright, wide]) => [
    ...rotations(upright, wide),
    ...blocking("portrait", upright, wide),
    ...blocking("landscape", wide, upright),
  ]);
  // The notice that blocks one orientation is of course hidden in the other.
  const blocks = seen.some(({ check }) => check === "orientation-blocked");
  const kept = seen.filter(
    ({ check, sure }) => sure || !blocks || check !== "orientation-withheld",
  );
  const found = kept.length > 0 ? kept : latent(pairs.flat());
  const topic = `${document.title} ${document.querySelector("h1")?.textContent}`;
  return MAY_BE_ESSENTIAL.test(topic)
    ? found.map((f) => (f.sure ? { ...f, sure: false, message: f.message + JUDGE_ESSENTIAL } : f))
    : found;
};
