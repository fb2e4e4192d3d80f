// Works through a frame: its forms, the steps that they lead to, and one of each kind of button.

import * as curbcut from "curbcut";
import { inSlices } from "../slices.js";
import { dismiss, press } from "./actions.js";
import { stakesOf, watchCommitment } from "./commitments.js";
import { followTexts } from "./display.js";
import { noteErrors, standingErrors } from "./errors.js";
import { BUTTONS, FIELDS, captionOf, isOffered } from "./fields.js";
import { fieldNotes } from "./labels.js";
import { query } from "./matches.js";
import { firstSeen, noteAction, notedActions } from "./notes.js";
import { tryPasting } from "./pasting.js";
import { tryRepeats } from "./repeats.js";
import { trySettings } from "./settings.js";
import { buttonsIn, stepsOf, submitterOf } from "./steps.js";
import { submitEmpty, usedUp } from "./submissions.js";
import { FORWARD, SEARCH } from "./words.js";

const MAX_STEPS = 60;
const MAX_PRESSES = 120;
/** How many kinds are pressed among buttons that look and read alike. */
const PRESSED_OF_A_LOOK = 2;
const PRESSED_OF_A_ROW = 4;
const TEXT_FIELDS =
  "textarea, input:is(:not([type]), [type=text], [type=email], [type=tel], [type=password])";
const SWITCHES = ":is([role~=checkbox], [role~=switch], [role~=radio]):not(input)";

/** @type {Set<Element>} */
const met = new Set();
/** How many steps and buttons of each kind have been met. @type {Map<string, number>} */
const kinds = new Map();
/** Java: `FormStep`. @type {{step: FormStep, fields: object[], button: boolean}[]} */
const found = [];
/** @type {object[]} */
const commitments = [];
/** @type {object[]} */
const switches = [];
let [stepsTried, presses, badly] = [0, 0, true];

export function hasFields() {
  return curbcut.all(FIELDS).length > 0;
}

/** Whether there is a field to type in, other than for a search. */
export const asksForText = () =>
  curbcut.all(TEXT_FIELDS).some((field) => curbcut.isRendered(field) && !isForSearch(field));

/** @param {Element} field */
const isForSearch = (field) =>
  SEARCH.test(`${field.getAttribute("name")} ${field.getAttribute("placeholder")}`);

/** Whether a button could do something here; without script, only one that commits can matter. @param {boolean} scripted */
export function hasButtons(scripted) {
  return curbcut.all(`${BUTTONS}, ${SWITCHES}`).some((button) => scripted || stakesOf(button));
}

/** @param {string} kind @param {number} limit */
function isAmongFirst(kind, limit) {
  kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  return Number(kinds.get(kind)) <= limit;
}

/** Reads the fields that have come on show, before anything is done to them. */
function newSteps() {
  const fresh = curbcut.whileStill(() =>
    query(FIELDS).filter((field) => !met.has(field) && isOffered(field)),
  );
  for (const field of fresh) met.add(field);
  return stepsOf(/** @type {HTMLInputElement[]} */ (fresh)).filter((step) => {
    found.push({ step, fields: fieldNotes(step), button: submitterOf(step) !== null });
    noteErrors(step, standingErrors(step), "UNTOUCHED");
    const kind = step.fields.map(
      ({ element, name }) => element.type + (element.name || name).replace(/\d+/g, ""),
    );
    return isAmongFirst(
      `step ${kind} ${step.fields[0].section.slice(0, step.fields.length > 1 ? 80 : 0)}`,
      2,
    );
  });
}

/** Tries all but the submissions that may end the step, which the result makes. @param {FormStep} step @param {Map<FormField, string>} earlier */
async function beginStep(step, earlier) {
  if (++stepsTried > MAX_STEPS) return async () => {};
  const button = submitterOf(step);
  if (button) met.add(button);
  await tryRepeats(step, earlier);
  const finish = await submitEmpty(step, badly);
  if (badly) {
    await trySettings(step);
    await tryPasting(step);
  }
  return async () => {
    const entered = await finish();
    const known = step.search || step.signIn ? earlier : new Map([...earlier, ...entered]);
    for (const next of newSteps()) {
      // Fields that only joined this step belong to it, and were not asked after it.
      const later =
        step.fields.some(({ element }) => !curbcut.isRendered(element)) || next.root !== step.root;
      await (
        await beginStep(next, later ? known : earlier)
      )();
    }
  };
}

