// The library that curbcut.d.ts describes.

const STEP = " >>> ";
const MAX_HTML = 300;
const LARGE_FAMILY = 16;
const SCRIPTED = !matchMedia("(scripting: none)").matches;

// A form's controls shadow its properties by name, even in an isolated world: with
// <input name="id"> inside, form.id is that input. Reading through the prototype avoids it.

/** @type {<K extends keyof Element>(element: Element, key: K) => Element[K]} */
const read = (element, key) => Reflect.get(Element.prototype, key, element);

/** @param {Node} node @returns {Node | null} */
const parentNode = (node) => Reflect.get(Node.prototype, "parentNode", node);

/** @typedef {{ positions: Map<Element, number>, counts: Map<string, number> }} Siblings */

/** Counting siblings for each of 20,000 paragraphs would be quadratic. @type {WeakMap<Node, Siblings>} */
const families = new WeakMap();
/** @param {MutationRecord[]} changes */
const forget = (changes) => changes.forEach((change) => families.delete(change.target));
const familyWatch = new MutationObserver(forget);

/** @param {Node} holder */
function siblings(holder) {
  forget(familyWatch.takeRecords());
  let family = families.get(holder);
  if (family) return family;
  family = { positions: new Map(), counts: new Map() };
  for (const child of Reflect.get(Node.prototype, "childNodes", holder)) {
    if (!(child instanceof Element)) continue;
    const name = read(child, "localName");
    const position = (family.counts.get(name) ?? 0) + 1;
    family.counts.set(name, position);
    family.positions.set(child, position);
  }
  // No observer is called where scripts are forbidden.
  if (family.positions.size > LARGE_FAMILY && SCRIPTED) {
    families.set(holder, family);
    familyWatch.observe(holder, { childList: true });
  }
  return family;
}

/** @param {Element} element */
function step(element) {
  const name = read(element, "localName");
  const holder = parentNode(element);
  const family = holder && siblings(holder);
  const alone = !family || family.counts.get(name) === 1;
  return CSS.escape(name) + (alone ? "" : `:nth-of-type(${family.positions.get(element)})`);
}

/** A selector that needs no ancestors, if there is one. @param {Element} element @param {ParentNode} root */
function anchor(element, root) {
  const id = read(element, "id");
  const name = read(element, "localName");
  const candidates = [];
  if (id && id.length <= 80) candidates.push(`#${CSS.escape(id)}`);
  if (name === "html" || name === "body") candidates.push(name);
  if (element === document.documentElement) candidates.push(":root");
  return candidates.find((css) => {
    // The browser keeps this collection from call to call, and a query would search the page again.
    const matches =
      css === name && root === document
        ? document.getElementsByTagName(css)
        : root.querySelectorAll(css);
    return matches.length === 1 && matches[0] === element;
  });
}

/** @param {Element} element @returns {string} */
function selector(element) {
  const root = /** @type {ParentNode} */ (Node.prototype.getRootNode.call(element));
  const steps = [];
  /** @type {Node | null} */
  let node = element;
  while (node instanceof Element) {
    const start = anchor(node, root);
    steps.unshift(start ?? step(node));
    node = start ? null : parentNode(node);
  }
  if (node instanceof ShadowRoot) steps.unshift(":host");
  const outer = root instanceof ShadowRoot ? selector(root.host) : curbcut.frame?.owner;
  return (outer ? outer + STEP : "") + steps.join(" > ");
}

/** @param {string} exact */
function resolve(exact) {
  const prefix = curbcut.frame ? curbcut.frame.owner + STEP : "";
  if (!exact.startsWith(prefix)) return null;
  /** @type {Element | null} */
  let element = null;
  /** @type {ParentNode | null} */
  let root = document;
  for (const css of exact.slice(prefix.length).split(STEP)) {
    element = root?.querySelector(css) ?? null;
    root = element && shadowRoot(element);
  }
  return element;
}

/** @param {Element} element */
function html(element) {
  const markup = read(element, "outerHTML")
    .slice(0, 200_000)
    .replace(/(data:[\w/+.-]+[;,][^"]{24})[^"]{40,}/g, "$1…")
    .replace(/\s+/g, " ");
  return (markup.length > MAX_HTML ? `${markup.slice(0, MAX_HTML)}…` : markup).toWellFormed();
}

const topOrigin = [...location.ancestorOrigins].at(-1) ?? origin;
const provenance = origin === topOrigin || origin === "null" ? {} : { third_party: origin };

/** @param {Element} element */
function shadowRoot(element) {
  return read(element, "shadowRoot") ?? curbcut.closedRoots.get(element) ?? null;
}

/** @param {Node} node @returns {Node[]} */
function children(node) {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const holder = (node instanceof Element && shadowRoot(node)) || node;
  return [...Reflect.get(Node.prototype, "childNodes", holder)];
}

/** @param {Node} node @returns {Element | null} */
function parent(node) {
  const above = parentNode(node);
  if (above instanceof ShadowRoot) return above.host;
  if (!(above instanceof Element)) return null;
  // Not assignedSlot, which is null when the root is closed.
  const slots = [...(shadowRoot(above)?.querySelectorAll("slot") ?? [])];
  return slots.find((slot) => slot.assignedNodes?.().includes(node)) ?? above;
}

/** @param {Element | null} root */
function walk(root = document.documentElement) {
  const found = [];
  const pending = root ? [root] : [];
  for (let element; (element = pending.pop());) {
    found.push(element);
    for (const child of children(element).reverse()) {
      if (child instanceof Element) pending.push(child);
    }
  }
  return found;
}

/** @param {Element | null} element @param {string} css */
function closest(element, css) {
  while (element && !Element.prototype.matches.call(element, css)) element = parent(element);
  return element;
}

/** @param {Element} outer @param {Node | null} inner */
function contains(outer, inner) {
  while (inner && inner !== outer) inner = parent(inner);
  return inner === outer;
}

function activeElement() {
  let active = document.activeElement;
  for (let inner; active && (inner = shadowRoot(active)?.activeElement);) active = inner;
  return active === document.body && !active?.matches(":focus") ? null : active;
}

/** @param {Element} element @returns {boolean} */
function isRendered(element) {
  if (curbcut.frame && !curbcut.frame.rendered) return false;
  const style = getComputedStyle(element);
  if (style.display !== "contents") return element.checkVisibility({ visibilityProperty: true });
  const above = parent(element);
  return style.visibility === "visible" && above !== null && isRendered(above);
}

/** @param {Box} a @param {Box} b */
function intersect(a, b) {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x),
    height: Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y),
  };
}

