// What paints.d.ts calls Backdrops.

import * as curbcut from "curbcut";
import { paints } from "./paints.js";

const REPLACED = "img, svg, canvas, video, iframe, object, embed";
/** The height of the strips by which painted boxes are looked up. */
const STRIP = 128;
/** A box or overlap this thin is a rule or an underline, not a background. */
const HAIRLINE = 3;
const MAX_SAMPLES = 64;

/** @typedef {{element: Element, box: Box, pseudo: boolean}} Painter */

/** @type {Map<Element, Surface>} */
const surfaces = new Map();
/** @type {{strips: Map<number, Painter[]>, fixed: Element[], animated: Set<unknown>} | undefined} */
let scene;

function currentScene() {
  if (scene) return scene;
  const animated = new Set(
    document.getAnimations().map((a) => /** @type {KeyframeEffect} */ (a.effect)?.target),
  );
  scene = { strips: new Map(), fixed: [], animated };
  for (const element of curbcut.walk()) {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    if (element instanceof SVGElement && element.ownerSVGElement) continue;
    for (const style of [getComputedStyle(element), ...paints.pseudos(element).filter(isLifted)]) {
      const pseudo = style.content !== "normal";
      if (!hasPaint(style) && (pseudo || !curbcut.is(element, REPLACED))) continue;
      const box = pseudo ? pseudoBox(element, style) : element.getBoundingClientRect();
      if (Math.min(box.width, box.height) <= HAIRLINE) continue;
      if (box.width * box.height > (innerWidth * innerHeight) / 2) {
        if (style.position === "fixed" || pinnedLayer(element)) scene.fixed.push(element);
      }
      for (const strip of stripsOf(box)) {
        if (!scene.strips.has(strip)) scene.strips.set(strip, []);
        scene.strips.get(strip)?.push({ element, box, pseudo });
      }
    }
  }
  return scene;
}

/** @param {Box} box */
function stripsOf({ y, height }) {
  const first = Math.floor(y / STRIP);
  const length = Math.min(Math.floor((y + height) / STRIP) - first + 1, 10_000);
  return Array.from({ length }, (_, i) => first + i);
}

/** @param {CSSStyleDeclaration} style */
function isLifted(style) {
  return style.position === "absolute" || style.position === "fixed";
}

/** @param {CSSStyleDeclaration} style */
function hasPaint(style) {
  return (
    paints.parse(style.backgroundColor)[3] > 0 ||
    style.backgroundImage !== "none" ||
    style.backdropFilter !== "none" ||
    style.content.includes("url(") ||
    /\d\d(\.\d+)?px/.test(style.borderWidth)
  );
}

/** A box that holds a positioned pseudo-element, which has no rectangle to ask for.
 * @param {Element} host @param {CSSStyleDeclaration} style
 */
function pseudoBox(host, style) {
  const holds = getComputedStyle(host).position !== "static";
  const block = holds ? host : /** @type {HTMLElement} */ (host).offsetParent;
  const origin =
    style.position === "fixed" || !block ? new DOMRect() : block.getBoundingClientRect();
  const [left, top, width, height] = [style.left, style.top, style.width, style.height].map(
    (length) => parseFloat(length) || 0,
  );
  const { e, f, b } = new DOMMatrix(style.transform);
  const slack = b === 0 ? 0 : Math.max(width, height) / 2;
  return {
    x: origin.x + left + e + (parseFloat(style.marginLeft) || 0) - slack,
    y: origin.y + top + f + (parseFloat(style.marginTop) || 0) - slack,
    width: width + 2 * slack,
    height: height + 2 * slack,
  };
}

/** The nearest ancestor that stays put as the page scrolls. @param {Element | null} element */
function pinnedLayer(element) {
  while (element && !/fixed|sticky/.test(getComputedStyle(element).position)) {
    element = curbcut.parent(element);
  }
  return element;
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
  if (painter.pseudo) return false;
  const root = /** @type {Document} */ (element.getRootNode());
  const stack = root.elementsFromPoint(
    overlap.x + overlap.width / 2,
    overlap.y + overlap.height / 2,
  );
  const [theirs, mine, floor] = [
    painter.element,
    element,
    backdrops.inside(element).holders[0],
  ].map((e) => stack.indexOf(e));
  if (theirs < 0 || mine < 0) return false;
  if (theirs > mine) return floor >= 0 && theirs > floor && backdrops.inside(element).gain === 1;
  const layer = pinnedLayer(painter.element);
  return layer !== null && !curbcut.contains(layer, element);
}

/** Whether its background is that of the whole canvas. @param {Element} element */
function fillsCanvas(element) {
  const root = document.documentElement;
  return element === root || (element === document.body && !hasPaint(getComputedStyle(root)));
}