/** @param {HTMLElement} button */
async function tryButton(button) {
  const caption = captionOf(button);
  const commitment = stakesOf(button) && watchCommitment(button);
  const effect = await press(button);
  if (commitment) commitments.push(commitment(effect));
  noteAction("PRESS", button, caption, effect);
  if (curbcut.is(button, SWITCHES))
    switches.push({ control: firstSeen(button), caption, left: effect.left });
  for (const step of newSteps()) await (await beginStep(step, new Map()))();
  if (effect.dialog) {
    // The buttons of a dialog that asks before a commitment are that safeguard, not a new risk.
    for (const inner of buttonsIn(effect.dialog)) met.add(inner);
    await dismiss(effect.dialog);
  } else if (stakesOf(button)) {
    for (const other of buttonsIn(document.documentElement)) {
      if (/confirm|yes|sure/i.test(captionOf(other))) met.add(other);
    }
  }
}

/**
 * Frameworks give buttons that do different things the same markup and handler, so the first word
 * tells kinds apart too. That is not so for a row of links, which differ only in what they name.
 * @param {HTMLElement} button
 */
function isOfNewKind(button) {
  const verb = captionOf(button).replace(/\d+/g, "").split(" ")[0];
  const kind = curbcut.kindOf(button);
  const look = `${button.localName} ${button.getAttribute("class")} ${verb}`;
  const inRow = button.localName === "a" && !stakesOf(button);
  if (
    !isAmongFirst(`${kind} ${verb}`, 1) ||
    (inRow && !isAmongFirst(`row ${kind}`, PRESSED_OF_A_ROW))
  )
    return false;
  if (!kinds.has(look)) presses++;
  return isAmongFirst(look, PRESSED_OF_A_LOOK);
}

/** Presses one of each kind of the buttons that pass a test. @param {(button: HTMLElement) => boolean} wanted */
async function tryButtons(wanted) {
  for (const button of query(`${BUTTONS}, ${SWITCHES}`)) {
    if (met.has(button) || !curbcut.isLive(button) || !wanted(button)) continue;
    met.add(button);
    if (!isOfNewKind(button)) continue;
    if (presses <= MAX_PRESSES) await tryButton(button);
  }
}

/** The text fields that no action has brought on show. */
const unreached = () =>
  query(TEXT_FIELDS)
    .filter(
      (field) =>
        !met.has(field) && !curbcut.isRendered(field) && field.tabIndex >= 0 && !isForSearch(field),
    )
    .map((field) => ({
      element: firstSeen(field),
      secret: field.matches("[type=password], [autocomplete=one-time-code]"),
    }));

async function useEverything() {
  const endings = [];
  const steps = newSteps();
  for (const step of steps) endings.push(await beginStep(step, new Map()));
  // What may take the rest of the page away comes last.
  const harmless = (/** @type {HTMLElement} */ button) =>
    !stakesOf(button) &&
    !/^\W*(back|previous|cancel|reset|clear|close|(log|sign) ?out)\b/i.test(captionOf(button));
  await tryButtons((button) => harmless(button) && !FORWARD.test(captionOf(button)));
  for (const finish of endings) await finish();
  await tryButtons(harmless);
  await tryButtons((button) => stakesOf(button) !== null);
  await tryButtons(() => true);
}

/** Java: `FormVisit`. @param {boolean} withBadValues false to go straight through each process with good ones */
export const visit = (withBadValues) =>
  inSlices(async () => {
    badly = withBadValues;
    const stop = followTexts();
    await useEverything().finally(stop);
    const [firstButton] = buttonsIn(document.documentElement);
    return {
      language: document.documentElement.lang ?? "",
      steps: found.map(({ step, fields, button }) => {
        const { root, text, search, signIn, trials } = step;
        return { root: firstSeen(root), text, search, sign_in: signIn, button, fields, ...trials };
      }),
      actions: notedActions,
      commitments,
      switches,
      unreached: unreached(),
      text: firstButton ? curbcut.text(document.body ?? document.documentElement) : "",
      first_button: firstButton ? firstSeen(firstButton) : null,
      used_up: usedUp,
      step_limit: stepsTried > MAX_STEPS ? MAX_STEPS : null,
      button_limit: presses > MAX_PRESSES ? MAX_PRESSES : null,
    };
  });
