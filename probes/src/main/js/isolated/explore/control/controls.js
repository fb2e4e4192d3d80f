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
/** Chromium gives these a role without an attribute. */
const CELLS = ":is([role~=grid i], [role~=treegrid i]) :is(td, th)";
const REAL = `${NATIVE}, ${WIDGETS}, ${CELLS}, label, audio[controls], video[controls]`;
const STATEFUL =
  "[aria-expanded], [aria-pressed], [aria-checked], [aria-selected], [role=slider i], [role=spinbutton i]";

const POINTER = /^((dbl)?click|(mouse|pointer)(down|up)|touch(start|end))$/;
const KEY = /^key(down|up|press)$/;

/** Whether a control that `controls` listed is to be tried; true until it has run. */
let trialWanted = true;

export const needsTrial = () => trialWanted;

/** @param {Listener[]} listeners */
export function controls(listeners) {
  curbcut.learnListeners(listeners);
  const found = curbcut.whileStill(findControls);
  trialWanted = found.some((c) => (c.hidden ? c.tabbable && !c.frame : c.toggle || c.scripted));
  return found;
}

const hasDialog = curbcut.remembered((/** @type {Element} */ root) =>
  curbcut.all(curbcut.DIALOG, root).some(curbcut.isVisible),
);

/** The words of the real controls. */
const offeredIn = curbcut.remembered(
  (/** @type {Element} */ root) => new Set(curbcut.all(REAL, root).filter(isShown).map(wordsOf)),
);

/** @param {Element} element */
const holdsControl = (element) => curbcut.all(REAL, element).some((e) => e !== element);

function findControls() {
  const root = document.documentElement;
  const pointer = new Set(curbcut.listening(POINTER));
  const keys = new Set(curbcut.listening(KEY));
  const delegated = pointer.size > 0 ? curbcut.delegatedTypes() : new Map();
  delegated.forEach((types, element) => types.has("click") && pointer.add(element));

  /** @param {Element | null} element @returns {boolean} */
  const heard = (element) =>
    element !== null && (pointer.has(element) || heard(curbcut.parent(element)));

  /** What listens without looking like a control. Its parts are not listed again. @type {Set<Element>} */
  const surfaces = new Set();

  return curbcut.subjects().flatMap((element) => {
    if (curbcut.is(element, "html, body, option") || !isShown(element)) return [];
    const frame = curbcut.is(element, "iframe, frame");
    const tabbable = isTabbable(element);
    const listens = pointer.has(element) || keys.has(element);
    const hand = (listens || heard(element)) && showsHand(element);
    const scripted =
      (listens || ((hand || tabbable) && heard(element))) &&
      !frame &&
      !curbcut.closest(element, REAL) &&
      !isBackdrop(element) &&
      !holdsControl(element) &&
      curbcut.isVisible(element);
    if (!frame && !scripted && !curbcut.is(element, `${NATIVE}, dialog, [role], [tabindex]`)) {
      return [];
    }
    const custom = element.localName.includes("-");
    const handlers = curbcut.listenersOf(element, POINTER).map(({ source }) => source);
    // In a revealed menu, a click on an item that only the page hears closes it, at the price of a load.
    const bare = curbcut.isScoped() && !listens && isBareLink(element);
    const toggle =
      (heard(element) || (keys.has(element) && element.hasAttribute("aria-valuenow"))) &&
      !bare &&
      mayToggle(element, custom && tabbable) &&
      (curbcut.is(element, STATEFUL) ||
        heard(curbcut.parent(element)) ||
        !onlyWrites(handlers.join("")));
    const inviting =
      scripted &&
      !curbcut.is(element, "[role]:not([role=img i], [role=heading i])") &&
      (tabbable ? hand || listens : (hand || looksOperable(element)) && standsAlone(element));
    if (scripted && !inviting && !tabbable && !element.hasAttribute("role")) {
      if (curbcut.chain(element).some((e) => surfaces.has(e))) return [];
      surfaces.add(element);
    }
    const hidden = Boolean(
      curbcut.frame?.concealed || curbcut.closest(element, "[aria-hidden=true i]"),
    );
    const types = curbcut.listenersOf(element).map(({ type }) => type);
    return {
      element: curbcut.identify(element),
      builtin: curbcut.is(element, NATIVE),
      custom,
      frame,
      source: frame ? frameSource(element) : "",
      tabbable: tabbable && (!frame || curbcut.isVisible(element)),
      hidden,
      modal: hidden && tabbable && hasDialog(root),
      operable: tabbable || listens || heard(element),
      scripted,
      inviting,
      toggle,
      kind: toggle || inviting ? kindOf(element, listens) : likenessOf(element, handlers),
      titled: curbcut.all("[title]:not([title=''])", element).some(isOffered),
      listeners: [...new Set([...types, ...(delegated.get(element) ?? [])])],
      attributes: element.getAttributeNames().filter((name) => element.getAttribute(name)?.trim()),
      supplies_state: curbcut.is(
        element,
        "select, meter, input:is([type=checkbox i], [type=radio i], [type=range i], [list])",
      ),
      text: scripted ? curbcut.cut(curbcut.squeeze(element.textContent ?? ""), 200) : "",
    };
  });
}

