// Signs that a page serves only one orientation.

import * as curbcut from "curbcut";
import { excerpt } from "../../shared/geometry.js";
import { allStyleRules } from "../../shared/styles.js";
import { shownIn } from "./survey.js";

// These words only raise questions.
const ASKS_TO_TURN = new RegExp(
  [
    "\\b(rotate|turn|flip|tilt|hold)\\b.{0,20}\\b(device|phone|tablet|screen|ipad)\\b(?! (on|off))",
    "\\b(rotate|turn|switch)\\b.{0,30}\\b(landscape|portrait|sideways|upright)\\b",
    "\\b(only|requires?|must|use|not support\\w*)\\b.{0,40}\\b(landscape|portrait) (mode|orientation|view)",
    "\\b(landscape|portrait)( mode| orientation| view)? (only|is required|required|is not supported)",
  ].join("|"),
  "is",
);

/** @param {Layout.Run[]} runs */
const lengthOf = (runs) => runs.reduce((sum, run) => sum + run.text.trim().length, 0);

/** @param {Layout.Survey} upright @param {Layout.Survey} wide @returns {Layout.Change[]} */
function rotations(upright, wide) {
  const runs = [...wide.runs.values()].filter((run) => run.lines.length > 0);
  return [...new Set([...upright.turns.keys(), ...wide.turns.keys()])].flatMap((element) => {
    const [portrait, landscape] = [upright, wide].map((view) => view.turns.get(element) ?? 0);
    if (Math.abs((Math.abs(portrait - landscape) % 180) - 90) > 5) return [];
    const share = lengthOf(runs.filter((run) => curbcut.contains(element, run.element)));
    const isMost = share * 2 >= lengthOf(runs) && (share > 0 || curbcut.is(element, "html, body"));
    // Arrows and side labels turn with a layout, and lock nothing.
    if (!isMost && share < 60 && !element.querySelector("canvas, video, iframe")) return [];
    return { type: "Turned", element, portrait, landscape, most_of_page: isMost };
  });
}

/**
 * Content that a rule about orientation hides; one about width is a matter for reflow.
 * @param {string} name @param {Layout.Run[]} lost @param {Layout.Run[]} fresh
 * @param {Layout.Survey} view @param {Layout.Survey} other
 * @returns {Layout.Change[]}
 */
function withheld(name, lost, fresh, view, other) {
  const rules = orientedRules().filter(({ style }) => style.display || style.visibility);
  const kept = new Set(shownIn(view).map((run) => run.text.trim()));
  const hidden = lost
    .filter((run) => !kept.has(run.text.trim()))
    .flatMap((run) => view.runs.get(run.node) ?? [])
    .filter((run) => run.lines.length === 0);
  const replaced = fresh.length > 0 || [...view.controls].some((each) => !other.controls.has(each));
  return [...Map.groupBy(hidden, (run) => run.lostTo)].flatMap(([element, runs]) => {
    if (!element || !rules.some((rule) => curbcut.is(element, rule.selectorText))) return [];
    return {
      type: "Withheld",
      element,
      orientation: name,
      text: excerpt(runs.map((run) => run.text).join(" ")),
      length: lengthOf(runs),
      pieces: runs.length,
      has_control: element.querySelector(curbcut.NATIVE) !== null,
      replaced,
    };
  });
}

