// The recorder that pointer.d.ts describes. It reports net changes, each with its aspect, so that
// a button that deletes a row is not taken for one that moves it.

import * as curbcut from "curbcut";
import { controls } from "../keyboard/controls.js";

const IDLE_MS = 50;
const MAX_CHANGES = 200;
const STRUCTURE = /^(fewer|more|order)$/;
const STATUS = "[aria-live], [role~=status i], [role~=alert i], [role~=log i]";
/** What scripts set while they handle a pointer, and what a user does not get from it. */
const TRIVIAL =
  /^(@(tabindex|draggable|aria-grabbed|aria-dropeffect)|style (transition|cursor|will-change|.*user-select|touch-action|z-index|pointer-events).*)$/;

/** @type {MutationRecord[]} */
let records = [];
/** @type {Set<string>} */
const announced = new Set();
/** @type {Set<string>} */
const noise = new Set();
/** @type {Map<Element, Record<string, string>>} */
let states = new Map();
/** @type {(Document | ShadowRoot)[]} */
let roots = [];
/** @type {Element[]} */
let scrollers = [];
let address = "";
/** @type {Element | null} */
let focusedBefore = null;

const observer = new MutationObserver((batch) => (records = records.concat(batch)));
addEventListener("curbcut-request", () => announced.add("request"));
addEventListener("curbcut-effect", (event) => announced.add(Reflect.get(event, "detail")));

/** @param {Change} change */
const keyOf = (change) => `${change.name}|${change.aspect}`;

/** @param {HTMLCanvasElement} canvas */
const pixelsOf = (canvas) => {
  try {
    const small = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    small.getContext("2d")?.drawImage(canvas, 0, 0, 64, 64);
    return small.toDataURL();
  } catch {
    // It is empty, or holds a picture from another origin.
    return "";
  }
};

/** State that changes without a mutation. @param {any} e */
const stateOf = (e) => ({
  value: [e.value, e.checked, e.paused, e.muted, e.volume, curbcut.is(e, ":popover-open")]
    .concat(e.paused ? e.currentTime : [], e.playbackRate)
    .join(),
  scroll: `${Math.round(e.scrollLeft)},${Math.round(e.scrollTop)}`,
  pixels: e instanceof HTMLCanvasElement ? pixelsOf(e) : "",
});

/** Declarations, with each function of a transform apart: panning is not zooming. @param {string | null} css */
const declarations = (css) => {
  /** @type {Map<string, string>} */
  const found = new Map();
  for (const [, property, value] of (css ?? "").matchAll(/([\w-]+)\s*:\s*([^;]+)/g)) {
    if (property !== "transform") found.set(property, value.replace(/\s/g, ""));
    for (const [, name, numbers] of value.matchAll(
      /(translate|scale|rotate|matrix)\w*\((.*?)\)/g,
    )) {
      const atRest = numbers.split(",").every((n) => parseFloat(n) === (name === "scale" ? 1 : 0));
      if (!atRest) found.set(name, (found.get(name) ?? "") + numbers.replace(/\s/g, ""));
    }
  }
  return found;
};

/** @param {Element} element @param {string} attribute @param {string | null} old */
const attributeAspects = (element, attribute, old) => {
  const now = element.getAttribute(attribute);
  if (attribute === "class") return (now ?? "").trim() === (old ?? "").trim() ? [] : ["@class"];
  if (attribute !== "style") return now === old ? [] : [`@${attribute}`];
  const [before, after] = [old, now].map(declarations);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((property) => before.get(property) !== after.get(property))
    .map((property) => `style ${property}`);
};

/** Compares a node's children with what they were before its mutations. @param {Node} parent @param {MutationRecord[]} own */
const contentAspects = (parent, own) => {
  /** @type {Node[]} */
  const after = [...parent.childNodes];
  let before = after;
  for (const { addedNodes, removedNodes, previousSibling } of own.toReversed()) {
    /** @type {Set<Node>} */
    const added = new Set(addedNodes);
    before = before.filter((node) => !added.has(node));
    before.splice(previousSibling ? before.indexOf(previousSibling) + 1 : 0, 0, ...removedNodes);
  }
  // Ripples and other ornaments are empty.
  const [was, is] = [before, after].map((nodes) =>
    nodes.flatMap((node) => {
      if (!(node instanceof Element)) return node.textContent?.trim() || [];
      const pictures = [node, ...node.querySelectorAll("img")].map((e) => e.getAttribute("src"));
      return (node.textContent + pictures.join("")).trim() || [];
    }),
  );
  if (was.join() === is.join()) return [];
  const hasElements = [...before, ...after].some((node) => node instanceof Element);
  if (!hasElements) return ["text"];
  if (was.length !== is.length) return [is.length < was.length ? "fewer" : "more"];
  // Counts and ranks change along with an order.
  const [old, now] = [was, is].map((texts) => texts.join("").match(/\p{L}/gu) ?? []);
  const shuffled = old.join() !== now.join() && old.sort().join() === now.sort().join();
  return [shuffled || was.sort().join() === is.sort().join() ? "order" : "text"];
};

