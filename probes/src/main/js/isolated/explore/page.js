// The in-page half of ExploredPage.

import * as curbcut from "curbcut";

const STATE =
  /^(aria-(expanded|pressed|checked|selected|hidden|invalid)|open|disabled|inert|src|tabindex)$/;

const EXPANDED = "[aria-expanded=true i]";
const COLLAPSED = "[aria-expanded=false i]";

/** @type {string[]} */
let loaded = [];
/** @type {Map<Element, [number, number]>} */
let scrolled = new Map();
/** @type {Element | null} */
let focused = null;
/** What was open when the page loaded. @type {Set<Element | null>} */
let opened = new Set();

/** What a user can tell of an element, leaving out what scripts note on it for themselves. @param {any} element */
function stateOf(element) {
  const names = /** @type {string[]} */ (Element.prototype.getAttributeNames.call(element));
  const states = names
    .filter((name) => STATE.test(name) || curbcut.isPage(element))
    .map((name) => `${name}=${element.getAttribute(name)}`)
    .filter((state) => !/=(false)?$/.test(state) || /^(open|disabled|inert)=/.test(state));
  const value = curbcut.is(element, "input, select, textarea") && [element.value, element.checked];
  return [element.localName, curbcut.ownText(element), ...states.sort(), value].join();
}

/** A custom checkbox makes its input transparent. @param {Element} element */
const isOpaque = (element) =>
  Element.prototype.checkVisibility.call(element, { opacityProperty: true }) ||
  curbcut.is(element, "input, select, textarea");

/**
 * The page with and without its transparent content, of which one must be as it was: a tooltip
 * that has faded keeps its last text, and content that fades in on scrolling stays. Charts are drawn
 * anew whenever the window changes, so drawings count as a whole.
 */
const appearance = () =>
  curbcut.whileStill(() => {
    const rendered = curbcut.subjects(":not(svg *)").filter(curbcut.isRendered);
    const states = rendered.map(stateOf);
    return [states, states.filter((_, i) => isOpaque(rendered[i]))].map((list) => list.join("\n"));
  });

/** Notes how the page is, before anything acts on it. @param {Listener[]} listeners */
export function prepare(listeners) {
  curbcut.nameAll(curbcut.subjects());
  curbcut.learnListeners(listeners);
  curbcut.observeRoots();
  loaded = appearance();
  focused = curbcut.activeElement();
  opened = new Set([curbcut.declaredModal(), ...curbcut.all(EXPANDED)]);
  scrolled = new Map(scrolledNow().map((e) => [e, [e.scrollLeft, e.scrollTop]]));
}

export const askedForWidth = () => curbcut.askPage("asked-for-width") === true;

const scrolledNow = () => curbcut.walk().filter((e) => e.scrollLeft || e.scrollTop);

/** Closes the dialog and the panels that trials have left open. */
async function closeOpened() {
  const modal = curbcut.declaredModal();
  if (modal && !opened.has(modal)) {
    if (modal instanceof HTMLDialogElement) modal.close();
    else curbcut.sendKey(modal, "keydown", "Escape");
    await curbcut.settle();
  }
  for (const opener of curbcut.all(EXPANDED).reverse()) {
    if (opened.has(opener) || !curbcut.is(opener, EXPANDED)) continue;
    curbcut.sendPointer(opener, curbcut.CLICK);
    await curbcut.settle();
  }
}

/** Opens the panels that trials have closed, as Tab does when it leaves a menu. */
async function reopenClosed() {
  for (const opener of opened) {
    if (!opener || !curbcut.is(opener, COLLAPSED) || !curbcut.isVisible(opener)) continue;
    curbcut.sendPointer(opener, curbcut.CLICK);
    await curbcut.settle();
  }
}

/** Takes back what can be taken back, and says whether the page then looks as it did. */
export async function rewind() {
  // A frame that came later was never prepared.
  if (loaded.length === 0) return true;
  await closeOpened();
  await reopenClosed();
  if (curbcut.activeElement() !== focused) {
    /** @type {HTMLElement | null} */ (curbcut.activeElement())?.blur?.();
    /** @type {HTMLElement | null} */ (focused)?.focus?.({ preventScroll: true });
  }
  for (const element of new Set([...scrolledNow(), ...scrolled.keys()])) {
    const [left, top] = scrolled.get(element) ?? [0, 0];
    element.scrollTo({ left, top, behavior: "instant" });
  }
  await curbcut.nextFrame();
  await curbcut.settle();
  return curbcut.activeElement() === focused && appearance().some((now, i) => now === loaded[i]);
}
