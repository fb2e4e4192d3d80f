// Finds and tries the controls that might stop something.

import * as curbcut from "curbcut";
import { flush, now } from "./clock.js";

const MOST_TRIED = 24;
/** A pause that ends by itself within this time is none. */
const RESUMING_MS = 20000;
const OPENS_MORE = /setting|option|preference|control|accessib|display|menu/i;
const NAMING_ATTRIBUTES = ["aria-label", "title", "alt"];

const SWITCHES =
  `button, a, summary, input:not([type=hidden]), select, label:has(input), label[for], [onclick], [tabindex], ${curbcut.WIDGET},` +
  " [class*=pause i], [id*=pause i], [class*=mute i], [id*=mute i]";

/** The names of the controls that have been operated. @type {string[]} */
export const operated = [];

/** @param {Element} control */
export const leadsAway = (control) =>
  curbcut.is(control, "a[href]:not([href^='#'], [href^='javascript:' i], [href=''], [onclick])");

/** The box around something that also holds its own controls. @param {Element} element */
const widgetOf = (element) => {
  let widget = element;
  for (let level = 0; level < 3; level++) {
    const up = curbcut.parent(widget);
    if (!up || (level > 0 && curbcut.is(up, "body, main"))) break;
    widget = up;
  }
  return widget;
};

/** @param {Element} control */
export function switchName(control) {
  const labels = [
    ...(control.ariaLabelledByElements ?? []),
    ...Array.from(/** @type {HTMLInputElement} */ (control).labels ?? []),
  ];
  const parts = [control, ...control.querySelectorAll("img, svg")].flatMap((part) =>
    NAMING_ATTRIBUTES.map((name) => part.getAttribute(name)),
  );
  const value =
    curbcut.is(control, "[type=button], [type=submit]") && control.getAttribute("value");
  const texts = [control, ...labels].map((part) => part.textContent);
  return curbcut.squeeze([...parts, value, ...texts].filter(Boolean).join(" "));
}

/** @param {HTMLElement} control @param {boolean} most whether a number is raised, and not lowered */
export async function operate(control, most = false) {
  operated.push(switchName(control));
  if (control instanceof HTMLInputElement && /^(range|number)$/.test(control.type)) {
    control.value = most ? control.max || "9999" : control.min || "0";
  } else if (control instanceof HTMLSelectElement) {
    const others = [...control.options].filter((option) => !option.selected);
    const off = others.find((o) => /off|never|none|manual|pause/i.test(o.text) || o.value === "0");
    const choice = off ?? others.at(-1);
    if (choice) choice.selected = true;
  } else {
    curbcut.sendPointer(control, curbcut.CLICK);
    return flush();
  }
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return flush();
}

/** What a handler could tell controls apart by, so that one speaks for its kind. @param {Element} control */
export const switchKind = (control) =>
  // Widgets of one make differ only in the ids that their controls point to.
  curbcut.kindOf(control).replace(/=#[\w-]+/g, "") +
  (curbcut.is(control, "a") ? "" : switchName(control).replace(/\d+/g, ""));

/** Whether working it is more than typing, or choosing an answer to send. @param {Element} control */
export const mayBeSwitch = (control) =>
  !curbcut.is(
    control,
    "input:not([type=button], [type=checkbox], [type=radio], [type=range], [type=number])",
  );

/**
 * Tries controls, and notes in each subject the one that stopped it. Words only set the order.
 * @param {Ongoing[]} subjects @param {RegExp} words @param {(ms: number) => Promise<void>} wait
 */
export async function trySwitches(subjects, words, wait) {
  const widgets = subjects.map(({ element }) => widgetOf(element));
  const idleKinds = new Set();
  const tried = new Set();
  for (;;) {
    const going = subjects.filter((subject) => !subject.stoppedBy);
    if (!going.length) return;
    // Listed afresh each time, since a control may have opened a panel with more.
    const listed = allSwitches().filter((c) => !tried.has(c) && mayBeSwitch(c));
    const others = listed.filter((c) => !idleKinds.has(switchKind(c)));
    const control =
      switchesNamed(words, listed)[0] ??
      switchesNamed(OPENS_MORE, others)[0] ??
      others.find((c) => widgets.some((w) => curbcut.contains(w, c))) ??
      others.find((c) => !curbcut.is(c, "a, [role~=tab i], [aria-haspopup], [aria-expanded]"));
    if (!control) return;
    if (tried.size === MOST_TRIED) {
      for (const subject of going) subject.controlsLeft = true;
      return;
    }
    tried.add(control);
    const kind = switchKind(control);
    await operate(control);
    const still = await stillAmong(going, wait);
    if (still.length === 0) {
      idleKinds.add(kind);
      continue;
    }
    const since = now;
    await wait(RESUMING_MS);
    for (const subject of still) if (!subject.goesOn(since)) subject.stoppedBy = control;
  }
}

/** What can be operated now, less links to other pages. */
export const allSwitches = () =>
  curbcut.whileStill(() =>
    /** @type {HTMLElement[]} */ (curbcut.all(SWITCHES)).filter(
      (control) =>
        control instanceof HTMLElement &&
        !leadsAway(control) &&
        !(control instanceof HTMLLabelElement && control.control?.checkVisibility()) &&
        control.getElementsByTagName("*").length < 12 &&
        curbcut.isLive(control),
    ),
  );

/** The controls whose name or markup has some words. @param {RegExp} words */
export const switchesNamed = (words, among = allSwitches()) =>
  among.filter((control) => {
    const markup = [control, ...control.children].map((e) => `${e.id} ${e.getAttribute("class")}`);
    return words.test(`${switchName(control)} ${markup.join(" ").replace(/[-_]/g, " ")}`);
  });

/** Those that show no sign of going on. @param {Ongoing[]} subjects @param {(ms: number) => Promise<void>} wait */
export async function stillAmong(subjects, wait) {
  // What is under way may come to rest first.
  await wait(1000);
  const since = now;
  const patience = Math.max(...subjects.map((subject) => subject.patience));
  const allGoOn = () => subjects.every((subject) => subject.goesOn(since));
  while (now < since + patience && !allGoOn()) await wait(500);
  return subjects.filter((subject) => !subject.goesOn(since));
}
