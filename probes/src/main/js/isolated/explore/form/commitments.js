// Notes what surrounds and follows a press that may pay, commit or delete. Java: `Commitment`.

import * as curbcut from "curbcut";
import { DIALOGS } from "./display.js";
import { captionOf } from "./fields.js";
import { effectNote, firstSeen } from "./notes.js";
import { buttonsIn } from "./steps.js";
import { DELETE, FORWARD, PAY } from "./words.js";

/** What a press seems to put at stake, if anything. @param {Element} control @param {FormStep} [step] */
export function stakesOf(control, step) {
  const caption = captionOf(control);
  if (DELETE.test(caption)) {
    const draft = curbcut.closest(
      control,
      "[class*=cart], [class*=basket], [id*=cart], [id*=basket]",
    );
    return draft ? null : "DELETION";
  }
  if (PAY.test(caption)) return "PAYMENT";
  const paying = step?.fields.some(
    (f) => f.purpose === "card" || /\biban\b|sort code|routing number/i.test(f.name),
  );
  const asks = (/** @type {RegExp} */ words) => step?.fields.some((f) => words.test(f.name));
  if (asks(/\bamount\b/i) && asks(/recipient|payee|account/i) && !FORWARD.test(caption))
    return "PAYMENT";
  const binding =
    step &&
    /legally binding|binding (contract|agreement)|under penalty|will be charged/i.test(step.text);
  return (paying || binding) && !FORWARD.test(caption) ? "PAYMENT" : null;
}

/** The page before a press. @param {Element} control */
function settingOf(control) {
  const area = curbcut.closest(control, `${DIALOGS}, main, body`) ?? control;
  return {
    text: curbcut.text(area),
    controls: controlsIn(area),
    in_dialog: curbcut.is(area, DIALOGS),
  };
}

/** The captions of the links and buttons in an area. @param {Element} area */
export const controlsIn = (area) =>
  curbcut.whileStill(() =>
    curbcut.all("a, button", area).filter(curbcut.isRendered).map(captionOf),
  );

const allCaptions = () =>
  curbcut.whileStill(() => buttonsIn(document.documentElement).map(captionOf));

/** Call it before the control is pressed, and its result afterwards. @param {Element} control @param {FormStep} [step] */
export function watchCommitment(control, step) {
  const stakes = stakesOf(control, step);
  const caption = captionOf(control);
  const before = stakes ? settingOf(control) : { text: "", controls: [], in_dialog: false };
  const offered = new Set(stakes ? allCaptions() : []);
  const row = curbcut.closest(control, "li, tr, article") ?? control;
  return (/** @type {FormEffect} */ effect) => ({
    control: firstSeen(control),
    caption,
    stakes,
    ...before,
    new_buttons: stakes ? allCaptions().filter((name) => !offered.has(name)) : [],
    row_gone: !curbcut.isRendered(row),
    effect: effectNote(effect, control),
  });
}
