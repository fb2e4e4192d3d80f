// 3.3.8: whether signing in needs something remembered, transcribed or solved, with no help.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

const SOME_CHARACTERS =
  /\b(\d+(st|nd|rd|th)|first|second|third|fourth|fifth|sixth|last)\b[^.]{0,30}\b(character|letter|digit)s?\b[^.]{0,30}\b(password|passcode|pin|memorable|secret|security)|\b(character|letter|digit)s? \d+(,| and) ?\d+|\b(two|three|four|[2-4]) (character|letter|digit)s (from|of) your (password|passcode|pin|memorable|secret)/i;
const TRANSCRIBING =
  /captcha|\b(characters|letters|text|code|words?|numbers?)\b[^.]{0,25}\b(image|picture|shown|you see|displayed|above|hear)\b/i;
const CALCULATING =
  /\d\s*([+×*x−]|- |plus|minus|times|divided by|multiplied by)\s*\d|\b(solve|sum of|riddle|unscramble|backwards)\b|what is \w+ (plus|minus|times)|comes next/i;
const OTHER_WAY =
  /passkey|magic link|(e-?mail|send|text) me a .{0,12}link|sign.in link|(sign|log) ?in (with|using)|continue with|security key|fingerprint|face id|single sign/i;
const CHALLENGES =
  "[class*=captcha i], [id*=captcha i], iframe[src*=captcha], [class*=turnstile], [class*=puzzle]";

/** Pastes as a browser would, and says whether the boxes then hold the text. @param {HTMLInputElement[]} boxes @param {string} text */
async function takesPaste(boxes, text) {
  const [first] = boxes;
  const options = { bubbles: true, cancelable: true, composed: true };
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  for (const box of boxes) box.value = "";
  await forms.act(first, () => {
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

/** @type {Forms["checkSignIn"]} */
async function checkSignIn(step) {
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
  const area = curbcut.closest(step.root, `${forms.DIALOGS}, main, body`) ?? step.root;
  const way = curbcut
    .all("a, button", area)
    .filter(curbcut.isRendered)
    .map(forms.caption)
    .find((caption) => OTHER_WAY.test(caption) && !/with (your |a )?password/i.test(caption));
  const signing = step.signIn || split || partial;
  /** @type {(element: Element, check: string, message: string, sure?: boolean) => void} */
  const fail = (element, check, message, sure = true) => {
    const doubt = way
      ? ` Judge whether ${forms.quote(way)} is a way in without it.`
      : signing
        ? ""
        : " Judge whether this form is part of signing in.";
    forms.report(
      sure && !doubt ? "violation" : "candidate",
      element,
      "3.3.8",
      check,
      message + doubt,
    );
  };

  if (partial) {
    fail(
      step.fields[0].element,
      "some-characters",
      `The form asks for single characters of a secret (${forms.quote(partial[0])}), which cannot be pasted or filled in by a password manager.`,
    );
  } else if (split) {
    const [{ element }] = boxes;
    if (
      await takesPaste(
        boxes.map((box) => box.element),
        "739164280517".slice(0, boxes.length),
      )
    ) {
      forms.report("pass", element, "3.3.8", "paste", "A pasted code is spread over its boxes.");
    } else
      fail(
        element,
        "paste",
        `A code pasted into the first of ${boxes.length} boxes does not fill them, so it has to be copied out by hand.`,
      );
  }
  for (const field of typed.filter((other) => !boxes.includes(other))) {
    const { element, name, purpose } = field;
    const secret = /^(password|code|email|user)$/.test(purpose);
    const words = `${field.hint} ${name} ${element.name} ${element.id}`;
    if (!secret && (CALCULATING.test(words) || TRANSCRIBING.test(words))) {
      if (signing)
        fail(
          element,
          "puzzle",
          `Signing in needs a puzzle solved or characters transcribed: ${forms.quote(field.hint || name)}.`,
        );
    } else if (!signing && purpose !== "password") {
      continue;
    } else if (!(await takesPaste([element], forms.goodValue(field)))) {
      if (element.readOnly && purpose !== "password") continue;
      fail(
        element,
        "paste",
        `Text pasted into ${forms.quote(name)} does not arrive, so it has to be remembered or copied out by hand.`,
        !element.readOnly,
      );
    } else if (blocksPasteKeys(element)) {
      const menu = element.dispatchEvent(
        new MouseEvent("contextmenu", { bubbles: true, cancelable: true }),
      );
      fail(
        element,
        "paste",
        `Ctrl+V is cancelled in ${forms.quote(name)}${menu ? ", though the context menu opens" : ", and so is the context menu"}.`,
        !menu,
      );
    } else if (secret || field === typed[0]) {
      forms.report("pass", element, "3.3.8", "paste", `${forms.quote(name)} takes pasted text.`);
    } else {
      fail(
        element,
        "puzzle",
        `Signing in also asks ${forms.quote(name)}. Judge whether that tests memory or reasoning.`,
        false,
      );
    }
  }
  const challenge = curbcut.all(CHALLENGES, step.root)[0];
  const objects = /(select|click|choose|pick|tap) .{0,25}(images?|pictures?|photos?|squares)/i.test(
    step.text,
  );
  if (
    signing &&
    !objects &&
    (challenge ||
      /puzzle|in (the right |ascending )?order|rotate|\bdrag\b/i.test(step.text) ||
      (typed.length < step.fields.length && CALCULATING.test(step.text)))
  ) {
    fail(
      challenge ?? step.root,
      "challenge",
      "The sign-in has a challenge. Judge whether it asks for more than recognising objects.",
      false,
    );
  }
}

Object.assign(forms, { checkSignIn });
