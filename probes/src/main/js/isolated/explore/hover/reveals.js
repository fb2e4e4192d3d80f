// Tells what has come into view, and what it lies over.

import * as curbcut from "curbcut";

const CONTENT = "img, svg, video, canvas, input, select, textarea, button";
/** Content further than this from its trigger is taken for a change of its own. */
const MAX_DISTANCE = 400;

/** @type {Set<Element>} */
let shown = new Set();
/** @type {Element[]} */
let hidden = [];
let markedAt = -1;
/** Elements that were added or given text since the last `noteShown`. @type {Set<Element>} */
const grown = new Set();

/** @param {Element} element */
const hasWords = (element) => /[\p{L}\p{N}]/u.test(curbcut.ownText(element));
/** @param {Element} element */
const isContent = (element) => curbcut.is(element, CONTENT) || hasWords(element);

/** @param {Box} a @param {Box} b */
const distance = (a, b) =>
  Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);

/** @param {Element} element @param {string} pseudo */
const pseudoText = (element, pseudo) => {
  const { content, display, visibility, opacity, transform } = getComputedStyle(element, pseudo);
  const drawn = display !== "none" && visibility === "visible" && opacity !== "0";
  const text = /^"(.*\p{L}{2}.*)"/su.exec(content)?.[1] ?? "";
  return drawn && !transform.startsWith("matrix(0, 0") ? text : "";
};

/** No API gives the box of a pseudo-element. @param {Element} element @param {string} pseudo */
const pseudoRect = (element, pseudo) => {
  const style = getComputedStyle(element, pseudo);
  if (style.position !== "absolute") return element.getBoundingClientRect();
  const block = curbcut.chain(element).find((e) => getComputedStyle(e).position !== "static");
  const origin = block?.getClientRects()[0] ?? { x: -scrollX, y: -scrollY };
  const sum = (/** @type {string} */ names) =>
    names.split(" ").reduce((total, n) => total + (parseFloat(style.getPropertyValue(n)) || 0), 0);
  const padded = style.boxSizing === "content-box";
  const { e: across, f: down } = new DOMMatrix(style.transform);
  return new DOMRect(
    origin.x + (block?.clientLeft ?? 0) + sum("left margin-left") + across,
    origin.y + (block?.clientTop ?? 0) + sum("top margin-top") + down,
    sum(padded ? "width padding-left padding-right" : "width"),
    sum(padded ? "height padding-top padding-bottom" : "height"),
  );
};

/** @param {Element} trigger @returns {Popup[]} */
const pseudoPopups = (trigger) =>
  curbcut
    .walk(trigger)
    .slice(0, 10)
    .flatMap((element) =>
      ["::before", "::after"]
        .filter((pseudo) => pseudoText(element, pseudo) !== "")
        .map((pseudo) => ({
          element,
          text: pseudoText(element, pseudo),
          floats: getComputedStyle(element, pseudo).position === "absolute",
          isShown: () => pseudoText(element, pseudo) !== "",
          rect: () => pseudoRect(element, pseudo),
        })),
    );

/** @type {Set<string>} */
let generated = new Set();

/** @param {Element} leaf @param {Element} trigger @returns {Popup} */
const popupAround = (leaf, trigger) => {
  const own = curbcut.chain(leaf).filter((e) => !curbcut.contains(e, trigger));
  const layer = own.find((e) => /absolute|fixed/.test(getComputedStyle(e).position));
  const element = layer ?? own.findLast((e) => !curbcut.walk(e).some((x) => shown.has(x))) ?? leaf;
  return {
    element,
    text: curbcut.visibleText(element),
    floats: Boolean(layer),
    isShown: () =>
      curbcut.whileStill(
        () =>
          curbcut.isVisible(leaf) ||
          curbcut.walk(element).some((e) => !shown.has(e) && curbcut.isVisible(e) && isContent(e)),
      ),
    rect: () => element.getBoundingClientRect(),
  };
};

