// Follows which texts are on show, and makes messages of those that are new.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

const LIVE = "[role~=status], [role~=alert], [role~=log], [aria-live], output";
const DIALOGS = "dialog[open], [role~=dialog], [role~=alertdialog], [aria-modal=true], .modal";
/** These are often hidden by size or position, which is too costly to test for all text. */
const SLIDING = "[class*=toast], [class*=snack], [class*=notif], [class*=error], [class*=message]";
const MAX_MESSAGES = 60;

/** @type {Set<Document | ShadowRoot>} */
const roots = new Set([document]);
/** @type {MutationRecord[]} */
let mutations = [];
const observer = new MutationObserver((records) => (mutations = mutations.concat(records)));
/** The texts on show, until the page next changes. @type {FormTexts | null} */
let onShow = null;
/** Whether each live region was rendered when the action began. @type {Map<Element, boolean>} */
let regions = new Map();
/** Every text of the page as it loaded, shown or not. @type {Set<string>} */
let original = new Set();

/** @param {Element} top */
function watchRoots(top) {
  for (const element of curbcut.walk(top)) {
    const root = curbcut.shadowRoot(element);
    if (root) roots.add(root);
  }
  for (const root of roots) {
    observer.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
  }
}

/** Takes note of changes to the DOM, and returns them. */
function takeChanges() {
  const records = mutations.concat(observer.takeRecords());
  mutations = [];
  if (records.length > 0) onShow = null;
  for (const node of records.flatMap((record) => [...record.addedNodes])) {
    if (node instanceof Element && node.isConnected) watchRoots(node);
  }
  return records;
}

/** @param {Element} element */
const isShown = (element) =>
  element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) ||
  (element instanceof HTMLSlotElement && curbcut.isRendered(element));

function readTexts() {
  forms.finishAnimations();
  /** @type {FormTexts} */
  const texts = new Map();
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = /** @type {Text | null} */ (walker.nextNode()));) {
      const holder = /\S/.test(node.data) && (node.parentElement ?? curbcut.parent(node));
      if (!holder || !isShown(holder) || holder.localName === "option") continue;
      const visible = !holder.closest(SLIDING) || curbcut.isVisible(holder);
      texts.set(node, { data: node.data, visible });
    }
  }
  return texts;
}

/** @param {Element} element */
const isInline = (element) => getComputedStyle(element).display.startsWith("inline");

/** @param {Element} element @returns {FormMessage["region"]} */
function regionOf(element) {
  const region = curbcut.closest(element, LIVE);
  if (!region || region.getAttribute("aria-live") === "off") return "none";
  if (curbcut.closest(element, "[aria-hidden=true]")) return "none";
  // Browsers announce an alert as it appears; other regions only when they change.
  if (regions.get(region) || curbcut.closest(element, "[role~=alert]")) return "ready";
  const outer = curbcut.parent(region);
  if (outer && regionOf(outer) === "ready") return "ready";
  return regions.has(region) ? "uncovered" : "inserted";
}

/** The sentence that a new text node is part of. @param {Text} node @param {Set<Node>} fresh */
function sentenceOf(node, fresh) {
  let element = /** @type {Element} */ (curbcut.parent(node));
  for (let above; isInline(element) && (above = element.parentElement); element = above) {
    const own = [...above.childNodes].filter((n) => n instanceof Text && /\S/.test(n.data));
    if (own.length === 0 || !own.every((n) => fresh.has(n))) break;
  }
  return element;
}

/** @type {Partial<Forms>} */
const display = {
  DIALOGS,
  takeChanges,
  roots,
  noteRegions() {
    regions = new Map(forms.query(LIVE).map((region) => [region, curbcut.isRendered(region)]));
  },
  begin() {
    watchRoots(document.documentElement);
    original = new Set(forms.query("body *, :host *").map(curbcut.ownText));
    dispatchEvent(new Event("curbcut-begin"));
  },
  query: (css) =>
    /** @type {HTMLElement[]} */ ([...roots].flatMap((root) => [...root.querySelectorAll(css)])),
  texts() {
    takeChanges();
    return (onShow ??= readTexts());
  },
  since(before) {
    const now = forms.texts();
    // Text that was only drawn again, as when a list is rebuilt, is not news.
    const redrawn = new Set(
      [...before].filter(([node]) => !node.isConnected).map(([, was]) => was.data),
    );
    /** @type {Set<Text>} */
    const fresh = new Set();
    for (const [node, is] of now) {
      const was = before.get(node);
      if (was ? was.data !== is.data || (is.visible && !was.visible) : !redrawn.has(is.data))
        fresh.add(node);
    }
    const elements = new Set(
      [...fresh].slice(0, MAX_MESSAGES).map((node) => sentenceOf(node, fresh)),
    );
    return [...elements].map((element) => forms.message(element));
  },
  message(element) {
    forms.remember(element);
    let line = element;
    for (let above; isInline(line) && (above = curbcut.parent(line));) line = above;
    const text = curbcut.text(element);
    const whole = line !== element && (line.textContent ?? "").length < 200;
    const style = getComputedStyle(element);
    return {
      element,
      text,
      line: whole ? curbcut.text(line) : text,
      visible: curbcut.isVisible(element),
      red: forms.isRed(style.color + style.backgroundColor),
      written: !original.has(curbcut.ownText(element)),
      region: regionOf(element),
      inDialog: curbcut.closest(element, DIALOGS) !== null,
      late: false,
    };
  },
  finishAnimations() {
    for (const animation of [...roots].flatMap((root) => root.getAnimations())) {
      const end = Number(animation.effect?.getComputedTiming().endTime);
      if (!Number.isFinite(end) || animation.playState !== "running") continue;
      // A long animation often fades a message in and out again.
      animation.currentTime = end > 1500 && animation instanceof CSSAnimation ? end / 2 : end;
    }
  },
};
Object.assign(forms, display);
