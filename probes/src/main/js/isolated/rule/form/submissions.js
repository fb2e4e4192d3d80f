// Sends a step empty, then malformed, then as it should be, and hands what follows to the checks.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

const MAX_MENDS = 6;

/**
 * @typedef {object} Attempt
 * @property {FormEffect} effect
 * @property {"refused" | "sent" | "taken" | "silent" | "disabled"} result
 * @property {Map<FormField, string>} faults what was said of each field at fault
 */

/** @param {FormStep} step */
const hasGone = (step) => step.fields.every(({ element }) => !curbcut.isRendered(element));

/** Presses the step's button, or does what Enter would. @param {FormStep} step @param {HTMLElement | null} button */
const send = (step, button) =>
  button
    ? forms.press(button)
    : forms.act(step.fields[0].element, () =>
        step.root instanceof HTMLFormElement
          ? HTMLFormElement.prototype.requestSubmit.call(step.root)
          : step.fields[0].element.dispatchEvent(
              new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }),
            ),
      );

/**
 * @param {FormStep} step
 * @param {FormTexts} clean what was on show before any input
 * @param {string} when how the values were wrong; empty if they are meant to be right
 * @returns {Promise<Attempt>}
 */
async function attempt(step, clean, when) {
  const button = forms.submitter(step);
  const filled = step.fields.filter((field) => field.typed && field.element.value !== "");
  const effect = await send(step, button);
  const deed = button ? `Pressing ${forms.quote(forms.caption(button))}` : "Submitting the form";
  forms.checkStatus(button ?? step.fields[0].element, deed, effect);
  const refused = step.fields.filter((field) => effect.refused.includes(field.element));
  const faults = new Map(refused.map((field) => [field, field.element.title || " "]));
  if (effect.left) return { effect, faults, result: "sent" };
  if (hasGone(step)) return { effect, faults, result: "taken" };

  const alerts = effect.alerts.flatMap((alert) => alert.split("\n")).filter((text) => text.trim());
  const isOurs = (/** @type {FormMessage} */ { element }) =>
    (element.closest("form") ?? step.root).contains(step.root) || step.root.contains(element);
  const unanswered = effect.requests.length > effect.answered;
  const standing = unanswered ? [] : forms.since(clean).filter(isOurs);
  const passing = effect.messages.filter(
    (m) => !m.late && !standing.some((s) => s.element === m.element),
  );
  const shown = [...standing, ...passing];
  const pleased = [
    ...effect.messages.filter((m) => !forms.isError(m)).map((m) => m.text),
    ...alerts,
  ].some((text) => forms.WORDS.SUCCESS.test(text) && !forms.WORDS.ERROR.test(text));
  if (refused.length > 0 && !shown.some(forms.isError)) {
    forms.checkBrowserErrors(forms.questions(refused));
    return { effect, faults, result: "refused" };
  }
  if (pleased || effect.questions.length > 0) return { effect, faults, result: "taken" };
  const flagged = step.fields.some(
    (f) => f.element.ariaInvalid === "true" || (!f.wasRed && forms.looksWrong(f.element)),
  );
  // Once a field is marked, whatever text came with the mark may be its message.
  const errors = shown.filter(
    (message) => forms.isError(message) || (flagged && message.text.length < 200),
  );
  const spoken = alerts.map((text) => ({ ...forms.message(step.root), text, visible: true }));
  if (errors.length + spoken.length > 0 || flagged) {
    const occasion = when || "After a submission with plausible values";
    const kept = forms.findings.length;
    for (const fault of forms.checkErrors(
      step,
      [
        ...errors,
        ...spoken,
        ...forms
          .standingErrors(step)
          .filter((m) => !errors.some((e) => e.element.contains(m.element))),
      ],
      occasion,
    ))
      faults.set(...fault);
    // What is wrong with a plausible value may be known only to a server, or be unsafe to say.
    for (const item of when ? [] : forms.findings.slice(kept)) {
      if (item.kind === "VIOLATION") Object.assign(item, { kind: "CANDIDATE", impact: null });
    }
    forms.checkKept(
      step,
      filled.filter((field) => !faults.has(field)),
    );
    return { effect, faults, result: "refused" };
  }
  if (effect.requests.length > 0) return { effect, faults, result: "sent" };
  if (effect.dialog || effect.messages.length > 0) return { effect, faults, result: "taken" };
  return {
    effect,
    faults,
    result: button?.matches(":disabled, [aria-disabled=true]") ? "disabled" : "silent",
  };
}

/** Spoils every value that has a form, then mends what is complained of, as a visitor would. @param {FormStep} step @param {FormTexts} clean */
async function submitMalformed(step, clean) {
  let wrong = step.fields.filter(
    (f) => forms.badValue(f) !== null && !(step.signIn && f.purpose !== "email"),
  );
  /** @type {Attempt[]} */
  const attempts = [];
  while (wrong.length > 0 && attempts.length < MAX_MENDS && !hasGone(step)) {
    await forms.act(step.fields[0].element, () => {
      for (const field of forms.questions(step.fields)) {
        if (!wrong.includes(field)) forms.fill(field);
        else {
          field.element.focus({ preventScroll: true });
          forms.enter(field.element, forms.badValue(field) ?? "");
        }
      }
    });
    const tried = await attempt(step, clean, "After a submission with malformed values");
    attempts.push(tried);
    const left = wrong.filter((field) => !tried.faults.has(field));
    if (tried.result !== "refused" || left.length === wrong.length) break;
    wrong = left;
  }
  return attempts;
}

