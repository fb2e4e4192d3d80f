// Works out what lies behind things, where styles alone prove it.

import * as curbcut from "curbcut";
import { coloursIn, layOver, parseColour } from "./colours.js";
import {
  HAIRLINE,
  drawsOnlyLines,
  forgetPainters,
  hasPaint,
  isOutOfDate,
  paintedBoxes,
  pinnedLayer,
  stripsOf,
  thisMoment,
} from "./painters.js";
import { forgetPseudos } from "./styles.js";

const MAX_SAMPLES = 64;
const UNKNOWN = { known: false, knownUnderText: false };

/** @typedef {import("./painters.js").Painter} Painter */

/** @type {Map<Element, Surface>} */
const surfaces = new Map();
/**
 * The part of the page whose boxes can show behind an element. Revealed content lies on top, so its
 * own opaque panel hides the rest.
 * @param {Element} element
 */
function groundOf(element) {
  const [panel] = curbcut.isScoped() ? surfaceOf(element).holders : [];
  return panel && isOpaque(getComputedStyle(panel), surfaceOf(panel))
    ? panel
    : document.documentElement;
}

/** @param {CSSStyleDeclaration} style @param {Surface} surface inside the box */
const isOpaque = (style, surface) =>
  parseColour(style.backgroundColor)[3] === 1 && surface.gain === 1;

/**
 * The nearest box below the body that cuts off or scrolls an element.
 * @type {(element: Element) => Element | null}
 */
const clipperOf = curbcut.remembered((element) => {
  const { position } = getComputedStyle(element);
  const outer =
    position === "absolute" && element instanceof HTMLElement
      ? element.offsetParent
      : curbcut.parent(element);
  if (position === "fixed" || !outer || curbcut.isPage(outer)) return null;
  const { overflowX, overflowY, display } = getComputedStyle(outer);
  const clips = overflowX !== "visible" && overflowY !== "visible";
  return clips && !/^(inline|contents|table-)/.test(display.replace("inline-", ""))
    ? outer
    : clipperOf(outer);
});

/** The part of an overlap that is left by the boxes that cut off the painter but not the element.
 * @param {Painter} painter @param {Element} element @param {Box} overlap
 */
function unclipped(painter, element, overlap) {
  let clipper = painter.pseudo ? null : clipperOf(painter.element);
  for (; clipper && !curbcut.contains(clipper, element); clipper = clipperOf(clipper)) {
    const edges = clipper.getBoundingClientRect();
    overlap = curbcut.intersect(overlap, edges);
  }
  return overlap;
}

/** Colours along a gradient, whose middle can be darker than both ends. @param {Rgba[]} stops */
function samplesOf(stops) {
  return stops.flatMap((stop, i) =>
    [0, 0.25, 0.5, 0.75].map((t) => stop.map((c, k) => c + ((stops[i + 1] ?? stop)[k] - c) * t)),
  );
}

/** Whether a box that overlaps a place is hidden there, or is a banner that scrolls clear of it.
 * @param {Painter} painter @param {Element} element @param {Box} overlap
 */
function isHarmless(painter, element, overlap) {
  if (painter.pseudo || overlap.y > innerHeight) return false;
  const root = /** @type {Document} */ (element.getRootNode());
  const stack = root.elementsFromPoint(
    overlap.x + overlap.width / 2,
    overlap.y + overlap.height / 2,
  );
  const [theirs, mine, floor] = [painter.element, element, surfaceOf(element).holders[0]].map((e) =>
    stack.indexOf(e),
  );
  if (theirs < 0 || mine < 0) return false;
  if (theirs > mine) return floor >= 0 && theirs > floor && surfaceOf(element).gain === 1;
  const layer = pinnedLayer(painter.element);
  return layer !== null && !curbcut.contains(layer, element);
}

/** Whether its background is that of the whole canvas. @param {Element} element */
function fillsCanvas(element) {
  const root = document.documentElement;
  return element === root || (element === document.body && !hasPaint(getComputedStyle(root)));
}

/**
 * Inside an element, its own background included. Null stands for the bare canvas.
 * @type {(element: Element | null) => Surface}
 */
