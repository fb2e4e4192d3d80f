// Operates one control and reports what followed.

import * as curbcut from "curbcut";

const STATES = [
  "aria-expanded",
  "aria-pressed",
  "aria-checked",
  "aria-selected",
  "aria-current",
  "aria-valuenow",
  "aria-valuetext",
];

const CHOSEN = /(^|[\s_-])(active|selected|current|checked|pressed|on)($|\s)/i;

/**
 * @typedef {object} Snapshot
 * @property {string} states
 * @property {string} name
 * @property {string} look the control's own appearance
 * @property {string} panel whether what it controls is shown
 * @property {number} shown how many of the frame's elements are shown
 * @property {boolean} dialog whether a dialog or tooltip is open, which its opener need not tell
 * @property {boolean} marked whether a class says that it is the chosen one
 * @property {string} page which of the frame's elements are shown
 */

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
export async function activate(selector) {
  const element = curbcut.named(selector);
  if (!element || !curbcut.isRendered(element)) return null;
  // A framework may replace the element when it renders the new state.
  const current = () => (element.isConnected ? element : (curbcut.named(selector) ?? element));
  const before = snapshot(element);
  const rival = [...(element.parentElement?.children ?? [])].find(
    (other) => other !== element && isMarked(other),
  );
  let relayed = false;
  const relay = (/** @type {Event} */ event) => {
    const [target] = event.composedPath();
    relayed ||=
      target !== element && target instanceof Element && curbcut.is(target, curbcut.NATIVE);
  };
  const inputs = curbcut.all("input", element.parentElement ?? element);
  const ticks = () => inputs.map((input) => input.matches(":checked")).join();
  const ticked = ticks();
  addEventListener("click", relay, true);
  const acted = await press(current());
  removeEventListener("click", relay, true);
  relayed ||= ticks() !== ticked;
  const tookMark = Boolean(rival && !isMarked(rival));
  const after = acted ? snapshot(current()) : before;
  let last = after;
  if (JSON.stringify(after) !== JSON.stringify(before)) {
    await press(current());
    last = snapshot(current());
  }
  const flips = (/** @type {keyof Snapshot} */ part) =>
    after[part] !== before[part] && last[part] === before[part];
  return {
    before: before.states,
    after: after.states,
    acted,
    renamed: after.name !== before.name,
    look_flips: flips("look"),
    page_flips: flips("page"),
    panel_changed: after.panel !== before.panel,
    page_changed: after.page !== before.page,
    discloses: flips("shown") && !after.dialog && !before.dialog,
    chosen: after.marked !== before.marked && (tookMark || flips("marked")),
    relayed,
  };
}

/** Clicks, or steps a value towards the middle of its range. Says whether the page reacted. @param {Element} element */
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
  return (
    changes.some(({ aspect }) => !/value|scroll/.test(aspect)) ||
    addresses.some((address) => address !== location.href) ||
    announced.some(({ kind }) => /alert|confirm|prompt|window|submit/.test(kind))
  );
}

/** @param {Element} element */
function statesOf(element) {
  return STATES.filter((state) => element.hasAttribute(state))
    .map((state) => `${state}=${element.getAttribute(state)}`)
    .join(" ");
}

/** @param {Element} element @returns {Snapshot} */
function snapshot(element) {
  // A control may remove itself when it is activated.
  const root = /** @type {Document} */ (element.isConnected ? element.getRootNode() : document);
  const panels = (element.getAttribute("aria-controls") ?? "").split(/\s+/);
  const parts = curbcut.walk(element).slice(0, 20);
  const labels = parts.flatMap((e) =>
    ["aria-label", "title", "alt", "value"].map((a) => e.getAttribute(a)),
  );
  const own = new Set(curbcut.walk(element));
  const others = Array.prototype.filter.call(root.querySelectorAll("*"), (e) => !own.has(e));
  const shown = others.map((e) => e.checkVisibility({ visibilityProperty: true }));
  const popups = root.querySelectorAll("dialog, [role$=dialog], [role=tooltip], [role=alert]");
  return {
    states: statesOf(element),
    name: [/** @type {HTMLElement} */ (element).innerText, ...labels]
      .join()
      .replace(/[^\p{L}\p{N}]/gu, ""),
    look: parts.map(lookOf).join() + element.textContent,
    panel: panels
      .map((id) => root.getElementById(id))
      .map((e) => e && curbcut.isVisible(e))
      .join(),
    page: shown.map(Number).join(""),
    shown: shown.filter(Boolean).length,
    dialog: [...popups].some((popup) => !popup.matches(":empty") && curbcut.isVisible(popup)),
    marked: isMarked(element),
  };
}

/** @param {Element} element */
function isMarked(element) {
  return CHOSEN.test(element.getAttribute("class") ?? "");
}

/** @param {Element} element */
function lookOf(element) {
  const styles = [null, "::before", "::after"].map((pseudo) => {
    const s = getComputedStyle(element, pseudo);
    return [s.display, s.color, s.background, s.border, s.content, s.transform, s.opacity, s.fill];
  });
  return [...styles, element.getAttribute("src")].join();
}
