// Lists what is, or behaves like, a control in a frame. The fields are those of Control.

import * as curbcut from "curbcut";

const NATIVE = `a[href], area[href], button, input:not([type=hidden i]), select, textarea, summary,
  [contenteditable]:not([contenteditable=false i])`;
const WIDGETS =
  `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option
  treeitem textbox searchbox combobox slider spinbutton scrollbar gridcell`
    .split(/\s+/)
    .map((role) => `[role~=${role} i]`)
    .join();
const REAL = `${NATIVE}, ${WIDGETS}, label, audio[controls], video[controls]`;
const STATEFUL =
  "[aria-expanded], [aria-pressed], [aria-checked], [aria-selected], [role=slider i], [role=spinbutton i]";

const CONTROL_HINT = /btn|button|toggle|tab\b|link|check|switch|close|trigger|clickable/i;

const POINTER = /^((dbl)?click|(mouse|pointer)(down|up)|touch(start|end))$/;
const KEY = /^key(down|up|press)$/;

/** @param {Listener[]} listeners */
export function controls(listeners) {
  curbcut.learnListeners(listeners);
  return curbcut.whileStill(findControls);
}

function findControls() {
  const pointer = new Map(
    curbcut.listening(POINTER).map((e) => [
      e,
      curbcut
        .listenersOf(e, POINTER)
        .map(({ source }) => source)
        .join(""),
    ]),
  );
  const keys = new Set(curbcut.listening(KEY));
  const all = curbcut.walk();
  const modal = all.some(
    (e) => e.matches("dialog, [role$=dialog], [aria-modal=true]") && curbcut.isVisible(e),
  );
  /** @type {Set<Element>} */
  const holders = new Set();
  for (const real of all.filter((e) => e.matches(REAL))) {
    for (let e = curbcut.parent(real); e && !holders.has(e); e = curbcut.parent(e)) holders.add(e);
  }

  /** @param {Element | null} element @returns {boolean} */
  const heard = (element) =>
    element !== null && (pointer.has(element) || heard(curbcut.parent(element)));

  const offered = new Set(all.filter((e) => e.matches(REAL) && isShown(e)).map(wordsOf));

  return all.filter(curbcut.inScope).flatMap((element) => {
    if (element.matches("html, body, option") || !isShown(element)) return [];
    const frame = element.matches("iframe, frame");
    const tabbable = isTabbable(element);
    const listens = pointer.has(element) || keys.has(element);
    const hand = (listens || heard(element)) && showsHand(element);
    const scripted =
      (listens || ((hand || tabbable) && heard(element))) &&
      !frame &&
      !holders.has(element) &&
      !curbcut.closest(element, REAL) &&
      curbcut.isVisible(element);
    if (!frame && !scripted && !element.matches(`${NATIVE}, [role], [tabindex]`)) return [];
    const handler = pointer.get(element) ?? "";
    const toggle =
      (heard(element) || (keys.has(element) && element.hasAttribute("aria-valuenow"))) &&
      mayToggle(element) &&
      (element.matches(STATEFUL) || heard(curbcut.parent(element)) || !onlyWrites(handler));
    const inviting =
      scripted &&
      (tabbable
        ? hand || listens
        : (hand || looksOperable(element)) && standsAlone(element, offered, holders));
    return {
      element: curbcut.identify(element),
      builtin: element.matches(NATIVE),
      frame,
      source: frame ? frameSource(element) : "",
      tabbable: tabbable && (!frame || curbcut.isVisible(element)),
      hidden: Boolean(curbcut.frame?.concealed || curbcut.closest(element, "[aria-hidden=true i]")),
      modal,
      scripted,
      inviting: inviting && !element.matches("[role]:not([role=img i], [role=heading i])"),
      toggle,
      kind: toggle || inviting ? kindOf(element) : "",
      listeners: [...new Set(curbcut.listenersOf(element).map(({ type }) => type))],
      attributes: element.getAttributeNames().filter((name) => element.getAttribute(name)?.trim()),
      supplies_state: element.matches(
        "select, input:is([type=checkbox i], [type=radio i], [type=range i], [list])",
      ),
      text: scripted ? (element.textContent ?? "").replace(/\s+/g, " ").trim() : "",
    };
  });
}

