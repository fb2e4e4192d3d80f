// Pastes into the fields that take a secret. Java: `Pasting`.

import * as curbcut from "curbcut";
import { act } from "./actions.js";
import { controlsIn } from "./commitments.js";
import { DIALOGS } from "./display.js";
import { firstSeen, indexesOf } from "./notes.js";
import { goodValue } from "./values.js";

const SOME_CHARACTERS =
  /\b(\d+(st|nd|rd|th)|first|second|third|fourth|fifth|sixth|last)\b[^.]{0,30}\b(character|letter|digit)s?\b[^.]{0,30}\b(password|passcode|pin|memorable|secret|security)|\b(character|letter|digit)s? \d+(,| and) ?\d+|\b(two|three|four|[2-4]) (character|letter|digit)s (from|of) your (password|passcode|pin|memorable|secret)/i;
const CHALLENGES =
  "[class*=captcha i], [id*=captcha i], iframe[src*=captcha], [class*=turnstile], [class*=puzzle]";

/** Pastes as a browser would, and says whether the boxes then hold the text. @param {HTMLInputElement[]} boxes @param {string} text */
async function takesPaste(boxes, text) {
  const [first] = boxes;
  const options = { bubbles: true, cancelable: true, composed: true };
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  for (const box of boxes) box.value = "";
  await act(first, () => {
    const input = { ...options, inputType: "insertFromPaste", data: text };
    if (!first.dispatchEvent(new ClipboardEvent("paste", { ...options, clipboardData }))) return;
    if (!first.dispatchEvent(new InputEvent("beforeinput", input)) || first.readOnly) return;
    first.value = first.maxLength > 0 ? text.slice(0, first.maxLength) : text;
    first.dispatchEvent(new InputEvent("input", input));
  });
  const held = boxes.map((box) => box.value).join("");
  for (const box of boxes) box.value = "";
  return held.replace(/[\s-]/g, "") === text.replace(/[\s-]/g, "");
}

/** @param {HTMLInputElement} element */
function blocksPasteKeys(element) {
  const key = {
    key: "v",
    code: "KeyV",
    keyCode: 86,
    ctrlKey: true,
    bubbles: true,
    cancelable: true,
  };
  return !element.dispatchEvent(new KeyboardEvent("keydown", key));
}

/** @param {FormStep} step */
export async function tryPasting(step) {
  const typed = step.fields.filter((field) => field.typed);
  const boxes = typed.filter(
    ({ element }) => element.maxLength === 1 || /digit \d/i.test(element.ariaLabel ?? ""),
  );
  const split = boxes.length >= 4 && (step.signIn || /code|verif|\bpin\b/i.test(step.text));
  const partial = SOME_CHARACTERS.exec(step.text);
  const secured = typed.some((field) => field.purpose === "password");
  if (
    !step.signIn &&
    !split &&
    !secured &&
    !(partial && /password|memorable|\bpin\b/i.test(step.text))
  )
    return;
  const area = curbcut.closest(step.root, `${DIALOGS}, main, body`) ?? step.root;
  const controls = controlsIn(area);
  const signing = step.signIn || split || partial !== null;
  const code = "739164280517".slice(0, boxes.length);
  const spread =
    split && !partial
      ? await takesPaste(
          boxes.map((box) => box.element),
          code,
        )
      : null;
  const pastes = [];
  for (const field of typed.filter((other) => !boxes.includes(other))) {
    const { element, index, purpose } = field;
    if (!signing && purpose !== "password") continue;
    const arrives = await takesPaste([element], goodValue(field));
    const keysBlocked = arrives && blocksPasteKeys(element);
    const menu = new MouseEvent("contextmenu", { bubbles: true, cancelable: true });
    pastes.push({
      field: index,
      arrives,
      keys_blocked: keysBlocked,
      menu_blocked: keysBlocked && !element.dispatchEvent(menu),
    });
  }
  const [challenge] = curbcut.all(CHALLENGES, step.root);
  step.trials.pasting = {
    signing,
    some_characters: partial?.[0] ?? null,
    boxes: indexesOf(boxes),
    spread,
    pastes,
    controls,
    challenge: challenge ? firstSeen(challenge) : null,
  };
}
