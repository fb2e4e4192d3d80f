// Operates one control and reports what followed.

import * as curbcut from "curbcut";
import { lookOf, peersOf, snapshot } from "./snapshots.js";

/** @typedef {import("./snapshots.js").Snapshot} Snapshot */

const POPUP = `${curbcut.DIALOG}, [role~=tooltip i]`;
const MESSAGE = "[role~=alert i], [role~=status i], [aria-live]:not([aria-live=off i]), output";

/** Ends the trial that `pressOnce` began. @type {(() => Promise<object>) | null} */
let ending = null;

/** Whether focus rests on an element once guards have had their turn. @param {string} name */
export async function holdsFocus(name) {
  const element = curbcut.named(name);
  element?.focus({ preventScroll: true });
  await curbcut.settle();
  return element !== null && curbcut.activeElement() === element;
}

/**
 * Activates a control, and again if that changed anything. A change that the second activation
 * undoes is the control's doing, and no ripple, spinner or carousel. The fields are those of Activation.
 * @param {string} selector
 */
export const activate = async (selector) => ((await pressOnce(selector)) ? pressAgain() : null);

export const pressAgain = () => ending?.();

/** Says whether the control was there. @param {string} selector */
export async function pressOnce(selector) {
  const element = curbcut.named(selector);
  if (!element || !curbcut.isRendered(element)) return false;
  // A framework may replace the element when it renders the new state.
  const current = () => (element.isConnected ? element : (curbcut.named(selector) ?? element));
  const before = snapshot(element);
  const plain = lookOf(element);
  const rivals = peersOf(element).filter((peer) => lookOf(peer) !== plain);
  const inputs = curbcut.all("input", element.parentElement ?? element);
  const ticks = () => inputs.map((input) => input.matches(":checked")).join();
  const ticked = ticks();
  const both = curbcut.startRecording();
  const { acted, left } = await press(element);
  const { changes, clicked, announced } = both.read();
  const relayed =
    ticks() !== ticked || clicked.some((e) => e !== element && curbcut.is(e, curbcut.NATIVE));
  // A state that a custom element keeps to itself changes no markup.
  const after = acted || element.localName.includes("-") ? snapshot(current()) : before;
  const chosen = lookOf(current()) !== plain && rivals.some((rival) => lookOf(rival) === plain);
  const content = contentChange(current(), before, after);
  const restyled = changes.filter(({ aspect }) => /^(@class|style)/.test(aspect));

  ending = async () => {
    const again = restyled.length > 0 || differ(before, after);
    if (again) await press(current());
    const last = again ? snapshot(current()) : after;
    const lasting = new Set(both.read().changes.map((change) => change.element));
    both.stop();
    const flips = (/** @type {keyof Snapshot} */ part) =>
      after[part] !== before[part] && last[part] === before[part];
    const panelChanged = after.panel !== before.panel;
    const lookFlips = flips("look") && after.setting === before.setting;
    return {
      before: before.states,
      after: after.states,
      acted,
      perceived:
        differ(before, after) ||
        changes.some(({ aspect }) => /^(text|more|fewer|order|style|@src)/.test(aspect)) ||
        left,
      requested: announced.some(({ kind }) => kind === "request"),
      renamed: after.name !== before.name,
      told_nearby: after.nearby !== before.nearby || content.message,
      opens_dialog: content.popup,
      look_flips: lookFlips,
      page_flips: flips("page"),
      switches: restyled.length > 0 && !restyled.some((change) => lasting.has(change.element)),
      panel_changed: panelChanged,
      inverted: panelChanged && isContrary(before) && isContrary(after),
      page_changed: after.page !== before.page,
      discloses:
        flips("count") && !content.replaced && (panelChanged || lookFlips || content.panel),
      chosen,
      relayed,
    };
  };
  return true;
}

/** @param {Snapshot} one @param {Snapshot} other */
const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

/** Whether `aria-expanded` says the opposite of what its one panel does. @param {Snapshot} seen */
const isContrary = ({ states, panel }) =>
  /^(true|false)$/.test(panel) && states.includes(`aria-expanded=${panel !== "true"}`);

/** What sort of content came or went. @param {Element} control @param {Snapshot} before @param {Snapshot} after */
function contentChange(control, before, after) {
  const shownOnlyIn = (/** @type {Snapshot} */ one, /** @type {Snapshot} */ other) =>
    [...one.shown].filter(([e, shown]) => shown && !other.shown.get(e)).map(([e]) => e);
  const appeared = shownOnlyIn(after, before);
  const gone = shownOnlyIn(before, after);
  const changed = [...appeared, ...gone];
  const modal = appeared.length > 0 ? curbcut.modal() : null;
  const waitedBelow = (/** @type {Element} */ e) =>
    before.shown.has(e) &&
    after.shown.has(e) &&
    (control.compareDocumentPosition(e) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
  return {
    popup:
      appeared.some((e) => curbcut.is(e, POPUP)) ||
      (modal !== null && !curbcut.contains(modal, control)),
    // As a calendar's days are by those of the next month.
    replaced: Math.min(appeared.length, gone.length) > Math.max(3, changed.length / 3),
    message: changed.length > 0 && changed.every((e) => curbcut.closest(e, MESSAGE)),
    // Text that is written anew may as well be the result of an action.
    panel: changed.some(
      (e) => waitedBelow(e) || curbcut.is(e, `${curbcut.NATIVE}, ${curbcut.WIDGET}`),
    ),
  };
}

/** Clicks, or steps a value towards the middle of its range. Says whether the page reacted, and whether outside its document. @param {Element} element */
async function press(element) {
  const recording = curbcut.startRecording();
  if (curbcut.is(element, "[role=slider i], [role=spinbutton i]")) {
    const atTop = Number(element.ariaValueNow) >= Number(element.ariaValueMax ?? 100);
    curbcut.sendKey(element, "keydown", atTop ? "ArrowDown" : "ArrowUp");
  } else {
    curbcut.sendPointer(element, curbcut.CLICK);
  }
  await curbcut.settle(() => curbcut.answerTimers(recording.keep));
  const { changes, addresses, announced } = recording.read();
  recording.stop();
  // Frameworks write the attributes of fields again whenever they render.
  const isMute = /^(@?value|scroll|@name|@type)$/;
  const left =
    addresses.some((address) => address !== location.href) ||
    announced.some(({ kind }) => /alert|confirm|prompt|window|submit/.test(kind));
  return { acted: left || changes.some(({ aspect }) => !isMute.test(aspect)), left };
}
