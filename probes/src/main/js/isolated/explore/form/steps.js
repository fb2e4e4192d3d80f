// Sorts fields into what is sent together, and finds the button that sends it.

import * as curbcut from "curbcut";
import { DIALOGS, textsOnShow } from "./display.js";
import { BUTTONS, SEARCH_FIELD, captionOf, readField } from "./fields.js";
import { query } from "./matches.js";
import { noTrials } from "./notes.js";
import { ASIDE, FORWARD, SEND, SIGN_IN, STAKES } from "./words.js";

/** Buttons that have been pressed for their own sake, and so send no step. @type {WeakSet<Element>} */
export const pressed = new WeakSet();

/** The rendered buttons in an element, and those that name it as their form. */
export const buttonsIn = curbcut.remembered((/** @type {Element} */ root) => {
  const named = root instanceof HTMLFormElement && root.hasAttribute("id");
  const isOwn = (/** @type {Element} */ button) =>
    Reflect.get(button, "form") === root || curbcut.contains(root, button);
  const own = named
    ? query(BUTTONS).filter(isOwn)
    : curbcut.all(BUTTONS, root).filter((button) => button !== root);
  return /** @type {HTMLElement[]} */ (own.filter(curbcut.isRendered));
});

/** @param {HTMLInputElement} element */
function rootOf(element) {
  const form = element.form ?? curbcut.closest(element, "form, [role~=form], [role~=search]");
  if (form) return form;
  let root = /** @type {Element} */ (element);
  for (let above; (above = curbcut.parent(root)) && root !== document.body;) {
    root = above;
    if (curbcut.is(root, `header, nav, footer, aside, main, tr, ${DIALOGS}`)) break;
    if (buttonsIn(root).some((button) => !ASIDE.test(captionOf(button)))) break;
  }
  return root;
}

/** The text of the root, after the heading and notes that lead up to it. @param {Element} root */
function introduced(root) {
  const parts = [root];
  for (let s = root.previousElementSibling; s && parts.length < 4; s = s.previousElementSibling) {
    if (curbcut.is(s, "form, header, nav") || (s.textContent ?? "").length > 1500) break;
    parts.unshift(s);
  }
  return parts.map(curbcut.text).join(" ");
}

/** @param {Element} root @param {FormField[]} fields @param {PathStep[]} path @returns {FormStep} */
function stepOf(root, fields, path) {
  const typed = fields.filter((field) => field.typed);
  const step = {
    root,
    fields,
    path,
    text: introduced(root),
    search: false,
    signIn: false,
    trials: noTrials(),
  };
  const button = submitterOf(step);
  const action = button ? captionOf(button) : "";
  step.search = typed.length === 1 && curbcut.is(typed[0].element, SEARCH_FIELD);
  const secrets = typed.filter((field) => /^(password|code)$/.test(field.purpose));
  const title = `${action} ${fields[0].section}`;
  const joining =
    /sign.?up|regist|creat|join|new password|(re)?set .*password|change/i.test(title) ||
    secrets.filter(({ element }) => element.type === "password" && element.maxLength !== 1).length >
      1 ||
    secrets.some(
      ({ element, name }) =>
        element.autocomplete === "new-password" ||
        /confirm|repeat|\bnew\b|choose|create/i.test(name),
    );
  step.signIn = SIGN_IN.test(action) || (!joining && (secrets.length > 0 || SIGN_IN.test(title)));
  return step;
}

/** @param {{root: Element, fields: FormField[]}} step @returns {HTMLElement | null} */
export function submitterOf({ root, fields }) {
  const last = fields[fields.length - 1].element;
  const inForm = curbcut.is(root, "form");
  let [best, most] = [/** @type {HTMLElement | null} */ (null), 0];
  for (const button of buttonsIn(root)) {
    const caption = captionOf(button);
    if (ASIDE.test(caption) && !STAKES.test(caption) && Reflect.get(button, "type") !== "submit")
      continue;
    if (
      curbcut.is(
        button,
        "[type=reset], [aria-expanded], [aria-haspopup], [aria-pressed], [role~=tab]",
      )
    )
      continue;
    if (pressed.has(button)) continue;
    const follows = last.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING;
    const score =
      (inForm && /^(submit|image)$/.test(Reflect.get(button, "type")) ? 3 : 0) +
      (FORWARD.test(caption) ? 3 : SEND.test(caption) || (inForm && STAKES.test(caption)) ? 2 : 0) +
      (follows && (inForm || fields.some((field) => field.typed)) ? 1 : 0) -
      (ASIDE.test(caption) ? 2 : 0);
    if (score > most) [best, most] = [button, score];
  }
  return best;
}

/** @param {FormStep} step */
export const hasGone = (step) => step.fields.every(({ element }) => !curbcut.isRendered(element));

/** @param {HTMLInputElement[]} elements @param {PathStep[]} path */
export function stepsOf(elements, path) {
  if (elements.length === 0) return [];
  // Reading the texts may finish animations, so it comes before the page is taken to be still.
  textsOnShow();
  return curbcut.whileStill(() =>
    [...Map.groupBy(elements, rootOf)].map(([root, own]) => stepOf(root, own.map(readField), path)),
  );
}
