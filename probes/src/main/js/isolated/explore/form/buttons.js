// Finds what can be pressed, however it is built, and picks a few of each kind.

import * as curbcut from "curbcut";
import { BUTTONS, FIELDS, captionOf, referenced } from "./fields.js";
import { query } from "./matches.js";
import { DISCLOSURES } from "./notes.js";
import { STAKES } from "./words.js";

export const SWITCHES =
  ":is([role~=checkbox], [role~=switch], [role~=radio], [role~=option], [role~=menuitemradio])" +
  ":not(input, a[href])";
export const PRESSABLE = `${BUTTONS}, ${SWITCHES}, ${DISCLOSURES}, [role~=menuitem]`;
export const MAX_PRESSES = 120;
/** How many kinds are pressed among buttons that look, read and listen alike. */
const PRESSED_OF_A_LOOK = 2;
const PRESSED_OF_A_ROW = 4;

/** @type {Set<Element>} */
const seen = new Set();
/** What only a handler or a hidden target shows to be pressable. @type {Element[]} */
let unmarked = [];
/** How many of each kind have been met. @type {Map<string, number>} */
const counts = new Map();
/** How many looks have been met. */
export let looks = 0;

/** @param {string} kind @param {number} limit */
export function isAmongFirst(kind, limit) {
  counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return Number(counts.get(kind)) <= limit;
}

/** @param {Element} element */
const holdsFields = (element) => curbcut.all(FIELDS, element).length > 0;

/** Whether a link or a label is the way to hidden fields, with no script. @param {Element} element */
function showsFields(element) {
  if (element instanceof HTMLLabelElement)
    return (
      /^(checkbox|radio)$/.test(element.control?.getAttribute("type") ?? "") &&
      !element.control?.checkVisibility() &&
      curbcut.isVisible(element)
    );
  const target = document.getElementById(element.getAttribute("href")?.slice(1) ?? "");
  return target !== null && !curbcut.isRendered(target) && holdsFields(target);
}

/** Notes what can be pressed though its markup does not say so. */
export function findUnmarked() {
  const delegated = [...curbcut.delegatedTypes()].filter(([, types]) => types.has("click"));
  const handled = [...curbcut.listening(/^click$/), ...delegated.map(([element]) => element)];
  unmarked = curbcut.whileStill(() => [
    ...handled.filter(
      (e) =>
        !curbcut.isPage(e) &&
        !curbcut.closest(e, "a[href]:not([href^='#']), label") &&
        curbcut.all(`${PRESSABLE}, ${FIELDS}, a[href]:not([href^='#'])`, e).length === 0,
    ),
    ...curbcut.all("a[href^='#'], label[for]").filter(showsFields),
  ]);
}

/** Whether it only opens a panel that is in the page already, with nothing to operate. @param {Element} button */
function opensOnlyText(button) {
  const panels =
    button.localName === "summary"
      ? [button.parentElement ?? button]
      : referenced(button, "aria-controls");
  const isText = (/** @type {Element} */ panel) =>
    panel.children.length > 1 &&
    !holdsFields(panel) &&
    !unmarked.some((e) => curbcut.contains(panel, e)) &&
    curbcut.all(PRESSABLE, panel).every((inner) => inner === button);
  return curbcut.is(button, DISCLOSURES) && panels.length > 0 && panels.every(isText);
}

/** What has become pressable since this was last called. @param {FormMessage[]} messages that came with it */
export const newButtons = (messages = []) =>
  curbcut.whileStill(() => {
    const pointed = messages
      .filter(
        ({ element, place }) =>
          place !== "CONTROL" &&
          !curbcut.closest(element, PRESSABLE) &&
          getComputedStyle(element).cursor === "pointer",
      )
      .map(({ element }) => element);
    const fresh = [...new Set([...query(PRESSABLE), ...unmarked, ...pointed])].filter(
      (button) => !seen.has(button) && curbcut.isLive(button),
    );
    for (const button of fresh) seen.add(button);
    return /** @type {HTMLElement[]} */ (fresh.filter((button) => !opensOnlyText(button)));
  });

/** @param {Element} button */
const verbOf = (button) => captionOf(button).replace(/\d+/g, "").split(" ")[0];

/** Whether it is one of a row that differ only in what they name. @param {Element} button */
export const isInRow = (button) =>
  curbcut.is(button, "a:not([role~=tab]), th, td, [role~=option]") && !STAKES.test(verbOf(button));

/**
 * Frameworks give buttons that do different things the same markup and handler, so the first word
 * tells kinds apart too. That is not so for a row of links or options, which differ only in what
 * they name.
 * @param {HTMLElement} button
 */
export function isOfNewKind(button) {
  const [kind, verb] = [curbcut.kindOf(button), verbOf(button)];
  const code = curbcut.listenersOf(button).map(({ source }) => source.replace(/\d+/g, ""));
  const look = `${button.localName} ${button.getAttribute("class")} ${verb} ${code}`;
  if (!isAmongFirst(`${kind} ${verb}`, 1)) return false;
  if (isInRow(button) && !isAmongFirst(`row ${kind}`, PRESSED_OF_A_ROW)) return false;
  if (!counts.has(look)) looks++;
  return isAmongFirst(look, PRESSED_OF_A_LOOK) && looks <= MAX_PRESSES;
}

/** The button, or the one that a framework has drawn in its place. @param {HTMLElement} button */
export function asItIsNow(button) {
  if (button.isConnected) return button;
  const [kind, words] = [button.getAttribute("class"), button.textContent];
  const twin = query(PRESSABLE).find(
    (other) => other.textContent === words && other.getAttribute("class") === kind,
  );
  if (twin) seen.add(twin);
  return twin ?? button;
}
