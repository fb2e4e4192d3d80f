// 1.3.3: instructions that only someone who sees or hears the page can follow.

import * as curbcut from "curbcut";
import { addressOf } from "./link-facts.js";
import { alternatives, textRuns, UNSPACED } from "./prose.js";
import { askAbout } from "./question.js";

const CRITERION = "1.3.3";
const OPERABLE = `${curbcut.NATIVE}, ${curbcut.WIDGET}, [onclick]`;
/** Fewer words cannot say both what to do and how the thing looks. */
const FEWEST_WORDS = 3;
const SYMBOLS = /^[\ufe0f\s]*(?:[\p{So}\u2190-\u21ff\u25a0-\u25ff][\ufe0f\s]*)+$/u;

const LANDMARKS = `nav, aside, main, header, footer, search, form, section, ${curbcut.withRole("navigation complementary main banner contentinfo search form region")}`;
const LANDMARK_ROLE = /^(navigation|complementary|main|banner|contentinfo|search|form|region)$/;
const MOST_PLACES = 12;
/** In a longer passage, a link is seldom what the instruction is about. */
const SHORT_PASSAGE = 200;

// These two only put a passage first in the list.
const ACTION = /\b(click|press|tap|select|choose|pick|use|find|see|marked|shown|hear|after)\b/i;
const SENSE =
  /\b(left|right|corner|round|circle|square|triangle|arrow|star|shaped|big|large|small|bold|beep|tone)(g?er|s)?\b/i;

/** @param {Run} run */
const mayInstruct = ({ element, text }) =>
  (UNSPACED.test(text)
    ? text.length >= 2 * FEWEST_WORDS
    : text.split(" ").filter((word) => /[\p{L}\p{So}]/u.test(word)).length >= FEWEST_WORDS) &&
  !curbcut.closest(element, "pre");

/** @param {string} text */
const seemsSensory = (text) =>
  ACTION.test(text) &&
  (SENSE.test(text) ||
    (text.match(/(?<=\b(?:the|in) )[a-z]+/g) ?? []).some((word) => CSS.supports("color", word)));

/** The controls that a passage is likeliest to mean. @param {Element} holder */
function controlsNear(holder) {
  const around = curbcut.chain(holder).find((e) => curbcut.all(OPERABLE, e).length > 1);
  return (around ? curbcut.all(OPERABLE, around) : [])
    .map(curbcut.ax)
    .filter(({ ignored }) => !ignored)
    .slice(0, 6)
    .map(({ role, name }) => `${role} "${curbcut.cut(name, 40)}"`);
}

/** Where an element is drawn, seen from a passage. @param {Element} element @param {Element} holder */
function sideOf(element, holder) {
  if (curbcut.contains(element, holder)) return "around";
  const [box, from] = [element, holder].map((e) => e.getBoundingClientRect());
  if (box.left >= from.right - 1) return "right";
  if (box.right <= from.left + 1) return "left";
  return box.top < from.top ? "above" : "below";
}

/** The landmarks or headings nearest to a passage, each with its side. @param {Element[]} elements @param {Element} holder */
function placesNear(elements, holder) {
  const { top } = holder.getBoundingClientRect();
  const distance = (/** @type {Element} */ e) => Math.abs(e.getBoundingClientRect().top - top);
  const shown = elements.filter(curbcut.isRendered).sort((a, b) => distance(a) - distance(b));
  const lines = shown.slice(0, MOST_PLACES).map((element) => {
    const { role, name } = curbcut.ax(element);
    return `${role}${name ? ` "${curbcut.cut(name, 40)}"` : ""}: ${sideOf(element, holder)}`;
  });
  return shown.length > MOST_PLACES ? [...lines, `and ${shown.length - MOST_PLACES} more`] : lines;
}

/** What a listener could find a place by, here or on a page that a passage links to. @param {Run[]} likely */
function bearings(likely) {
  const holder = likely[0].element;
  const landmarks = curbcut.all(LANDMARKS).filter((e) => LANDMARK_ROLE.test(curbcut.ax(e).role));
  const headings = curbcut.all("h1, h2, h3, h4, h5, h6, [role=heading i]");
  const linked = likely
    .filter(({ element }) => curbcut.text(element).length <= SHORT_PASSAGE)
    .flatMap(({ element }) => curbcut.all("a[href]", element))
    .map((link) => ({ link, url: addressOf(link) }))
    .find(({ url }) => url?.origin === location.origin && url.pathname !== location.pathname);
  return {
    landmarks: placesNear(landmarks, holder),
    headings: placesNear(headings, holder),
    ...(linked?.url && {
      read: curbcut.cut(curbcut.ax(linked.link).name),
      follow: [linked.url.href],
    }),
  };
}

/** @param {Run[]} runs */
function askAboutProse(runs) {
  const passages = [...runs, ...alternatives()].filter(mayInstruct);
  const likely = new Set(passages.filter(({ text }) => seemsSensory(text)));
  const question =
    "Does any of this text tell the reader to find something only by its shape, size, colour, place or sound?";
  const items = askAbout(CRITERION, "instruction", question, "passages", [
    ...[...likely].map((run) => ({ ...run, cited: true })),
    ...passages.filter((run) => !likely.has(run)),
  ]);
  const [first] = likely;
  if (first) items[0].facts.controls_near_first = controlsNear(first.element);
  // In a state, roles and names are fresh only within its scope.
  if (first && !curbcut.isScoped()) Object.assign(items[0].facts, bearings([...likely]));
  return items;
}

/** Whether a symbol is all that a cell or a control says. @param {Run} run */
function standsAlone({ element, text }) {
  if (!SYMBOLS.test(text)) return false;
  const holder = curbcut.closest(element, `td, dd, [role=cell], [role=gridcell], ${OPERABLE}`);
  return !!holder && !/[\p{L}\p{N}]/u.test(curbcut.text(holder) + curbcut.ax(holder).name);
}

export function inspect() {
  const runs = textRuns();
  const question = "Each of these symbols stands alone. Does only its shape convey its meaning?";
  return [
    ...askAboutProse(runs),
    ...askAbout(CRITERION, "symbol", question, "symbols", runs.filter(standsAlone)),
  ];
}
