// Where every line of text is, and how much of it can be seen, in one pass over the frame.

import * as curbcut from "curbcut";
import { lineage } from "../../shared/geometry.js";

const UNREAD = "head, script, style, noscript, template, svg, math, video, audio, canvas, object";
const FIELD = "input:not([type=hidden]), select, textarea";
const CONTROL = `${curbcut.NATIVE}, ${curbcut.WIDGET}, label[for], [onclick], [aria-expanded]`;
const PRESS = /^(click|(mouse|pointer)(down|up)|touch(start|end))$/;
/** Half the height of the ink of a line, in ems; the rest of its box is blank. */
const INK = 0.34;

/**
 * @typedef {object} Inherited
 * @property {Layout.Setting} flow
 * @property {Layout.Setting} absolute the setting of an absolutely positioned descendant
 * @property {Layout.Setting} fixed
 * @property {Element | null} hider
 * @property {Element | null} invisible the outermost box of those with `visibility: hidden`
 * @property {boolean} askew
 * @property {Layout.Panel | null} ground
 */

/** @param {number} from @param {number} to @param {Element} by @returns {Layout.Limit} */
const limit = (from, to, by) => ({ from, to, fromBy: by, toBy: by });

/** @param {Layout.Limit} outer @param {Layout.Limit} inner @returns {Layout.Limit} */
function narrowed(outer, inner) {
  const start = inner.from >= outer.from ? inner : outer;
  const end = inner.to <= outer.to ? inner : outer;
  return { from: start.from, fromBy: start.fromBy, to: end.to, toBy: end.toBy };
}

/** A dialog stops the page behind it from scrolling only until it is closed. */
function isScrollLocked() {
  const dialogs = document.querySelectorAll(`dialog, ${curbcut.withRole("dialog alertdialog")}`);
  const corner = document.elementFromPoint(2, innerHeight / 2);
  return (
    [...dialogs].some(curbcut.isVisible) ||
    (corner !== null && lineage(corner).some((each) => getComputedStyle(each).position === "fixed"))
  );
}

/** The element whose `overflow` the viewport takes. */
function viewportOwner() {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === "visible" ? (document.body ?? root) : root;
}

/** @returns {Inherited} */
function outermost() {
  const root = document.documentElement;
  const { overflowX, overflowY } = getComputedStyle(viewportOwner());
  const unscrolled = window.frameElement?.getAttribute("scrolling") === "no";
  const stops = (/** @type {string} */ overflow) =>
    unscrolled || (/hidden|clip/.test(overflow) && !(overflowY === "hidden" && isScrollLocked()));
  const screen = { x: limit(0, innerWidth, root), y: limit(0, innerHeight, root) };
  const reach =
    getComputedStyle(document.body ?? root).direction === "rtl"
      ? limit(-Infinity, innerWidth - scrollX, root)
      : limit(-scrollX, Infinity, root);
  const flow = {
    x: stops(overflowX) ? screen.x : reach,
    y: stops(overflowY) ? screen.y : limit(-scrollY, Infinity, root),
    layer: root,
    pinned: null,
    scroller: null,
  };
  const fixed = { ...flow, ...screen };
  return { flow, absolute: flow, fixed, hider: null, invisible: null, askew: false, ground: null };
}

/**
 * The setting of what is inside a box whose overflow is not visible.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {Layout.Setting} outer
 * @returns {Layout.Setting}
 */
function confined(element, style, outer) {
  const box = element.getBoundingClientRect();
  const inner = { ...outer };
  for (const [axis, overflow, own, extra] of /** @type {const} */ ([
    [
      "x",
      style.overflowX,
      limit(box.left, box.right, element),
      element.scrollWidth - element.clientWidth,
    ],
    [
      "y",
      style.overflowY,
      limit(box.top, box.bottom, element),
      element.scrollHeight - element.clientHeight,
    ],
  ])) {
    if (overflow === "visible") continue;
    inner[axis] = narrowed(outer[axis], own);
    if (/auto|scroll/.test(overflow) && extra > 1 && inner[axis].to - inner[axis].from > 4) {
      inner[axis] = limit(own.from - extra, own.to + extra, element);
      inner.layer = element;
      if (axis === "x") inner.scroller = element;
    }
  }
  return inner;
}