/** The client rectangle of an element, or of its content if it has no area. @param {Element} element */
function painted(element) {
  const own = element.getBoundingClientRect();
  if ((own.width > 0 && own.height > 0) || getComputedStyle(element).overflow !== "visible") {
    return own;
  }
  const content = new Range();
  content.selectNodeContents(element);
  return content.getBoundingClientRect();
}

/** Whether `clip` or `clip-path` leaves nothing, as in text for screen readers. @param {CSSStyleDeclaration} style */
function isClippedAway(style) {
  const [top, right, bottom, left] = style.clip.match(/-?[\d.]+|auto/g)?.map(Number) ?? [];
  const positioned = style.position === "absolute" || style.position === "fixed";
  return (
    (positioned && (bottom - top <= 1 || right - left <= 1)) ||
    /^(inset\((5\d|[6-9]\d|100)%\)|circle\(0(px|%)?[ )])/.test(style.clipPath)
  );
}

/** @param {Element} element */
function isVisible(element) {
  if (!isRendered(element)) return false;
  /** @type {Box} */
  let area = painted(element);
  let position = "static";
  for (let e = /** @type {Element | null} */ (element); e; e = parent(e)) {
    const style = getComputedStyle(e);
    if (style.opacity === "0" || isClippedAway(style)) return false;
    // Overflow does not clip a positioned box whose containing block lies further out.
    const holds =
      style.transform !== "none" || (position === "absolute" && style.position !== "static");
    if ((position === "absolute" || position === "fixed") && !holds) continue;
    position = style.position;
    if (e === element || e === document.body || e === document.documentElement) continue;
    if (style.overflow === "visible" || /^(inline|contents)$/.test(style.display)) continue;
    const frame = e.getBoundingClientRect();
    // What a user can scroll to ends up somewhere in the scroller's own box.
    const acrossX = /auto|scroll/.test(style.overflowX) && e.scrollWidth > e.clientWidth;
    const acrossY = /auto|scroll/.test(style.overflowY) && e.scrollHeight > e.clientHeight;
    const x = acrossX ? frame.x : area.x;
    const y = acrossY ? frame.y : area.y;
    const clipped = intersect({ x, y, width: area.width, height: area.height }, frame);
    area = {
      x: style.overflowX === "visible" ? area.x : clipped.x,
      width: style.overflowX === "visible" ? area.width : clipped.width,
      y: style.overflowY === "visible" ? area.y : clipped.y,
      height: style.overflowY === "visible" ? area.height : clipped.height,
    };
  }
  const screen = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const { width, height } = intersect(area, position === "fixed" ? screen : scrollableArea());
  return width > 0 && height > 0 && (width > 1 || height > 1);
}

/** The whole document, in client coordinates. */
function scrollableArea() {
  const root = document.scrollingElement ?? document.documentElement;
  const width = Math.max(root.scrollWidth, innerWidth);
  const rightToLeft = getComputedStyle(document.body ?? root).direction === "rtl";
  return {
    x: (rightToLeft ? innerWidth - width : 0) - scrollX,
    y: -scrollY,
    width,
    height: Math.max(root.scrollHeight, innerHeight),
  };
}

/** @param {Element | DOMRectReadOnly} target */
function box(target) {
  const { x, y, width, height } =
    target instanceof Element ? target.getBoundingClientRect() : target;
  const origin = curbcut.frame?.box ?? { x: scrollX, y: scrollY };
  return { x: x + origin.x, y: y + origin.y, width, height };
}

/** @type {Tree} */
const library = {
  frame: null,
  closedRoots: new WeakMap(),
  selector,
  resolve,
  html,
  describe: (element) => ({ selector: selector(element), html: html(element), ...provenance }),
  shadowRoot,
  children,
  parent,
  walk,
  closest,
  contains,
  activeElement,
  isRendered,
  isVisible,
  box,
  intersect,
};
Object.assign(globalThis, { curbcut: library });