/** @returns {[Node, string][]} */
const mutations = () => {
  records = records.concat(observer.takeRecords());
  return [...Map.groupBy(records, (record) => record.target)].flatMap(([node, all]) =>
    [...Map.groupBy(all, (record) => record.attributeName ?? record.type).values()].flatMap(
      (own) => {
        const { type, attributeName, oldValue } = own[0];
        const aspects =
          type === "childList"
            ? contentAspects(node, own)
            : node instanceof Element
              ? attributeAspects(node, attributeName ?? "", oldValue)
              : ["text"].filter(() => node.nodeValue !== oldValue);
        return aspects.map((aspect) => /** @type {[Node, string]} */ ([node, aspect]));
      },
    ),
  );
};

/** @type {Record<string, string>} */
const PHRASES = {
  navigation: "goes to another address",
  message: "shows a message box",
  question: "asks for confirmation",
  request: "sends a request",
  sound: "plays media",
  fewer: "removes content from",
  more: "adds content to",
  order: "reorders",
  focus: "moves focus to",
  scroll: "scrolls",
  pixels: "redraws",
};

/** @type {Recorder} */
export const recorder = {
  async calibrate() {
    dispatchEvent(new Event("curbcut-freeze"));
    const all = curbcut.walk();
    // Named now, an element is the same one after the page is loaded again.
    all.forEach(controls.name);
    roots = [document, ...all.flatMap((element) => curbcut.shadowRoot(element) ?? [])];
    scrollers = all.filter(
      (e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1,
    );
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { scroll-behavior: auto !important }");
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    if (matchMedia("(scripting: none)").matches) return;
    this.ignore(await this.of(() => new Promise((done) => setTimeout(done, IDLE_MS))));
  },
  ignore: (changes) => changes.forEach((change) => noise.add(keyOf(change))),
  start() {
    observer.disconnect();
    records = [];
    announced.clear();
    address = location.href;
    globalThis.heldNavigations?.splice(0);
    focusedBefore = curbcut.activeElement();
    const stateful = roots.flatMap((root) => {
      const options = { attributeOldValue: true, characterDataOldValue: true };
      observer.observe(root, { subtree: true, childList: true, ...options });
      return [...root.querySelectorAll("input, select, textarea, audio, video, canvas, [popover]")];
    });
    states = new Map([...stateful, ...scrollers].map((element) => [element, stateOf(element)]));
  },
  async read() {
    await controls.finish();
    const found = mutations();
    for (const [element, was] of states) {
      for (const [aspect, now] of Object.entries(stateOf(element))) {
        if (now !== was[aspect]) found.push([element, aspect]);
      }
    }
    const focused = curbcut.activeElement();
    if (focused && focused !== focusedBefore) found.push([focused, "focus"]);
    const left = address !== location.href || Boolean(globalThis.heldNavigations?.length);
    const outcomes = [...announced, ...(left ? ["navigation"] : [])]
      .filter((aspect) => aspect !== "tracking")
      .map((aspect) => ({ name: "", aspect }));
    const changes = found.flatMap(([node, aspect]) => {
      const holder = node instanceof ShadowRoot ? node.host : node;
      const element = holder instanceof Element ? holder : curbcut.parent(holder);
      if (!element?.isConnected || TRIVIAL.test(aspect) || element.closest("head")) return [];
      return { name: controls.name(element), aspect };
    });
    return [...outcomes, ...changes].filter((c) => !noise.has(keyOf(c))).slice(0, MAX_CHANGES);
  },
  async of(action) {
    this.start();
    await action();
    return this.read();
  },
  isTracking: () => announced.has("tracking"),
  same(wanted, got) {
    const keys = new Set(got.map(keyOf));
    const structure = wanted.filter((change) => STRUCTURE.test(change.aspect));
    // Every action writes to the status line, so that tells only if there is nothing else.
    const telling = wanted.filter(({ name, aspect }) => {
      const element = name && controls.named(name);
      return element && aspect !== "focus" && !curbcut.closest(element, STATUS);
    });
    const moves = structure.filter((change) => telling.includes(change));
    if (moves.length > 0) {
      const did = (/** @type {string} */ aspect) => got.some((c) => c.aspect === aspect);
      const places = new Set(got.filter((c) => STRUCTURE.test(c.aspect)).map((c) => c.name));
      return moves.every((c) => did(c.aspect)) && moves.some((c) => places.has(c.name));
    }
    return (telling.length > 0 ? telling : wanted).some((change) => keys.has(keyOf(change)));
  },
  describe: (changes) =>
    changes
      .slice(0, 3)
      .map(({ name, aspect }) => {
        const what = aspect.replace(/^@(.*)/, "$1 attribute").replace(/^style (.*)/, "$1 style");
        return `${PHRASES[aspect] ?? `changes the ${what} of`} ${name}`.trim();
      })
      .join(", and ") || "changes nothing",
};

export function calibrate() {
  return recorder.calibrate();
}