/** A link with no attribute by which a script could know what it is to toggle. @param {Element} element */
const isBareLink = (element) =>
  element.localName === "a" &&
  element.getAttributeNames().every((name) => /^(href|class|title|target|rel)$/.test(name));

/** What the frame shows, to tell frames of one name apart. */
export function content() {
  const text = curbcut.frame && document.body ? curbcut.text(document.body) : "";
  return { owner: curbcut.frame?.owner ?? "", text: curbcut.cut(text, 2000) };
}

/** @param {Element} element */
function wordsOf(element) {
  return curbcut.squeeze(element.textContent ?? "").toLowerCase();
}

/**
 * Controls of one kind differ only in the data that their handlers get. In a revealed state, where
 * each button that closes it costs a load, those that only carry the same data for the page's
 * handler are one kind too.
 * @param {Element} element @param {boolean} listens
 */
function kindOf(element, listens) {
  const names = element.getAttributeNames();
  const data = names.filter((name) => name.startsWith("data-") && element.getAttribute(name));
  if (curbcut.isScoped() && !listens && data.length > 0 && !curbcut.is(element, STATEFUL)) {
    return data.map((name) => `${name}=${element.getAttribute(name)}`).join();
  }
  return curbcut.kindOf(element).replace(/(?<=\()'[^']*'/g, "") + names;
}

/** The coarser kind of what is only asked about. @param {Element} element @param {string[]} handlers */
const likenessOf = (element, handlers) =>
  handlers.length > 0
    ? `${element.localName} ${handlers}`.replace(/\d+/g, "")
    : curbcut.likenessOf(element);

/** Whether it is an empty layer over the whole window, as behind a dialog. @param {Element} element */
function isBackdrop(element) {
  if (element.hasChildNodes() || getComputedStyle(element).position !== "fixed") return false;
  const { width, height } = element.getBoundingClientRect();
  return width >= 0.9 * innerWidth && height >= 0.9 * innerHeight;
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
  const style = getComputedStyle(element);
  const boxed = curbcut.alphaOf(style.backgroundColor) > 0 || parseFloat(style.borderTopWidth) > 0;
  const { width, height } = element.getBoundingClientRect();
  return (
    element.localName === "a" ||
    style.textDecorationLine === "underline" ||
    (boxed && width <= 320 && height <= 64 && !curbcut.is(element, "td, th, tr"))
  );
}

/**
 * Whether it has a control's size, and no real control seems to offer the same: none has its words
 * and, if it has few or none, none is beside it. One shape in a chart or a map does not stand alone.
 * @param {Element} element
 */
function standsAlone(element) {
  if (element instanceof SVGElement && element.ownerSVGElement) return false;
  const words = wordsOf(element);
  const { width, height } = element.getBoundingClientRect();
  if (/\p{L}{2}/u.test(words)) {
    return words.length <= 120 && height <= 200 && !offeredIn(document.documentElement).has(words);
  }
  const above = curbcut.parent(element);
  const paired = above && above.childElementCount <= 3 && holdsControl(above);
  return width <= 120 && height <= 120 && !paired;
}

/** @param {Element} element */
const isOffered = (element) =>
  curbcut.isRendered(element) && !curbcut.closest(element, "[aria-hidden=true i]");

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

/**
 * Whether its state is the author's job, and activation might change it.
 * @param {Element} element @param {boolean} opaque whether it may have a role that no attribute shows
 */
function mayToggle(element, opaque) {
  const left = `:disabled, [aria-disabled=true i], [aria-readonly=true i], select, textarea, summary,
    input:not([type=button i]), [popovertarget], [commandfor], [aria-selected=true i],
    [aria-current], [role$=radio i][aria-checked=true i], [role=combobox i], [role=gridcell i], [role=row i],
    ${CELLS}`;
  if (element.matches(left) || !curbcut.isVisible(element)) return false;
  if (element.matches("a[href]:not([href^='#'])")) return false;
  if (opaque) return true;
  if (element.matches(STATEFUL)) return element.matches(REAL);
  const submits = element instanceof HTMLButtonElement && element.form && element.type !== "button";
  return !submits && element.matches("button, input, a[href], [role=button i], [role=tab i]");
}