/** @type {Backdrops} */
export const backdrops = {
  inside(element) {
    if (!element) {
      const dark = /^(only )?dark( only)?$/.test(
        getComputedStyle(document.documentElement).colorScheme.replace("normal", "") ||
          (document.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? ""),
      );
      const colours = [dark ? [18, 18, 18, 1] : [255, 255, 255, 1]];
      return { colours, known: true, distorted: false, gain: 1, offset: [0, 0, 0], holders: [] };
    }
    let surface = surfaces.get(element);
    if (surface) return surface;
    const under = backdrops.inside(curbcut.parent(element));
    const style = getComputedStyle(element);
    surface = style.display === "contents" ? under : backdrops.cover(under, style);
    if (surface.colours !== under.colours && !fillsCanvas(element)) {
      const opaque = paints.parse(style.backgroundColor)[3] === 1 && surface.gain === 1;
      surface = { ...surface, holders: [...(opaque ? [] : under.holders), element] };
    }
    if (currentScene().animated.has(element))
      surface = { ...surface, known: false, distorted: true };
    surfaces.set(element, surface);
    return surface;
  },

  cover(under, style) {
    const surface = { ...under };
    const opacity = Number(style.opacity);
    if (opacity < 1) {
      surface.gain *= opacity;
      surface.offset = under.offset.map(
        (c, i) => c * opacity + under.colours[0][i] * (1 - opacity),
      );
      surface.distorted ||= !under.known || under.colours.length > 1;
    }
    surface.distorted ||=
      style.filter !== "none" ||
      style.mixBlendMode !== "normal" ||
      style.maskImage !== "none" ||
      style.backgroundClip.includes("text");
    /** @param {Rgba[]} layer */
    const lay = (layer) => {
      const opaque = layer.every((colour) => colour[3] === 1);
      const below = opaque ? surface.colours.slice(0, 1) : surface.colours;
      surface.colours = below.flatMap((b) => layer.map((c) => backdrops.paint(surface, c, b)));
      surface.known = (opaque || surface.known) && surface.colours.length <= MAX_SAMPLES;
      surface.colours.length = Math.min(surface.colours.length, MAX_SAMPLES);
    };
    if (style.backdropFilter !== "none") surface.known = false;
    const fill = paints.parse(style.backgroundColor);
    if (fill[3] > 0) lay([fill]);
    const image = style.backgroundImage;
    if (/^[\w-]+-gradient\((?!.*(gradient|url)\()/.test(image)) {
      const whole = style.backgroundSize === "auto" && style.backgroundBlendMode === "normal";
      lay([...samplesOf(paints.within(image)), ...(whole ? [] : [[0, 0, 0, 0]])]);
    } else if (!/^none(, none)*$/.test(image)) surface.known = false;
    // Tables are often striped by an inner shadow that floods the cell.
    const flood = /^([^)]*\)) 0px 0px 0px \d{3,}px inset$/.exec(style.boxShadow);
    if (flood) lay([paints.parse(flood[1])]);
    else if (/\d\d(\.\d+)?px[^,]*inset/.test(style.boxShadow)) surface.known = false;
    surface.known &&= !surface.distorted;
    return surface;
  },

  paint: ({ gain, offset, colours }, colour, under = colours[0]) =>
    paints.over([...offset.map((c, i) => c + colour[i] * gain), colour[3]], under),

  isClear(element, rects, own) {
    const { strips, fixed } = currentScene();
    const { holders } = backdrops.inside(element);
    // Whatever has no background of its own passes over a fixed layer as the page scrolls.
    if (holders.length === 0 && fixed.some((layer) => !curbcut.contains(layer, element)))
      return false;
    const frames = holders.map((holder) => holder.getBoundingClientRect());
    return rects.every(({ x, y, width, height }) => {
      // The top and bottom of a line hold little ink, and often reach into a neighbour.
      const core = { x, y: y + height / 4, width, height: height / 2 };
      const held = frames.every((frame) => {
        const part = curbcut.intersect(core, frame);
        return part.width >= width - HAIRLINE && part.height >= core.height - 1;
      });
      return (
        held &&
        stripsOf(core).every((strip) =>
          (strips.get(strip) ?? []).every((painter) => {
            const overlap = curbcut.intersect(core, painter.box);
            return (
              Math.min(overlap.width, overlap.height) < HAIRLINE ||
              (!painter.pseudo && curbcut.contains(painter.element, element)) ||
              (own !== undefined && curbcut.contains(own, painter.element)) ||
              isHarmless(painter, element, overlap)
            );
          }),
        )
      );
    });
  },

  forget: () => surfaces.clear(),
};