/** Where an element's own content is drawn. @param {Element} element */
const inkOf = (element) => {
  if (curbcut.is(element, CONTENT)) return [element.getBoundingClientRect()];
  const range = new Range();
  return [...element.childNodes].flatMap((node) => {
    if (!(node instanceof Text) || !/\S/.test(node.data)) return [];
    range.selectNodeContents(node);
    return [...range.getClientRects()];
  });
};

/** @param {MutationRecord[]} records */
function noteGrowth(records) {
  for (const { target, type, addedNodes } of records) {
    for (const node of type === "characterData" ? [target] : addedNodes) {
      const element = node instanceof Element ? node : node.parentElement;
      if (element) grown.add(element);
    }
  }
}

/** Notes what is shown, and watches for new content until the result is called. */
export function watchContent() {
  const content = curbcut.walk().filter(isContent);
  shown = new Set(curbcut.visible(content));
  hidden = content.filter((element) => !shown.has(element));
  markedAt = curbcut.mutationCount();
  grown.clear();
  return curbcut.onMutations(noteGrowth);
}

/** The content that was hidden or absent when it was last noted. */
function unseen() {
  curbcut.mutationCount();
  const added = [...grown].filter((e) => e.isConnected).flatMap((e) => curbcut.walk(e));
  return [...new Set([...hidden, ...added.filter(isContent)])].filter((e) => !shown.has(e));
}

/** Notes what is shown just before a trial. @param {Element} trigger */
export function noteShown(trigger) {
  if (markedAt !== curbcut.mutationCount()) {
    const doubtful = unseen();
    curbcut.visible(doubtful).forEach((element) => shown.add(element));
    hidden = doubtful.filter((element) => !shown.has(element));
  }
  markedAt = curbcut.mutationCount();
  grown.clear();
  generated = new Set(pseudoPopups(trigger).map(({ text }) => text));
}

/** An icon that fades in is a change of the control's looks, and no further content. @param {Element} e */
const isLarge = (e) => Math.min(e.clientWidth, e.clientHeight) > 48;

/** What has appeared since `noteShown` beside or within the trigger. @param {Element} trigger */
export const findPopup = (trigger) =>
  curbcut.whileStill(() => {
    const box = trigger.getBoundingClientRect();
    const leaves = unseen()
      .filter((e) => e !== trigger && curbcut.isVisible(e) && (hasWords(e) || isLarge(e)))
      .map((leaf) => ({ leaf, away: distance(leaf.getBoundingClientRect(), box) }))
      // What appears elsewhere at the same time must not crowd out the popup.
      .sort((a, b) => Number(a.away > MAX_DISTANCE) - Number(b.away > MAX_DISTANCE))
      .slice(0, 20);
    const popups = [
      ...leaves.map(({ leaf }) => popupAround(leaf, trigger)),
      ...pseudoPopups(trigger).filter(({ text }) => !generated.has(text)),
    ].filter((popup) => distance(popup.rect(), box) <= MAX_DISTANCE);
    return popups.find(({ floats }) => floats) ?? popups[0] ?? null;
  });

/** The text, picture or control, shown before, that the popup lies over. @param {Popup} popup @param {Element} trigger */
export function coveredBy(popup, trigger) {
  const rect = popup.rect();
  const under = (/** @type {Box} */ ink) => {
    const { width, height } = curbcut.intersect(ink, rect);
    return width > 5 && height > 5;
  };
  // The box of a control around the trigger is mostly blank, and what it shows is tried by itself.
  const isOwn = (/** @type {Element} */ e) =>
    e !== trigger && curbcut.is(e, CONTENT) && curbcut.contains(e, trigger);
  const lies = (/** @type {Element} */ e) =>
    under(e.getBoundingClientRect()) && !isOwn(e) && inkOf(e).some(under);
  const all = popup.floats ? curbcut.visible([...shown].filter(lies)) : [];
  return all.find((e) => !curbcut.contains(trigger, e)) ?? all[0] ?? null;
}
