// Tells what a key or a click does.

import * as curbcut from "curbcut";
import { appearanceAround, ownLook } from "./looks.js";

const MAX_CHANGES = 100;
/** What leaves the page only in a later task. */
const LEAVES_LATE = "a[href^='javascript:' i], form :is(button, [type=submit], [type=image])";

/** Frameworks make these anew as they render, and nobody perceives that. */
const REFERENCE = /^@(id|for|name|aria-(controls|labelledby|describedby|owns))$/;

/** @type {ActionRecording | null} */
let recording = null;
/** An element whose effect may lie in styles alone, and how to read them. @type {{element: Element, read: () => string, was: string} | null} */
let styled = null;

/** The box that a label ticks, if it is not rendered. @param {Element} element */
function hiddenBoxOf(element) {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return control && isHiddenBox(control) ? control : null;
}

/** @param {Element} element */
const isHiddenBox = (element) =>
  curbcut.is(element, "input:is([type=checkbox i], [type=radio i])") &&
  !curbcut.isRendered(element);

/** Starts a recording, which `changes` ends. @param {string} [name] what is about to be operated */
export function watch(name) {
  recording?.stop();
  styled = null;
  const element = name && curbcut.named(name);
  // A custom element can keep its state where no mutation shows it.
  if (element && (element.localName.includes("-") || hiddenBoxOf(element))) {
    const read = () => (hiddenBoxOf(element) ? appearanceAround(element) : ownLook(element));
    curbcut.skipAnimations(2000);
    styled = { element, read, was: read() };
  }
  recording = curbcut.startRecording();
}

/** Whether a change may be seen or heard. Its element may have been hidden by it. @param {Recorded["changes"][0]} change */
function isPerceptible({ element, aspect }) {
  return curbcut.isRendered(aspect === "value" ? element : (curbcut.parent(element) ?? element));
}

/** Java: `Effect.Result`. @param {{element: any, aspect: string}} change */
function resultOf({ element, aspect }) {
  let now = element.textContent;
  if (aspect.startsWith("@")) now = element.getAttribute(aspect.slice(1));
  else if (aspect.startsWith("style")) now = element.getAttribute("style");
  else if (aspect === "value") now = [element.value, element.checked, element.paused].join();
  else if (aspect === "look") now = ownLook(element);
  let hash = 0;
  for (const letter of String(now)) hash = (hash * 31 + (letter.codePointAt(0) ?? 0)) | 0;
  return { element: curbcut.nameOf(element), state: `${aspect} ${hash}` };
}

/** @param {string} address */
const local = (address) => address.replace(location.origin, "");

/** Java: `Effect`. @param {string} [_] a name in this frame @param {Element} [target] what was clicked on purpose */
export async function changes(_, target) {
  const current = recording ?? curbcut.startRecording();
  recording = null;
  const settle = () => curbcut.settle(() => curbcut.answerTimers(current.keep));
  await settle();
  let seen = current.read();
  if (seen.clicked.some((element) => curbcut.closest(element, LEAVES_LATE))) {
    await curbcut.nextFrame();
    await settle();
    seen = current.read();
  }
  current.stop();
  const changed = seen.changes.filter(
    ({ element, aspect }) =>
      element.isConnected &&
      aspect !== "scroll" &&
      !REFERENCE.test(aspect) &&
      // A hidden box matters by the styles that depend on it, or by what its form sends.
      (!isHiddenBox(element) || curbcut.is(element, "form [name], [form][name]")),
  );
  if (styled && styled.read() !== styled.was)
    changed.push({ element: styled.element, aspect: "look" });
  styled = null;
  const outcomes = seen.announced.flatMap(({ kind, text }) => {
    if (/alert|confirm|prompt/.test(kind)) return `message: ${curbcut.cut(text, 200)}`;
    return /window|submit/.test(kind) ? local(text) : [];
  });
  // From outside a closed shadow root, a click seems to be on its host.
  const clicked = seen.clicked.filter(
    (element) => !isHiddenBox(element) && (!target || !curbcut.contains(element, target)),
  );
  return {
    changed: curbcut.nameAll(
      [...new Set(changed.map(({ element }) => element))].slice(0, MAX_CHANGES),
    ),
    results: curbcut.whileStill(() =>
      changed.filter(isPerceptible).slice(0, MAX_CHANGES).map(resultOf),
    ),
    clicked: curbcut.nameAll(clicked),
    outcomes: [...seen.addresses.map(local), ...outcomes],
    focused: seen.focused && curbcut.nameOf(seen.focused),
    requested: seen.announced.some(({ kind }) => kind === "request"),
  };
}

/** Where a pointer would meet the element; null if it is hidden or covered. @param {Element | null} element */
const aimAt = (element) =>
  element && curbcut.isLive(element) && curbcut.isVisible(element) ? curbcut.aim(element) : null;

/** @param {string} name */
export const canBeClicked = (name) => aimAt(curbcut.named(name)) !== null;

let scrolledTo = scrollY;

/** What the page does about being scrolled is no effect of a click. */
async function settleScrolling() {
  if (scrollY === scrolledTo) return;
  scrolledTo = scrollY;
  await curbcut.nextFrame();
  await curbcut.settle();
}

/**
 * @param {string} name
 * @param {boolean} itself whether to pass over what lies on top within the element
 * @param {string[]} types the events to send
 */
export async function clickOn(name, itself, types = curbcut.CLICK) {
  const element = curbcut.named(name);
  if (!element) return null;
  const aim = element === document.documentElement ? null : aimAt(element);
  await settleScrolling();
  const target = itself || !aim ? element : aim.hit;
  watch(name);
  curbcut.sendPointer(target, types, aim);
  return changes(name, target);
}