export function surfaceOf(element) {
  if (!element) {
    const schemes =
      getComputedStyle(document.documentElement).colorScheme.replace("normal", "") ||
      (document.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? "");
    const dark =
      schemes.includes("dark") &&
      (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
    const colours = [dark ? [18, 18, 18, 1] : [255, 255, 255, 1]];
    const known = { known: true, knownUnderText: true };
    return { colours, ...known, distorted: false, gain: 1, offset: [0, 0, 0], holders: [] };
  }
  let surface = surfaces.get(element);
  if (surface) return surface;
  const under = surfaceOf(curbcut.parent(element));
  const style = getComputedStyle(element);
  surface = style.display === "contents" ? under : coverSurface(under, style, element);
  if (surface.colours !== under.colours && !fillsCanvas(element)) {
    const opaque = isOpaque(style, surface);
    surface = { ...surface, holders: [...(opaque ? [] : under.holders), element] };
  }
  if (thisMoment().animated.has(element)) surface = { ...surface, ...UNKNOWN, distorted: true };
  surfaces.set(element, surface);
  return surface;
}

/** Whether a field's one background picture lies in its right padding, as a list's arrow does.
 * @param {Element} element @param {CSSStyleDeclaration} style
 */
function hasIconAside(element, style) {
  if (!curbcut.is(element, "input, select") || style.backgroundRepeat !== "no-repeat") return false;
  const inset = /^(?:calc\(100% - |right )([\d.]+)px/.exec(style.backgroundPosition)?.[1];
  const width = /^([\d.]+)px/.exec(style.backgroundSize)?.[1];
  return (
    style.backgroundOrigin === "padding-box" &&
    Number(inset) + Number(width) <= parseFloat(style.paddingRight)
  );
}

/**
 * A surface after a box with this style is laid on it.
 * @type {(under: Surface, style: CSSStyleDeclaration, element?: Element) => Surface}
 */
export function coverSurface(under, style, element) {
  const surface = { ...under };
  const opacity = Number(style.opacity);
  if (opacity < 1) {
    surface.gain *= opacity;
    surface.offset = under.offset.map((c, i) => c * opacity + under.colours[0][i] * (1 - opacity));
    surface.distorted ||= !under.known || under.colours.length > 1;
  }
  // A drop shadow changes no colour, and the next opaque background hides it.
  const shadowed = /^(drop-shadow\(([^()]|\([^()]*\))*\) ?)+$/.test(style.filter);
  if (shadowed) Object.assign(surface, UNKNOWN);
  surface.distorted ||=
    (style.filter !== "none" && !shadowed) ||
    style.mixBlendMode !== "normal" ||
    style.maskImage !== "none" ||
    style.backgroundClip.includes("text");
  /** @param {Rgba[]} layer */
  const lay = (layer) => {
    const opaque = layer.every((colour) => colour[3] === 1);
    const below = opaque ? surface.colours.slice(0, 1) : surface.colours;
    surface.colours = below.flatMap((b) => layer.map((c) => paintOn(surface, c, b)));
    if (opaque) surface.known = surface.knownUnderText = true;
    if (surface.colours.length > MAX_SAMPLES) Object.assign(surface, UNKNOWN);
    surface.colours.length = Math.min(surface.colours.length, MAX_SAMPLES);
  };
  if (style.backdropFilter !== "none") Object.assign(surface, UNKNOWN);
  const fill = parseColour(style.backgroundColor);
  if (fill[3] > 0) lay([fill]);
  const image = style.backgroundImage;
  if (/^[\w-]+-gradient\((?!.*(gradient|url)\()/.test(image)) {
    const whole = style.backgroundSize === "auto" && style.backgroundBlendMode === "normal";
    lay([...samplesOf(coloursIn(image)), ...(whole ? [] : [[0, 0, 0, 0]])]);
  } else if (!/^none(, none)*$/.test(image)) {
    surface.known = false;
    surface.knownUnderText &&=
      drawsOnlyLines(style) || (element !== undefined && hasIconAside(element, style));
  }
  // Tables are often striped by an inner shadow that fills the cell.
  const spread = /^([^)]*\)) 0px 0px 0px \d{3,}px inset$/.exec(style.boxShadow);
  if (spread) lay([parseColour(spread[1])]);
  else if (/\d\d(\.\d+)?px[^,]*inset/.test(style.boxShadow)) Object.assign(surface, UNKNOWN);
  return surface.distorted ? { ...surface, ...UNKNOWN } : surface;
}

/**
 * A colour as it comes out on a surface, over one of its `colours`.
 * @type {(surface: Surface, colour: Rgba, under?: Rgba) => Rgba}
 */
export const paintOn = ({ gain, offset, colours }, colour, under = colours[0]) =>
  layOver([...offset.map((c, i) => c + colour[i] * gain), colour[3]], under);

/**
 * Whether `inside(element)` is all that is painted at these places, but for what `own` draws.
 * @type {(element: Element, rects: DOMRect[], own?: Element) => boolean}
 */
export function isClear(element, rects, own) {
  const { fixed } = paintedBoxes(groundOf(element));
  const { holders } = surfaceOf(element);
  // Whatever has no background of its own passes over a fixed layer as the page scrolls.
  if (holders.length === 0 && fixed.some((layer) => !curbcut.contains(layer, element)))
    return false;
  // The top and bottom of a line hold little ink, and often reach into a neighbour.
  const cores = rects.map(({ x, y, width, height }) => ({
    x,
    y: y + height / 4,
    width,
    height: height / 2,
  }));
  return cores.every((core) => isClearAt(element, core, element, own));
}

/** @param {Box} outer @param {Box} inner */
function encloses(outer, inner) {
  const part = curbcut.intersect(inner, outer);
  return part.width >= inner.width - HAIRLINE && part.height >= inner.height - 1;
}

/**
 * What is scrolled out of a box is seen somewhere in that box. So its own place is compared with
 * what scrolls along with it, and the whole of the box with all else.
 * @param {Element} element
 * @param {Box} place
 * @param {Element} from the element, or the box around it whose place this is
 * @param {Element} [own]
 * @returns {boolean}
 */
function isClearAt(element, place, from, own) {
  const { strips } = paintedBoxes(groundOf(element));
  const clipper = clipperOf(from);
  const scroller =
    clipper &&
    /auto|scroll/.test(getComputedStyle(clipper).overflow) &&
    !encloses(clipper.getBoundingClientRect(), place)
      ? clipper
      : null;
  const counts = (/** @type {Element} */ other) =>
    (from === element || other === from || !curbcut.contains(from, other)) &&
    (!scroller || (other !== scroller && curbcut.contains(scroller, other)));
  /** @param {Painter} painter */
  const staysOut = (painter) => {
    const isThin = (/** @type {Box} */ { width, height }) => Math.min(width, height) < HAIRLINE;
    const overlap = curbcut.intersect(place, painter.box);
    return (
      isThin(overlap) ||
      (!painter.pseudo && curbcut.contains(painter.element, element)) ||
      (own !== undefined && curbcut.contains(own, painter.element)) ||
      !counts(painter.element) ||
      isThin(unclipped(painter, element, overlap)) ||
      isHarmless(painter, element, overlap)
    );
  };
  return (
    surfaceOf(element).holders.every(
      (holder) => encloses(holder.getBoundingClientRect(), place) || !counts(holder),
    ) &&
    stripsOf(place).every((strip) => (strips.get(strip) ?? []).every(staysOut)) &&
    (!scroller || isClearAt(element, scroller.getBoundingClientRect(), scroller, own))
  );
}

/** To be called when colours have changed, but no box has moved. */
export function forgetSurfaces() {
  surfaces.clear();
  forgetPseudos();
}

/** To be called when anything may have changed. */
export function forgetBackdrops() {
  forgetSurfaces();
  forgetPainters();
}

/** Forgets what was worked out before the page's markup last changed. */
export function refreshBackdrops() {
  if (isOutOfDate()) forgetBackdrops();
}
