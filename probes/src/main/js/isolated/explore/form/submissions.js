// Sends a step empty, then malformed, then as it should be. Java: `Sending`.

import * as curbcut from "curbcut";
import { act, press } from "./actions.js";
import { stakesOf, watchCommitment } from "./commitments.js";
import { messageOf, messagesSince, textsOnShow } from "./display.js";
import { isError, isMarked, noteErrors, standingErrors } from "./errors.js";
import { FIELDS, captionOf, isOffered, questionsOf } from "./fields.js";
import { query } from "./matches.js";
import { firstSeen, indexesOf, noteAction } from "./notes.js";
import { isRepeatable } from "./repeats.js";
import { submitterOf } from "./steps.js";
import { badValue, enter, fill } from "./values.js";
import { ERROR, FORWARD, SUCCESS, termsOf } from "./words.js";

const MAX_MENDS = 6;

/**
 * @typedef {object} Attempt
 * @property {FormEffect} effect
 * @property {"REFUSED" | "SENT" | "TAKEN" | "SILENT" | "DISABLED"} result
 * @property {Map<FormField, string>} faults what was said of each field at fault
 * @property {object[]} [refusals] what the browser said, if it alone refused
 * @property {FormField[]} [erased] fields that drew no complaint and lost their value
 */

/** Whether a bad submission was taken, and used up a step that good values should have met. */
export let usedUp = false;

/** @param {FormStep} step */
const hasGone = (step) => step.fields.every(({ element }) => !curbcut.isRendered(element));

/** @param {FormField} field */
function refusalOf({ element, index }) {
  const { patternMismatch, customError, typeMismatch } = element.validity;
  return {
    field: index,
    text: element.validationMessage,
    own_rule: customError || (patternMismatch && !typeMismatch),
    advice_terms: termsOf(customError ? element.validationMessage : element.title),
    empty: element.value === "",
  };
}

/** @param {FormOccasion} occasion @param {Attempt} tried */
const submissionNote = (occasion, { result, faults, refusals = [], erased = [] }) => ({
  occasion,
  result,
  faults: indexesOf(faults.keys()),
  refusals,
  erased: indexesOf(erased),
});

/** Presses the step's button, or does what Enter would. @param {FormStep} step @param {HTMLElement | null} button */
const send = (step, button) =>
  button
    ? press(button)
    : act(step.fields[0].element, () =>
        step.root instanceof HTMLFormElement
          ? HTMLFormElement.prototype.requestSubmit.call(step.root)
          : step.fields[0].element.dispatchEvent(
              new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }),
            ),
      );

/**
 * @param {FormStep} step
 * @param {FormTexts} clean what was on show before any input
 * @param {FormOccasion} occasion
 * @returns {Promise<Attempt>}
 */
async function attempt(step, clean, occasion) {
  const button = submitterOf(step);
  const filled = step.fields.filter((field) => field.typed && field.element.value !== "");
  const effect = await send(step, button);
  if (button) noteAction("PRESS", button, captionOf(button), effect);
  else noteAction("SUBMIT", step.fields[0].element, "", effect);
  const refused = step.fields.filter((field) => effect.refused.includes(field.element));
  const faults = new Map(refused.map((field) => [field, field.element.title || " "]));
  if (effect.left) return { effect, faults, result: "SENT" };
  if (hasGone(step)) return { effect, faults, result: "TAKEN" };

  const alerts = effect.alerts.flatMap((alert) => alert.split("\n")).filter((text) => text.trim());
  const isOurs = (/** @type {FormMessage} */ { element }) =>
    (element.closest("form") ?? step.root).contains(step.root) || step.root.contains(element);
  const unanswered = effect.requests.length > effect.answered;
  const standing = unanswered ? [] : messagesSince(clean).filter(isOurs);
  const passing = effect.messages.filter(
    (m) => !m.late && !standing.some((s) => s.element === m.element),
  );
  const shown = [...standing, ...passing];
  const pleased = [
    ...effect.messages.filter((m) => !isError(m)).map((m) => m.text),
    ...alerts,
  ].some((text) => SUCCESS.test(text) && !ERROR.test(text));
  if (refused.length > 0 && !shown.some(isError)) {
    return { effect, faults, result: "REFUSED", refusals: questionsOf(refused).map(refusalOf) };
  }
  if (pleased || effect.questions.length > 0) return { effect, faults, result: "TAKEN" };
  const flagged = step.fields.some(isMarked);
  // Once a field is marked, whatever text came with the mark may be its message.
  const errors = shown.filter(
    (message) => isError(message) || (flagged && message.text.length < 200),
  );
  const spoken = alerts.map((text) => ({ ...messageOf(step.root), text, visible: true }));
  if (errors.length + spoken.length > 0 || flagged) {
    const others = standingErrors(step).filter(
      (m) => !errors.some((e) => e.element.contains(m.element)),
    );
    for (const fault of noteErrors(step, [...errors, ...spoken, ...others], occasion))
      faults.set(...fault);
    const erased = filled.filter(
      (f) => !faults.has(f) && isRepeatable(f) && f.element.isConnected && !f.element.value,
    );
    return { effect, faults, result: "REFUSED", erased };
  }
  if (effect.requests.length > 0) return { effect, faults, result: "SENT" };
  if (effect.dialog || effect.messages.length > 0) return { effect, faults, result: "TAKEN" };
  return {
    effect,
    faults,
    result: button?.matches(":disabled, [aria-disabled=true]") ? "DISABLED" : "SILENT",
  };
}

