// Does one thing to the page, runs its timers out, and says what followed. See also hooks.js.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

const PROGRESS =
  "progress, [role~=progressbar], [class*=spinner], [class*=loader], [class*=progress]";
const MAX_TIMERS = 60;
const PATIENCE_MS = 3000;

const openDialogs = () => forms.query(forms.DIALOGS).filter(curbcut.isVisible);

/** Lets promises and frameworks' schedulers run. A timer would be slowed to 4 ms. */
function nextTask() {
  const channel = new MessageChannel();
  return new Promise((done) => {
    channel.port1.onmessage = done;
    channel.port2.postMessage(null);
  });
}

/** Fills in the effect from the page's events, until the signal. @param {FormEffect} effect @param {AbortSignal} signal */
function listen(effect, signal) {
  const heard = { unanswered: 0, scripted: false, invalid: /** @type {Event[]} */ ([]) };
  const onEffect = (/** @type {Event} */ event) => {
    const [, kind, text] = /^(\w+) (.*)/s.exec(/** @type {CustomEvent} */ (event).detail) ?? [];
    if (kind === "alert") effect.alerts.push(text);
    if (kind === "question") effect.questions.push(text);
    if (kind === "left") effect.left = text;
    if (kind === "validity") heard.scripted = true;
    if (kind === "request") effect.requests.push(text.toUpperCase());
    if (kind === "response" && text) effect.answered++;
    heard.unanswered += Number(kind === "request") - Number(kind === "response");
  };
  addEventListener("curbcut-effect", onEffect, { signal });
  const onSubmit = (/** @type {Event} */ event) => {
    const form = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || curbcut.is(form, "[method=dialog i]")) return;
    event.preventDefault();
    effect.left = "submitted the form";
  };
  for (const root of forms.roots) {
    // Added last and furthest out, so that the page's own handlers have had their say.
    (root === document ? window : root).addEventListener("submit", onSubmit, { signal });
    root.addEventListener("invalid", (e) => heard.invalid.push(e), { signal, capture: true });
  }
  return heard;
}

/** @type {Forms["act"]} */
async function act(control, action) {
  /** @type {FormEffect} */
  const effect = {
    messages: [],
    alerts: [],
    questions: [],
    left: "",
    requests: [],
    answered: 0,
    refused: [],
    focus: null,
    dialog: null,
    progress: null,
    routed: false,
  };
  forms.remember(control);
  control.focus({ preventScroll: true });
  await nextTask();
  let before = forms.texts();
  forms.noteRegions();
  const dialogs = openDialogs();
  const [focused, path] = [curbcut.activeElement(), location.pathname];
  heldNavigations?.splice(0);
  const end = new AbortController();
  const heard = listen(effect, end.signal);
  let late = false;

  const look = () => {
    const changes = forms.takeChanges();
    if (changes.length === 0) return;
    const added = forms.since(before).map((message) => ({ ...message, late }));
    effect.messages.push(...added);
    before = forms.texts();
    for (const node of changes.flatMap((change) => [change.target, ...change.addedNodes])) {
      if (node instanceof Element && curbcut.is(node, PROGRESS) && curbcut.isVisible(node)) {
        forms.remember(node);
        effect.progress = node;
      }
    }
  };

  dispatchEvent(new Event("curbcut-action"));
  await action();
  for (let timers = 0; timers < MAX_TIMERS; timers++) {
    await nextTask();
    look();
    if (heard.unanswered > 0) {
      const limit = performance.now() + PATIENCE_MS;
      do await new Promise((done) => setTimeout(done, 5));
      while (heard.unanswered > 0 && performance.now() < limit);
      heard.unanswered = 0;
      late = effect.answered < effect.requests.length;
    } else if (dispatchEvent(new Event("curbcut-hurry", { cancelable: true }))) break;
  }
  await nextTask();
  look();
  end.abort();

  const [held] = heldNavigations?.splice(0) ?? [];
  if (held && !held.download)
    effect.left ||= `went to ${held.url.replace(/^http:\/\/site\.localhost(\/_\d+)*/, "")}`;
  // checkValidity() fires the same event as the browser's own report, but shows nothing.
  effect.refused = heard.invalid
    .filter((event) => !event.defaultPrevented)
    .map((event) => /** @type {HTMLInputElement} */ (event.target))
    .filter((field) => field && (heard.scripted || field.form?.noValidate === false));
  const active = curbcut.activeElement();
  effect.focus = active === focused || active === control ? null : active;
  effect.dialog = openDialogs().find((dialog) => !dialogs.includes(dialog)) ?? null;
  effect.routed = location.pathname !== path;
  return effect;
}

/** @type {Partial<Forms>} */
const actions = {
  act,
  press: (control) =>
    act(control, () => {
      for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
        control.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true }));
      }
      control.click();
    }),
  async dismiss(dialog) {
    if (!curbcut.isRendered(dialog)) return;
    const closer = forms
      .buttons(dialog)
      .find((b) => /close|cancel|dismiss|keep|^no\b|^[×✕x]$/i.test(forms.caption(b)));
    if (closer) await forms.press(closer);
    if (dialog instanceof HTMLDialogElement) dialog.close();
  },
};
Object.assign(forms, actions);
