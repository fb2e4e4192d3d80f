// Finds what a pointer can press, and the area that takes the press.

import * as curbcut from "curbcut";

const PRESSABLE = `${curbcut.NATIVE}, ${curbcut.WIDGET}`;

/** @param {Layout.Edges} box @returns {Layout.Edges} */
const edges = ({ left, top, right, bottom }) => ({ left, top, right, bottom });

/** A frame may be drawn smaller or larger than it is laid out. @param {Layout.Edges} box */
function asDrawn({ left, top, right, bottom }) {
  const { x, y } = curbcut.frameScale();
  return { left: left * x, top: top * y, right: right * x, bottom: bottom * y };
}

/** @type {Map<Element, Element>} */
const layers = new Map();

/** Whether it is a panel that lies over the page, as an open menu does. @param {Element} element @param {CSSStyleDeclaration} style */
function isOverlay(element, style) {
  if (style.position !== "absolute" || element.childElementCount === 0) return false;
  const isPainted = (/** @type {Element} */ e) =>
    !curbcut.is(e, PRESSABLE) && curbcut.alphaOf(getComputedStyle(e).backgroundColor) > 0.5;
  const revealed = !curbcut.inScope(curbcut.parent(element) ?? element) && curbcut.inScope(element);
  return (
    !curbcut.is(element, PRESSABLE) && (revealed || [element, ...element.children].some(isPainted))
  );
}

/** The nearest box that scrolls, is pinned or lies over the page. @param {Element} element @returns {Element} */
function layerOf(element) {
  let layer = layers.get(element);
  if (layer) return layer;
  const above = curbcut.parent(element);
  const style = getComputedStyle(element);
  const { position, overflow } = style;
  const scrolls =
    /auto|scroll/.test(overflow) &&
    (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth);
  const apart =
    /fixed|sticky/.test(position) ||
    scrolls ||
    isOverlay(element, style) ||
    curbcut.is(element, "dialog, [role=dialog], [popover]");
  layer = !above || apart ? element : layerOf(above);
  layers.set(element, layer);
  return layer;
}

/** Generated boxes are the usual way to widen a target or stretch it over a card. @param {HTMLElement} element */
function generatedAreas(element) {
  return ["::before", "::after"].flatMap((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    if (style.content === "none" || style.position !== "absolute") return [];
    if (style.pointerEvents === "none" || style.visibility !== "visible") return [];
    const holder = getComputedStyle(element).position === "static" ? element.offsetParent : element;
    if (!holder) return [];
    const origin = holder.getBoundingClientRect();
    const { e, f } = new DOMMatrix(style.transform);
    const left =
      origin.left + holder.clientLeft + parseFloat(style.left) + parseFloat(style.marginLeft) + e;
    const top =
      origin.top + holder.clientTop + parseFloat(style.top) + parseFloat(style.marginTop) + f;
    const box = {
      left,
      top,
      right: left + parseFloat(style.width),
      bottom: top + parseFloat(style.height),
    };
    return Number.isFinite(box.right + box.bottom) ? [box] : [];
  });
}

/** @param {HTMLAreaElement} area @returns {Layout.Edges[]} */
function mappedAreas(area) {
  const name = area.closest("map")?.name;
  const image = [...document.images].find((each) => each.useMap === `#${name}`);
  const numbers = area.coords.split(/[\s,]+/).map(Number);
  if (!image || !curbcut.isVisible(image) || numbers.length < 3) return [];
  const [x, y, radius] = numbers;
  const points = /^circ/i.test(area.shape)
    ? [x - radius, y - radius, x + radius, y + radius]
    : numbers;
  const { left, top } = image.getBoundingClientRect();
  const xs = points.filter((_, i) => i % 2 === 0).map((value) => left + value);
  const ys = points.filter((_, i) => i % 2 === 1).map((value) => top + value);
  return [
    {
      left: Math.min(...xs),
      top: Math.min(...ys),
      right: Math.max(...xs),
      bottom: Math.max(...ys),
    },
  ];
}

/** @param {Element} element @returns {Layout.Edges[]} */
function areasOf(element) {
  if (element instanceof HTMLAreaElement) return mappedAreas(element);
  const style = getComputedStyle(element);
  if (style.pointerEvents === "none") return [];
  // A transparent field laid over its drawn stand-in still takes the press.
  const overlaid =
    style.opacity === "0" && element.localName === "input" && element.clientWidth > 4;
  if (!curbcut.isVisible(overlaid ? (curbcut.parent(element) ?? element) : element)) return [];
  const inner = style.overflow === "visible" ? [...element.children].filter(curbcut.isVisible) : [];
  return [element, ...inner]
    .flatMap((each) => [...each.getClientRects()].map(edges))
    .concat(element instanceof HTMLElement ? generatedAreas(element) : [])
    .filter((box) => box.right - box.left > 1 && box.bottom - box.top > 1);
}

/** A box that only listens for its descendants is no target. @param {Element} element @param {Set<Element>} listening */
function isCustomTarget(element, listening) {
  const above = curbcut.parent(element);
  if (!above || curbcut.is(element, "body, label")) return false;
  if (!curbcut.isRendered(element) && !("labels" in element)) return false;
  const points = getComputedStyle(element).cursor === "pointer";
  const invites = points && getComputedStyle(above).cursor !== "pointer";
  if (!invites && !listening.has(element)) return false;
  if (curbcut.closest(above, `${PRESSABLE}, label`) || element.querySelector(PRESSABLE))
    return false;
  if (listening.has(element)) return points || element.childElementCount <= 1;
  return listening.size > 0;
}

/**
 * @param {string[]} selectors of what listens for presses @param {Element[]} elements those to look among
 * @returns {Layout.Target[]}
 */
export const findTargets = (selectors, elements) => {
  // Listeners on the window or the document stand for the root.
  const listening = new Set(
    selectors.flatMap((selector) =>
      /(^| )(window|document)$/.test(selector)
        ? document.documentElement
        : (curbcut.named(selector) ?? []),
    ),
  );
  const modal = document.querySelector("dialog:modal");
  return elements.flatMap((element) => {
    if (modal && !curbcut.contains(modal, element)) return [];
    if (curbcut.is(element, "option, optgroup")) return [];
    if (!curbcut.is(element, PRESSABLE) && !isCustomTarget(element, listening)) return [];
    const labels =
      "labels" in element && element.labels instanceof NodeList ? [...element.labels] : [];
    const own = curbcut.isLive(element) ? areasOf(element) : [];
    const labelled = curbcut.is(element, ":disabled")
      ? []
      : labels.flatMap((label) =>
          label instanceof Element && curbcut.isLive(label) ? areasOf(label) : [],
        );
    const areas = [...own, ...labelled].map(asDrawn);
    return areas.length > 0 ? [{ element, areas, layer: layerOf(element) }] : [];
  });
};