/** Spoils every value that has a form, then mends what is complained of, as a visitor would. @param {FormStep} step @param {FormTexts} clean */
async function submitMalformed(step, clean) {
  let wrong = step.fields.filter(
    (f) => badValue(f) !== null && !(step.signIn && f.purpose !== "email"),
  );
  /** @type {Attempt[]} */
  const attempts = [];
  while (wrong.length > 0 && attempts.length < MAX_MENDS && !hasGone(step)) {
    await act(step.fields[0].element, () => {
      for (const field of questionsOf(step.fields)) {
        if (!wrong.includes(field)) fill(field);
        else {
          field.element.focus({ preventScroll: true });
          enter(field.element, badValue(field) ?? "");
        }
      }
    });
    const tried = await attempt(step, clean, "MALFORMED");
    attempts.push(tried);
    const left = wrong.filter((field) => !tried.faults.has(field));
    if (tried.result !== "REFUSED" || left.length === wrong.length) break;
    wrong = left;
  }
  return attempts;
}

/** @param {FormStep} step @param {FormTexts} clean @param {Map<FormField, string>} entered */
async function submitWell(step, clean, entered) {
  /** @type {Attempt[]} */
  const attempts = [];
  let advice = /** @type {Map<FormField, string>} */ (new Map());
  for (let round = 0; ; round++) {
    await act(step.fields[0].element, () => {
      for (const field of questionsOf(step.fields)) {
        if (round === 0 || advice.has(field)) fill(field, advice.get(field));
      }
    });
    for (const field of step.fields) if (field.typed) entered.set(field, field.element.value);
    const button = submitterOf(step);
    const commitment = button && watchCommitment(button, step);
    const tried = await attempt(step, clean, "PLAUSIBLE");
    attempts.push(tried);
    if (tried.result !== "REFUSED" || tried.faults.size === 0 || round === 2) {
      return { attempts, commitment: commitment?.(tried.effect) ?? null };
    }
    advice = tried.faults;
  }
}

/**
 * Returns the function that makes the remaining submissions, and says what was entered.
 * @param {FormStep} step @param {boolean} badly whether to try bad values
 */
export async function submitEmpty(step, badly) {
  /** @type {Map<FormField, string>} */
  const entered = new Map();
  const button = submitterOf(step);
  if (!button && !(step.root instanceof HTMLFormElement && step.fields.some((f) => f.typed))) {
    return async () => {
      if (badly && !step.search) await leaveMalformed(step);
      return entered;
    };
  }
  if (button) firstSeen(button);
  const caption = button ? captionOf(button) : "";
  const weighty = (button && stakesOf(button, step)) || FORWARD.test(caption);
  const clean = textsOnShow();
  const offered = new Set(curbcut.whileStill(() => query(FIELDS).filter(isOffered)));
  const unfilled = step.fields.some(({ element, typed }) =>
    typed ? !element.value : !element.checked,
  );
  const empty = badly && unfilled && !step.search ? [await attempt(step, clean, "EMPTY")] : [];
  return async () => {
    const malformed = badly && !step.search ? await submitMalformed(step, clean) : [];
    const taken = [...empty, ...malformed].some((tried) => tried.result === "TAKEN");
    usedUp ||=
      taken &&
      hasGone(step) &&
      (Boolean(weighty) || query(FIELDS).some((field) => !offered.has(field) && isOffered(field)));
    const good = hasGone(step) ? null : await submitWell(step, clean, entered);
    step.trials.sending = {
      sender: firstSeen(button ?? step.root),
      forward: FORWARD.test(caption),
      submissions: [
        ...empty.map((tried) => submissionNote("EMPTY", tried)),
        ...malformed.map((tried) => submissionNote("MALFORMED", tried)),
        ...(good?.attempts ?? []).map((tried) => submissionNote("PLAUSIBLE", tried)),
      ],
      errors_remain: standingErrors(step).length > 0,
      commitment: good?.commitment ?? null,
    };
    return entered;
  };
}

/** Fields with no button can complain only as they are left. @param {FormStep} step */
async function leaveMalformed(step) {
  for (const field of step.fields) {
    const value = badValue(field);
    if (value === null) continue;
    const effect = await act(field.element, () => {
      enter(field.element, value);
      field.element.blur();
    });
    noteErrors({ ...step, fields: [field] }, effect.messages.filter(isError), "LEFT");
  }
}