/** What the frame shows, to tell frames of one name apart. */
export function content() {
  const text = curbcut.frame && document.body ? curbcut.text(document.body) : "";
  return { owner: curbcut.frame?.owner ?? "", text: curbcut.cut(text, 2000) };
}

/** @param {Element} element */
function wordsOf(element) {
  return curbcut.squeeze(element.textContent ?? "").toLowerCase();
}

/** Controls of one kind differ only in the data that their handlers get. @param {Element} element */
function kindOf(element) {
  const kind = curbcut.kindOf(element).replace(/(?<=\()'[^']*'/g, "");
  return kind + element.getAttributeNames();
}

/** Whether a handler calls nothing and at most sets text or a value, so that it can show or hide nothing. @param {string} handler */
function onlyWrites(handler) {
  const body = /^[^{]*\{(.*)\}$/s.exec(handler)?.[1];
  return (
    body !== undefined &&
    /\.(textContent|innerText|value)\s*=/.test(body) &&
    !/[(?]|\.(?!textContent|innerText|value)[a-z]/i.test(body)
  );
}

/** Whether it is dressed as a control, though the cursor does not say so. @param {Element} element */
function looksOperable(element) {
  return (
    element.localName === "a" ||
    CONTROL_HINT.test(element.getAttribute("class") ?? "") ||
    getComputedStyle(element).textDecorationLine === "underline"
  );
}

/**
 * Whether it has a control's size, and no real control seems to offer the same: none has its words
 * and, if it has few or none, none is beside it.
 * @param {Element} element @param {Set<string>} offered @param {Set<Element>} holders
 */
function standsAlone(element, offered, holders) {
  const words = wordsOf(element);
  const { width, height } = element.getBoundingClientRect();
  if (/\p{L}{2}/u.test(words)) return words.length <= 120 && height <= 200 && !offered.has(words);
  const above = curbcut.parent(element);
  const paired = above && holders.has(above) && above.childElementCount <= 3;
  return width <= 120 && height <= 120 && !paired;
}

/** An area has no box of its own. @param {Element} element */
function isShown(element) {
  return element.localName === "area" || curbcut.isRendered(element);
}

/** @param {Element} element */
function isTabbable(element) {
  const { tabIndex } = /** @type {HTMLElement} */ (element);
  return (
    element.matches(`${NATIVE}, iframe, frame, [tabindex]`) &&
    (tabIndex >= 0 || element.matches("[contenteditable]:not([tabindex])")) &&
    !element.matches(":disabled") &&
    !curbcut.closest(element, "[inert]")
  );
}

/** Whether the hand cursor starts here; descendants only inherit it. @param {Element} element */
function showsHand(element) {
  if (getComputedStyle(element).cursor !== "pointer") return false;
  const above = curbcut.parent(element);
  return !above || getComputedStyle(above).cursor !== "pointer";
}

/** @param {Element} frame */
function frameSource(frame) {
  return frame.getAttribute("srcdoc") ?? /** @type {HTMLIFrameElement} */ (frame).src;
}

/** Whether its state is the author's job, and activation might change it. @param {Element} element */
function mayToggle(element) {
  const left = `:disabled, [aria-disabled=true i], [aria-readonly=true i], select, textarea, summary,
    input:not([type=button i]), [popovertarget], [commandfor], [aria-selected=true i],
    [aria-current], [role$=radio i][aria-checked=true i], [role=combobox i], [role=gridcell i], [role=row i]`;
  if (element.matches(left) || !curbcut.isVisible(element)) return false;
  if (element.matches("a[href]:not([href^='#'])")) return false;
  if (element.matches(STATEFUL)) return element.matches(REAL);
  const submits = element instanceof HTMLButtonElement && element.form && element.type !== "button";
  return !submits && element.matches("button, input, a[href], [role=button i], [role=tab i]");
}