/** @param {string} name @param {Layout.Survey} view @param {Layout.Survey} other the other orientation @returns {Layout.Change[]} */
function blocking(name, view, other) {
  const shown = shownIn(view);
  const fresh = shown.filter((run) => !other.runs.get(run.node)?.shown);
  const usual = shownIn(other);
  const lost = usual.filter((run) => !view.runs.get(run.node)?.shown);
  const overlay = [...view.overlays].find(
    ([element, fills]) => fills && !other.overlays.has(element),
  )?.[0];
  if (view.generated && view.generated !== other.generated && orientedRules().length > 0) {
    const replaces =
      lengthOf(lost) > lengthOf(usual) * 0.6 ||
      orientedRules().some(
        ({ style }) =>
          style.position === "fixed" && (style.inset === "0px" || /^100/.test(style.height)),
      );
    const text = excerpt(view.generated);
    return [{ type: "GeneratedNotice", element: document.body, orientation: name, text, replaces }];
  }
  const notice = fresh.find((run) => run.text.length < 300 && ASKS_TO_TURN.test(run.text));
  const emptied =
    lengthOf(lost) > lengthOf(usual) * 0.6 && lengthOf(fresh) < Math.min(300, lengthOf(lost));
  const element = overlay ?? (emptied ? (fresh[0] ?? lost[0]).element : notice?.element);
  if (!element) return withheld(name, lost, fresh, view, other);
  const cover = overlay ?? notice?.pinned;
  const dismissible = [...view.controls].some(
    (control) =>
      !other.controls.has(control) &&
      curbcut.contains(cover ?? element.parentElement ?? element, control),
  );
  const blocked = Boolean(overlay) || lengthOf(lost) > 0;
  if (!blocked) return [];
  const switched = [...curbcut.chain(element), ...(emptied ? curbcut.chain(lost[0].element) : [])];
  const byRule = orientedRules().some(
    ({ style, selectorText }) =>
      (style.display || style.visibility) && switched.some((e) => curbcut.is(e, selectorText)),
  );
  return [
    {
      type: "Blocked",
      element,
      orientation: name,
      shown: fresh.length > 0 ? excerpt((notice ?? fresh[0]).text) : null,
      by_shape: byRule,
      covered: Boolean(overlay),
      dismissible,
      emptied,
    },
  ];
}

/** What may lock the page at a moment or a size that was not tried. @param {Layout.Survey[]} views @returns {Layout.Change[]} */
function latent(views) {
  const root = document.documentElement;
  const asked = curbcut.askPage("orientation-lock");
  if (asked && asked !== "any")
    return [{ type: "ScreenLock", element: root, asked: excerpt(asked) }];
  const locking = /orientation\??\.lock(\?\.)?\(|lockOrientation/;
  const turns = (/** @type {string} */ code) =>
    /orientation|innerHeight/.test(code) && ASKS_TO_TURN.test(code);
  const script = [...document.scripts].find(({ text }) => locking.test(text) || turns(text));
  if (script) return [{ type: "LockingScript", element: script }];
  const hidden = [...views[0].runs.values()].find(
    (run) =>
      run.text.length < 150 &&
      views.every((view) => !view.runs.get(run.node)?.shown) &&
      ASKS_TO_TURN.test(run.text),
  );
  return hidden
    ? [{ type: "HiddenNotice", element: hidden.element, text: excerpt(hidden.text) }]
    : [];
}

/** @type {CSSStyleRule[] | undefined} */
let oriented;

/** The style rules that depend on the shape of the window. */
const orientedRules = () =>
  (oriented ??= allStyleRules()
    .filter(({ media }) => media && /orientation|aspect-ratio/.test(media))
    .map(({ rule }) => rule));

/** @param {Layout.Survey} upright @param {Layout.Survey} wide */
const differences = (upright, wide) => [
  ...rotations(upright, wide),
  ...blocking("portrait", upright, wide),
  ...blocking("landscape", wide, upright),
];

/** Whether a second pair of windows is worth a look. @param {Layout.Survey} upright @param {Layout.Survey} wide */
export const mayDependOnShape = (upright, wide) =>
  orientedRules().length > 0 || differences(upright, wide).length > 0;

/** @param {[Layout.Survey, Layout.Survey][]} pairs each a portrait view and a landscape one */
export function locks(pairs) {
  const seen = pairs.flatMap(([upright, wide]) => differences(upright, wide));
  const blocks = seen.filter(({ type }) => type === "Blocked");
  // A block on a phone and on a tablet, held the same way, does not come from their widths.
  for (const block of blocks) {
    block.by_shape ||= blocks.some((b) => b !== block && b.orientation === block.orientation);
  }
  return seen.length > 0 ? seen : latent(pairs.flat());
}