/** @param {FormStep} step @param {FormTexts} clean @param {FormChecks} checks @param {Map<FormField, string>} entered */
async function submitWell(step, clean, checks, entered) {
  let advice = /** @type {Map<FormField, string>} */ (new Map());
  for (let round = 0; ; round++) {
    await forms.act(step.fields[0].element, () => {
      for (const field of forms.questions(step.fields)) {
        if (round === 0 || advice.has(field)) forms.fill(field, advice.get(field));
      }
    });
    for (const field of step.fields) if (field.typed) entered.set(field, field.element.value);
    const button = forms.submitter(step);
    const judge = button && forms.watchCommitment(button, step, checks);
    const tried = await attempt(step, clean, "");
    if (tried.result !== "refused" || tried.faults.size === 0 || round === 2) {
      judge?.(tried.effect);
      return tried;
    }
    advice = tried.faults;
  }
}

/** Reports what the bad submissions leave open. @param {FormStep} step @param {Element} at @param {Attempt[]} bad @param {Attempt | null} good */
function judgeSilence(step, at, bad, good) {
  const results = bad.map((tried) => tried.result);
  const demanding = step.fields.some(
    (f) => f.required || /\*|required/i.test(f.label) || (f.typed && f.purpose),
  );
  const several = step.fields.filter((field) => field.typed).length > 1;
  /** @type {(kind: "violation" | "candidate", check: string, message: string) => void} */
  const say = (kind, check, message) => forms.report(kind, at, ["3.3.1", "3.3.3"], check, message);
  if (!demanding && !several) return;
  const works = good?.result === "sent" || good?.result === "taken";
  if (results.includes("silent") && works) {
    say(
      "violation",
      "silent-refusal",
      "With empty or malformed values the form is not sent and nothing says why, though it is sent with good ones.",
    );
  } else if (results.includes("disabled")) {
    say(
      "candidate",
      "silent-refusal",
      "The button stays disabled while values are empty or malformed, and no error is shown. Judge whether a visitor is told what is wrong.",
    );
  } else if (results.includes("refused")) {
    return;
  } else if (results.includes("sent")) {
    say(
      "candidate",
      "server-validation",
      "Empty or malformed values were sent on unchecked. What the server would say of them is not in the saved page.",
    );
  } else if (results.includes("silent") && forms.standingErrors(step).length === 0) {
    say(
      "candidate",
      "silent-refusal",
      "Submitting the form did nothing, with bad values or good, so its error messages were not seen.",
    );
  }
}

/** @type {Forms["submitEmpty"]} */
async function submitEmpty(step, badly) {
  /** @type {Map<FormField, string>} */
  const entered = new Map();
  const button = forms.submitter(step);
  if (!button && !(step.root instanceof HTMLFormElement && step.fields.some((f) => f.typed))) {
    return async () => {
      if (badly && !step.search) await leaveMalformed(step);
      return entered;
    };
  }
  if (button) forms.remember(button);
  const caption = button ? forms.caption(button) : "";
  const weighty = (button && forms.stakes(button, step)) || forms.WORDS.FORWARD.test(caption);
  const clean = forms.texts();
  /** @type {Attempt[]} */
  const bad = [];
  const unfilled = step.fields.some(({ element, typed }) =>
    typed ? !element.value : !element.checked,
  );
  if (badly && unfilled && !step.search)
    bad.push(await attempt(step, clean, "After an empty submission"));
  const refusedEmpty = bad[0]?.result === "refused";
  forms.checkRequired(step, (bad[0]?.faults.size ?? 0) > 1 ? [...bad[0].faults.keys()] : []);

  return async () => {
    const malformed = badly && !step.search ? await submitMalformed(step, clean) : [];
    bad.push(...malformed);
    const took = (/** @type {Attempt} */ tried) =>
      tried.result === "taken" || tried.result === "sent";
    const checks = {
      refusedEmpty,
      refusedMalformed: malformed[0]?.result === "refused",
      tookMalformed: malformed.slice(0, 1).some(took),
    };
    const used = bad.find((tried) => tried.result === "taken");
    if (used && hasGone(step) && (weighty || forms.query(forms.FIELDS).some(forms.isOffered)))
      forms.spoiled = true;
    const good = hasGone(step) ? (used ?? null) : await submitWell(step, clean, checks, entered);
    if (badly && !step.search) judgeSilence(step, button ?? step.root, bad, good);
    const staged = forms.WORDS.FORWARD.test(caption) || /\bstep \d/i.test(step.text);
    if (staged && !step.search && !step.signIn && good?.result !== "taken") {
      forms.report(
        "candidate",
        button ?? step.root,
        "3.3.7",
        "other-steps",
        "The form is one step of a process whose other steps were not reached, so what they ask was not compared.",
      );
    }
    return entered;
  };
}

/** Fields with no button can complain only as they are left. @param {FormStep} step */
async function leaveMalformed(step) {
  for (const field of step.fields) {
    const value = forms.badValue(field);
    if (value === null) continue;
    const effect = await forms.act(field.element, () => {
      forms.enter(field.element, value);
      field.element.blur();
    });
    forms.checkErrors(
      { ...step, fields: [field] },
      effect.messages.filter(forms.isError),
      "After a malformed value",
    );
  }
}

Object.assign(forms, { submitEmpty, spoiled: false });