/** @param {CSSStyleDeclaration} style @returns {number} degrees, from -180 to 180 */
function turnOf(style) {
  const own = /^(?:z |0 0 1 )?(-?[\d.]+)deg$/.exec(style.rotate)?.[1] ?? 0;
  if (style.transform === "none" && !own) return 0;
  const { a, b } = new DOMMatrix(style.transform).rotate(Number(own));
  return Math.round((Math.atan2(b, a) * 180) / Math.PI);
}

/** @param {Element} element @param {CSSStyleDeclaration} style @param {boolean} transformed */
function hides(element, style, transformed) {
  if (style.opacity === "0" || style.contentVisibility === "hidden") return true;
  if (transformed) return style.backfaceVisibility === "hidden" && turnOf(style) === 180;
  if (style.position !== "absolute" && style.position !== "fixed") return false;
  const cropped = style.clip !== "auto" || style.clipPath !== "none" || style.overflow === "hidden";
  return cropped && (element.clientWidth <= 2 || !curbcut.isVisible(element));
}

/** Sets how much of a run is within its limits, and what cuts off the rest. @param {Layout.Run} run */
function measure(run) {
  const { x, y, size } = run;
  let all = 0;
  let seen = 0;
  for (const line of run.lines) {
    const width = line.right - line.left;
    const height = line.bottom - line.top;
    const across = Math.min(line.right, x.to) - Math.max(line.left, x.from);
    const down = Math.min(line.bottom, y.to) - Math.max(line.top, y.from);
    all += width;
    // Less than half a letter at the side, or a sliver of the top or bottom, is not missed.
    if (down < height - size * 0.18 || down <= 0) {
      run.lostTo ??= line.bottom > y.to ? y.toBy : y.fromBy;
    } else if (across < width - size * 0.5 || across <= 0) {
      run.sideways ||= !run.lostTo;
      run.lostTo ??= line.right > x.to ? x.toBy : x.fromBy;
    } else {
      seen += width;
      continue;
    }
    if (across > 1 && down > 1) seen += (across * down) / height;
  }
  run.shown = all > 0 ? seen / all : 0;
}

/** @param {Element} element */
function isOnTop(element) {
  const hit = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  return hit !== null && curbcut.contains(element, hit);
}

function generatedText() {
  return [...document.querySelectorAll("html, body")]
    .flatMap((each) => ["::before", "::after"].map((pseudo) => getComputedStyle(each, pseudo)))
    .filter(({ display, content }) => display !== "none" && content.startsWith('"'))
    .map(({ content }) => content.slice(1, -1))
    .join(" ");
}

/** The runs of which something can be seen. @param {Layout.Survey} view */
export const shownIn = (view) => [...view.runs.values()].filter((run) => run.shown > 0);

