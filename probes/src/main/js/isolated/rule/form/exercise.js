// Works through a frame: its forms, the steps that they lead to, and one of each kind of button.

import "./words.js";
import "./findings.js";
import "./display.js";
import "./actions.js";
import "./fields.js";
import "./steps.js";
import "./values.js";
import "./labels.js";
import "./settings.js";
import "./status.js";
import "./errors.js";
import "./commitments.js";
import "./repeats.js";
import "./signin.js";
import "./submissions.js";
import * as curbcut from "curbcut";
import { forms } from "./forms.js";

const MAX_STEPS = 60;
const MAX_PRESSES = 120;
const SWITCHES = ":is([role~=checkbox], [role~=switch], [role~=radio]):not(input)";

/** @type {Set<Element>} */
const met = new Set();
/** How many steps and buttons of each kind have been met. @type {Map<string, number>} */
const kinds = new Map();
/** @type {Set<string>} */
const gaps = new Set();
let [stepsTried, presses, badly] = [0, 0, true];

export function hasFields() {
  return curbcut.all(forms.FIELDS).length > 0;
}

/** Whether a button could do something here; without script, only one that commits can matter. @param {boolean} scripted */
export function hasButtons(scripted) {
  return curbcut
    .all(`${forms.BUTTONS}, ${SWITCHES}`)
    .some((button) => scripted || forms.stakes(/** @type {HTMLElement} */ (button)));
}

/** @param {string} kind @param {number} limit */
function isAmongFirst(kind, limit) {
  kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  return Number(kinds.get(kind)) <= limit;
}

/** Reads the fields that have come on show, before anything is done to them. */
function newSteps() {
  const fresh = forms
    .query(forms.FIELDS)
    .filter((field) => !met.has(field) && forms.isOffered(field));
  for (const field of fresh) met.add(field);
  return forms.steps(/** @type {HTMLInputElement[]} */ (fresh)).filter((step) => {
    forms.checkLabels(step);
    const standing = forms.standingErrors(step);
    forms.checkErrors(step, standing, "Before any input");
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
  if (++stepsTried > MAX_STEPS) {
    gaps.add(`Only the first ${MAX_STEPS} forms and steps were tried.`);
    return async () => {};
  }
  const button = forms.submitter(step);
  if (button) met.add(button);
  await forms.checkRepeats(step, earlier);
  const finish = await forms.submitEmpty(step, badly);
  if (badly) {
    await forms.checkSettings(step);
    await forms.checkSignIn(step);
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
  const caption = forms.caption(button);
  const judge = forms.watchCommitment(button);
  const effect = await forms.press(button);
  judge(effect);
  forms.checkStatus(button, `Pressing ${forms.quote(caption)}`, effect);
  if (curbcut.is(button, SWITCHES)) {
    const said = `Changing ${forms.quote(caption)} ${effect.left || "left the page where it was"}.`;
    forms.report(
      effect.left ? "candidate" : "pass",
      button,
      "3.2.2",
      "on-input",
      effect.left ? `${said} Judge whether a warning comes first.` : said,
    );
  }
  for (const step of newSteps()) await (await beginStep(step, new Map()))();
  if (effect.dialog) {
    // The buttons of a dialog that asks before a commitment are that safeguard, not a new risk.
    for (const inner of forms.buttons(effect.dialog)) met.add(inner);
    await forms.dismiss(effect.dialog);
  } else if (forms.stakes(button)) {
    for (const other of forms.buttons(document.documentElement)) {
      if (/confirm|yes|sure/i.test(forms.caption(other))) met.add(other);
    }
  }
}

/** Presses one of each kind of the buttons that pass a test. @param {(button: HTMLElement) => boolean} wanted */
async function tryButtons(wanted) {
  for (const button of forms.query(`${forms.BUTTONS}, ${SWITCHES}`)) {
    if (met.has(button) || !curbcut.isLive(button) || !wanted(button)) continue;
    met.add(button);
    const verb = forms.caption(button).replace(/\d+/g, "").split(" ")[0];
    if (!isAmongFirst(`${button.localName} ${button.getAttribute("class")} ${verb}`, 1)) continue;
    if (++presses > MAX_PRESSES)
      gaps.add(`Only the first ${MAX_PRESSES} kinds of button were pressed.`);
    else await tryButton(button);
  }
}

function reportUnreached() {
  const hidden = forms
    .query(
      "textarea, input:is(:not([type]), [type=text], [type=email], [type=tel], [type=password])",
    )
    .filter((field) => !met.has(field) && !curbcut.isRendered(field) && field.tabIndex >= 0)
    .filter(
      (field) =>
        !forms.WORDS.SEARCH.test(
          `${field.getAttribute("name")} ${field.getAttribute("placeholder")}`,
        ),
    );
  const secret = hidden.find((field) =>
    field.matches("[type=password], [autocomplete=one-time-code]"),
  );
  const message = "The page holds fields that no action brought on show, so they were not tried.";
  if (secret) forms.report("candidate", secret, "3.3.8", "unreached", message);
  if (hidden.length > 1)
    forms.report(
      "candidate",
      hidden[0],
      ["3.3.1", "3.3.2", "3.3.3", "3.3.7"],
      "unreached",
      message,
    );
}

/** @param {boolean} withBadValues false to go straight through each process with good ones */
export async function exercise(withBadValues) {
  badly = withBadValues;
  forms.begin();
  const endings = [];
  const steps = newSteps();
  for (const step of steps) endings.push(await beginStep(step, new Map()));
  // What may take the rest of the page away comes last.
  const harmless = (/** @type {HTMLElement} */ button) =>
    !forms.stakes(button) &&
    !/^\W*(back|previous|cancel|reset|clear|close|(log|sign) ?out)\b/i.test(forms.caption(button));
  await tryButtons(
    (button) => harmless(button) && !forms.WORDS.FORWARD.test(forms.caption(button)),
  );
  for (const finish of endings) await finish();
  await tryButtons(harmless);
  await tryButtons((button) => forms.stakes(button) !== "");
  await tryButtons(() => true);
  reportUnreached();
  forms.checkFinality();
  return { items: forms.findings, gaps: [...gaps], spoiled: forms.spoiled };
}
