// Pastes into the fields that take a secret. Java: `Pasting`.

import * as curbcut from "curbcut";
import { act } from "./actions.js";
import { DIALOGS } from "./display.js";
import { captionOf } from "./fields.js";
import { firstSeen, indexesOf } from "./notes.js";
import { buttonsIn, submitterOf } from "./steps.js";
import { goodValue } from "./values.js";

const CHALLENGES =
  "canvas, iframe, [draggable=true], [data-sitekey], [class*=captcha i], [id*=captcha i]";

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

/** An embedded widget, or a picture that stands among the fields. @param {FormStep} step */
function challengeIn({ root, fields }) {
  const top = fields[0].element.getBoundingClientRect().top;
  const isAmongFields = (/** @type {Element} */ picture) => {
    const box = picture.getBoundingClientRect();
    return box.top > top && box.width > 48 && !picture.closest("a, button");
  };
  const [challenge] = [
    ...curbcut.all(CHALLENGES, root),
    ...curbcut.all("img, svg", root).filter(isAmongFields),
  ];
  return challenge ? firstSeen(challenge) : null;
}

/** The buttons of a step that neither send it nor sit on one of its fields. @param {FormStep} step */
function otherButtons(step) {
  const sender = submitterOf(step);
  const isOnField = (/** @type {Element} */ button) => {
    const { y, height } = button.getBoundingClientRect();
    return step.fields.some(({ element }) => {
      const { top, bottom } = element.getBoundingClientRect();
      return y + height / 2 > top && y + height / 2 < bottom;
    });
  };
  return buttonsIn(step.root).filter(
    (button) => button !== sender && button.localName !== "a" && !isOnField(button),
  );
}

/** @param {FormStep} step */
export async function tryPasting(step) {
  const typed = step.fields.filter((field) => field.typed);
  const boxes = typed.filter(
    ({ element }) => element.maxLength === 1 || /digit \d/i.test(element.ariaLabel ?? ""),
  );
  const masked = boxes.filter(({ element }) => element.type === "password");
  const split = masked.length > 1 || (boxes.length >= 4 && boxes.length <= 12);
  const secured = typed.some((field) => /^(password|code)$/.test(field.purpose));
  // A step with a field or two may take a code or a user name, whatever it calls them.
  const short = !step.search && typed.length > 0 && typed.length <= 2;
  if (!step.signIn && !split && !secured && !short) return;
  const signing =
    step.signIn ||
    masked.length > 1 ||
    (split && boxes.length === typed.length && boxes.length <= 8);
  const area = curbcut.closest(step.root, `${DIALOGS}, main, body`) ?? step.root;
  const controls = signing
    ? curbcut.whileStill(() =>
        curbcut.all("a, button", area).filter(curbcut.isRendered).map(captionOf),
      )
    : [];
  const code = "739164280517".slice(0, boxes.length);
  const spread = split
    ? await takesPaste(
        boxes.map((box) => box.element),
        code,
      )
    : null;
  const pastes = [];
  for (const field of typed.filter((other) => !boxes.includes(other))) {
    const { element, index, purpose } = field;
    const hindered = () =>
      !element.dispatchEvent(
        new ClipboardEvent("paste", {
          bubbles: true,
          cancelable: true,
          clipboardData: new DataTransfer(),
        }),
      );
    if (!signing && !/^(password|code)$/.test(purpose) && !(short && hindered())) continue;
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
  step.trials.pasting = {
    signing,
    boxes: indexesOf(boxes),
    spread,
    pastes,
    controls,
    buttons: signing ? otherButtons(step).map(captionOf) : [],
    challenge: signing ? challengeIn(step) : null,
  };
}
