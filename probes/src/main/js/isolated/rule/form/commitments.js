// 3.3.4: whether a payment, a commitment or a deletion can be reviewed, confirmed or undone.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

const UNDOING =
  /\b(undo|restore|recover(ed)?|(to|in) (the )?(trash|bin))\b|\b(can|may|to) (still )?(cancel|amend|change|edit|withdraw)\b|cancel(led)? (\w+ ){0,3}(within|until|any ?time|up to)|free cancellation|cooling.off/i;
const DENIAL =
  /\b(cannot|can.t|not|no|never)\b[^.]{0,40}\b(undo|undone|restored?|recover(ed)?|cancel\w*|amend\w*|chang\w+|edit\w*|revers\w+|refund\w*)[^.]*/gi;
const FINAL =
  /immediate|instantly|\bfinal\b|irreversible|non.refundable|permanent|binding|cannot be (undone|cancel|revers|chang)/i;
const SAID_TO_BE_FINAL =
  /cannot be (undone|re(called|versed)|changed|cancell?ed)|irreversible|legally binding|\b(one|single) attempt/i;
const REVIEW = /\b(review|check|confirm) (your|the|and|these|this)\b|are you sure|please confirm/i;
const ATTESTING = /\b(reviewed|checked|correct|confirm|understand)\b/i;

/** @type {Forms["stakes"]} */
function stakes(control, step) {
  const caption = forms.caption(control);
  const { PAY, DELETE, FORWARD } = forms.WORDS;
  if (DELETE.test(caption)) {
    const draft = curbcut.closest(
      control,
      "[class*=cart], [class*=basket], [id*=cart], [id*=basket]",
    );
    return draft ? "" : "deletes data";
  }
  if (PAY.test(caption)) return "makes a payment or commitment";
  const paying = step?.fields.some(
    (f) => f.purpose === "card" || /\biban\b|sort code|routing number/i.test(f.name),
  );
  const asks = (/** @type {RegExp} */ words) => step?.fields.some((f) => words.test(f.name));
  if (asks(/\bamount\b/i) && asks(/recipient|payee|account/i) && !FORWARD.test(caption))
    return "makes a payment or commitment";
  const binding =
    step &&
    /legally binding|binding (contract|agreement)|under penalty|will be charged/i.test(step.text);
  return (paying || binding) && !FORWARD.test(caption) ? "makes a payment or commitment" : "";
}

/** @type {Forms["watchCommitment"]} */
function watchCommitment(control, step, checks) {
  const deed = stakes(control, step);
  const caption = forms.caption(control);
  /** @type {(kind: "violation" | "candidate" | "pass", message: string) => void} */
  const say = (kind, message) =>
    forms.report(kind, control, "3.3.4", "error-prevention", `${forms.quote(caption)} ${message}`);
  if (!deed) {
    const priced =
      step &&
      !step.search &&
      /[£$€]\s?\d|\d\s?€/.test(step.text) &&
      step.fields.some((f) => /street|name/.test(f.purpose));
    return (effect) => {
      if (priced && effect.left)
        say(
          "candidate",
          "sends a form that names a price. Whether it commits the visitor, and what follows, is not in the saved page.",
        );
      else if (step && !step.search && !step.signIn && !forms.isEnglish())
        say(
          "candidate",
          "sends a form that is not in English. Judge whether it pays, commits or deletes.",
        );
    };
  }
  const area = curbcut.closest(control, `${forms.DIALOGS}, main, body`) ?? control;
  const before = curbcut.text(area);
  const offered = forms.buttons(document.documentElement).map(forms.caption);
  const row = curbcut.closest(control, "li, tr, article") ?? control;
  const revisable = curbcut
    .all("a, button", area)
    .some(
      (e) =>
        curbcut.isRendered(e) && /^\W*(edit|change|back|go back|amend)\b/i.test(forms.caption(e)),
    );
  const deleting = deed === "deletes data";
  const inDialog = curbcut.is(area, forms.DIALOGS);

  return (effect) => {
    const after = [
      ...effect.messages.filter((m) => !m.late).map((m) => m.text),
      ...effect.alerts,
    ].join(" ");
    const fresh = forms
      .buttons(document.documentElement)
      .map(forms.caption)
      .filter((name) => !offered.includes(name));
    const asks = fresh.some((name) =>
      /\b(confirm|yes|cancel|keep|edit|change|go back|sure)\b/i.test(name),
    );
    const attested = step?.fields.some(
      (f) => (f.element.type === "checkbox" || deleting) && ATTESTING.test(f.name),
    );
    const undoable = UNDOING.test(`${after}. ${before}`.replace(DENIAL, ""));
    const safeguard =
      ((effect.questions.length > 0 || asks || (inDialog && deleting)) &&
        "asks for confirmation first") ||
      (undoable && "the page offers a way to undo it") ||
      (attested && "the visitor must first confirm it in the form") ||
      (!deleting &&
        revisable &&
        (REVIEW.test(before) || /summary/i.test(before)) &&
        "follows a review of what was entered") ||
      (checks?.refusedMalformed && "what was entered is checked first");
    if (safeguard) return say("pass", `${deed}, and ${safeguard}.`);
    const finished =
      forms.WORDS.SUCCESS.test(after) || /\b(removed|closed|cancell?ed|erased)\b/i.test(after);
    const done =
      finished ||
      (deleting &&
        (!curbcut.isRendered(row) || effect.requests.includes("DELETE")) &&
        !effect.dialog);
    const final = (effect.left || effect.requests.length > 0) && FINAL.test(before) && step;
    const unchecked = !checks?.refusedEmpty || checks.tookMalformed;
    if ((done || final) && unchecked) {
      const outcome = after
        ? `The page then says ${forms.quote(after)}.`
        : done
          ? "It took effect at once."
          : "The page says that it is final.";
      return say(
        forms.worded(),
        `${deed} in one press, with no review, confirmation, check of the values or way to undo it. ${outcome}`,
      );
    }
    say(
      "candidate",
      `${deed}, and no review, confirmation or way to undo it was seen. ${done ? "Only missing values are checked; judge whether that is enough." : "What follows it is not in the saved page."}`,
    );
  };
}

/** @type {Forms["checkFinality"]} */
function checkFinality() {
  if (forms.findings.some(({ criteria }) => criteria.includes("3.3.4"))) return;
  const [said] =
    SAID_TO_BE_FINAL.exec(curbcut.text(document.body ?? document.documentElement)) ?? [];
  const [button] = forms.buttons(document.documentElement);
  if (!said || !button) return;
  const message = `The page says ${forms.quote(said)}, and the step that it means was not reached. Judge whether that step can be reviewed or confirmed.`;
  forms.report("candidate", button, "3.3.4", "error-prevention", message);
}

Object.assign(forms, { stakes, watchCommitment, checkFinality });