/** Of what is under inspection. @returns {Layout.Survey} */
export function survey() {
  /** @type {Layout.Survey} */
  const found = {
    runs: new Map(),
    panels: [],
    controls: new Set(),
    overlays: new Map(),
    generated: generatedText(),
    turns: new Map(),
  };
  const range = new Range();
  const owner = viewportOwner();
  // One query is much quicker than a test of each element.
  const [unread, fields, controls] = [UNREAD, FIELD, CONTROL].map(
    (css) => new Set(curbcut.subjects(css)),
  );
  curbcut.listening(PRESS).forEach((e) => curbcut.isPage(e) || controls.add(e));
  const aboveScope = new Set(curbcut.scopeRoots().flatMap(curbcut.chain));

  /** @param {Node} node @param {Element} element @param {Inherited} from @param {number} size */
  function addRun(node, element, from, size) {
    const lostTo = from.hider ?? from.invisible;
    const text = node instanceof Text ? node.data : nameOfField(element);
    const { askew, ground } = from;
    const { x, y, layer, pinned, scroller } = from.flow;
    const index = found.runs.size;
    /** @type {Layout.Run} */
    const run = {
      x,
      y,
      layer,
      pinned,
      scroller,
      node,
      element,
      text,
      index,
      size,
      askew,
      ground,
      lostTo,
      lines: [],
      shown: 0,
      sideways: false,
    };
    found.runs.set(node, run);
    if (lostTo) return;
    range.selectNode(node);
    for (const { left, right, top, height } of node === element
      ? element.getClientRects()
      : range.getClientRects()) {
      if (right - left < 1 || height < 1) continue;
      const half = askew ? height / 2 : Math.min(size, height) * INK;
      run.lines.push({
        left,
        right,
        top: top + height / 2 - half,
        bottom: top + height / 2 + half,
      });
    }
    measure(run);
    const isButton =
      element instanceof HTMLInputElement && /submit|button|reset/.test(element.type);
    if (isButton && run.shown === 1 && element.scrollWidth > element.clientWidth + size / 2) {
      run.shown = element.clientWidth / element.scrollWidth;
      run.lostTo = element;
    }
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {Inherited} from */
  function enter(element, style, from) {
    const { display, position } = style;
    if (display === "none") return { ...from, hider: element };
    const next = { ...from };
    next.invisible = style.visibility === "visible" ? null : (from.invisible ?? element);
    if (display === "contents") return next;
    const transformed = style.transform !== "none" || style.rotate !== "none";
    if (hides(element, style, transformed)) return { ...from, hider: element };
    const turn = transformed ? turnOf(style) : 0;
    if (turn !== 0) found.turns.set(element, turn);
    next.askew ||= turn !== 0 || style.writingMode !== "horizontal-tb";
    if (position === "absolute" || position === "fixed") {
      next.flow = from[position];
      const fills =
        element.clientWidth >= innerWidth * 0.9 && element.clientHeight >= innerHeight * 0.9;
      if (!next.invisible) found.overlays.set(element, fills && isOnTop(element));
    }
    if (position === "fixed" || position === "sticky") {
      next.flow = { ...next.flow, layer: element, pinned: element };
    }
    if (!next.invisible) paint(element, style, next);
    const isBlock = display !== "inline" && element !== document.documentElement;
    if (isBlock && element !== owner && style.overflow !== "visible" && !fields.has(element)) {
      next.flow = confined(element, style, next.flow);
    }
    if (transformed) next.fixed = next.flow;
    if (transformed || position !== "static") next.absolute = next.flow;
    return next;
  }

  /** Notes a control or a panel. @param {Element} element @param {CSSStyleDeclaration} style @param {Inherited} next */
  function paint(element, style, next) {
    const pictured = element.localName === "img" || style.backgroundImage !== "none";
    const opaque = pictured || style.backgroundColor.startsWith("rgb(");
    // An icon that shows the hand is a control, though its listener may be anywhere.
    const isControl =
      controls.has(element) || (style.cursor === "pointer" && !element.textContent?.trim());
    if (!opaque && !isControl) return;
    const { x, y, layer } = next.flow;
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const box = {
      left: Math.max(left, x.from),
      top: Math.max(top, y.from),
      right: Math.min(right, x.to),
      bottom: Math.min(bottom, y.to),
    };
    if (box.right - box.left < 2 || box.bottom - box.top < 2) return;
    if (isControl) found.controls.add(element);
    if (!opaque) return;
    const colour = pictured ? null : style.backgroundColor;
    const first = found.runs.size;
    next.ground = { element, box, layer, first, end: first, colour, ground: next.ground };
    found.panels.push(next.ground);
  }

  /** @param {Element} element @param {Inherited} from */
  function visit(element, from) {
    const inScope = curbcut.inScope(element);
    if (unread.has(element) || !(inScope || aboveScope.has(element))) return;
    const style = getComputedStyle(element);
    const next = from.hider ? from : enter(element, style, from);
    let size = 0;
    const fontSize = () => (size ||= next.hider ? 0 : parseFloat(style.fontSize));
    if (fields.has(element)) {
      addRun(element, element, next, fontSize());
    } else {
      const closed = element instanceof HTMLDetailsElement && !element.open;
      for (const child of curbcut.children(element)) {
        const folded = closed && child.nodeName !== "SUMMARY";
        const inside = folded ? { ...next, hider: next.hider ?? element } : next;
        if (child instanceof Element) visit(child, inside);
        else if (inScope && child instanceof Text && /[\p{L}\p{N}]/u.test(child.data)) {
          addRun(child, element, inside, fontSize());
        }
      }
    }
    if (next.ground?.element === element) next.ground.end = found.runs.size;
  }

  if (curbcut.frame?.rendered !== false) visit(document.documentElement, outermost());
  return found;
}

/** @param {Element} field */
function nameOfField(field) {
  const names = ["aria-label", "placeholder", "value", "name"].map((a) => field.getAttribute(a));
  return names.find(Boolean) ?? field.localName;
}
