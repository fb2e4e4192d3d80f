// The helpers that pointer.d.ts describes as `Hand`.

import * as curbcut from "curbcut";
import { controls } from "../keyboard/controls.js";
import { recorder } from "./recorder.js";

const MAX_TRIED = 80;
const MAX_OPENED = 12;
/** A root that listens for this many types is a framework's, and says nothing about the page. */
const EVERY_TYPE = 40;
const LIKELY =
  /\b(move|up|down|left|right|next|prev(ious)?|back|forward|zoom|reorder|position|undo)\b|[‹›←→↑↓▲▼+−]/i;

/** @type {Map<Element, string>} */
const sources = new Map();

/** @param {Element} element @param {string} type */
const note = (element, type) =>
  hand.heard.set(element, (hand.heard.get(element) ?? new Set()).add(type));

let delegations = 0;
addEventListener(
  "curbcut-handler",
  (event) => {
    const [target] = event.composedPath();
    if (target instanceof Element) note(target, Reflect.get(event, "detail"));
    delegations++;
  },
  true,
);

/** Notes the listeners that are in this frame. @param {{target: string, type: string, source: string}[]} listeners */
export function learn(listeners) {
  const prefix = curbcut.frame ? `${curbcut.frame.owner} >>> ` : "";
  for (const [target, own] of Map.groupBy(listeners, (listener) => listener.target)) {
    const global = target === `${prefix}window` || target === `${prefix}document`;
    const element = global ? document.documentElement : curbcut.resolve(target);
    const isRoot = new Set(own.map((listener) => listener.type)).size >= EVERY_TYPE;
    if (!element || (isRoot && !global && delegations > 0)) continue;
    own.forEach((listener) => note(element, listener.type));
    // Inline handlers of one kind differ in their arguments.
    const code = own.map(({ source }) => source.replace(/\d+|'[^']*'|"[^"]*"/g, ""));
    sources.set(element, code.join());
  }
}

/** How many steps up from `near` it is to a block that holds the element. @param {Element[]} chain @param {Element} element */
const distance = (chain, element) => chain.findIndex((above) => curbcut.contains(above, element));

/** @param {Change[]} wanted @param {Element} control @returns {Promise<Change[]>} */
const effectOf = async (wanted, control) => {
  hand.aim(control);
  const got = await recorder.of(() => hand.operate(control));
  // A field that the gesture also fills in is an alternative only if the rest follows it.
  const name = controls.name(control);
  return wanted.length > 1 ? got.filter((c) => c.name !== name || c.aspect !== "value") : got;
};

/** @type {Hand} */
export const hand = {
  heard: new Map(),
  hears: (element, types) => [...(hand.heard.get(element) ?? [])].some((type) => types.test(type)),
  fewOfEach(elements, most) {
    const kinds = Map.groupBy(elements, (e) =>
      [e.localName, e.getAttribute("class"), e.getAttribute("role"), sources.get(e)]
        .concat([...(hand.heard.get(e) ?? [])], `${curbcut.isRendered(e)}`)
        .concat(e.hasAttribute("class") ? [] : e.id.replace(/\d+/g, ""))
        .join(),
    );
    const kept = new Set([...kinds.values()].flatMap((alike) => alike.slice(0, most)));
    return elements.filter((element) => kept.has(element));
  },
  label(element) {
    const labels = [...(Reflect.get(element, "labels") ?? [])];
    const named = element.ariaLabelledByElements ?? [];
    const hints = ["aria-label", "title", "alt"].map((name) => element.getAttribute(name));
    const value = curbcut.is(element, "input[type=button]") ? element.getAttribute("value") : "";
    const texts = [...named, ...labels, element].map((e) => e.textContent);
    return curbcut.cut(curbcut.squeeze([...hints, value, ...texts].join(" ")), 120);
  },
  context(element) {
    const block = [element, ...controls.ancestors(element).slice(0, 2)].filter(
      (e) => !controls.isPage(e) && e.textContent.length < 500,
    );
    const marks = block.flatMap((e) => [e.id, e.getAttribute("class"), e.ariaLabel]);
    return [hand.label(element), ...marks, block.at(-1)?.textContent].join(" ");
  },
  clickables: () =>
    curbcut
      .walk()
      .filter(
        (e) =>
          !controls.isPage(e) &&
          (curbcut.is(e, `${curbcut.NATIVE}, ${curbcut.WIDGET}`) ||
            hand.hears(e, /^(dbl)?click$/) ||
            (e.childElementCount === 0 &&
              !curbcut.closest(e, "a, button, label") &&
              getComputedStyle(e).cursor === "pointer")),
      ),
  aim(element) {
    if (!curbcut.isRendered(element)) return null;
    const tree = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const meet = () => {
      const screen = new DOMRect(0, 0, innerWidth, innerHeight);
      const seen = curbcut.intersect(element.getBoundingClientRect(), screen);
      for (const part of [0.5, 0.15, 0.85, 0.04]) {
        const [x, y] = [seen.x + seen.width * part, seen.y + seen.height / 2];
        const hit = tree.elementFromPoint(x, y);
        if (hit && curbcut.contains(element, hit)) return { x, y, hit };
      }
      return null;
    };
    const { top, bottom } = element.getBoundingClientRect();
    const there = top >= 0 && bottom <= innerHeight && meet();
    if (there) return there;
    // Only the window is scrolled: moving a carousel's strip would be an effect in itself.
    if (!controls.isPage(element)) scrollBy(0, (top + bottom - innerHeight) / 2);
    const met = meet();
    if (met) return met;
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    return meet();
  },
  send(element, types, at) {
    const box = element.getBoundingClientRect();
    const { x, y } = at ?? { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    for (const type of types.split(" ")) {
      const point = { clientX: x, clientY: y };
      const init = { bubbles: !type.endsWith("leave"), cancelable: true, composed: true };
      if (type.startsWith("touch")) {
        const changedTouches = [new Touch({ identifier: 1, target: element, ...point })];
        const touches = type === "touchend" ? [] : changedTouches;
        const lists = { changedTouches, touches, targetTouches: touches };
        element.dispatchEvent(new TouchEvent(type, { ...init, ...lists }));
      } else {
        const buttons = /up|click/.test(type) ? 0 : 1;
        const pointer = { pointerType: "mouse", pointerId: 1, isPrimary: true, detail: 1, buttons };
        element.dispatchEvent(
          new PointerEvent(type, { ...init, ...point, ...pointer, view: window }),
        );
      }
    }
  },
  operate(element, at) {
    if (element instanceof HTMLSelectElement) {
      element.selectedIndex = (element.selectedIndex + 1) % element.length;
    } else if (
      element instanceof HTMLInputElement &&
      /^(number|range|text)$/.test(element.type) &&
      !element.readOnly &&
      /\d/.test(element.value)
    ) {
      const step = (Number(element.step) || 1) * (element.value === element.max ? -1 : 1);
      element.value = element.value.replace(/\d+(\.\d+)?/, (n) => `${Number(n) + step}`);
    } else {
      hand.send(element, "pointerdown mousedown pointerup mouseup click", at);
      return;
    }
    for (const type of ["input", "change"]) {
      element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    }
  },
  isEnglish: () => /^(en\b|$)/i.test(document.documentElement.lang),
  async findEqual(wanted, near) {
    const chain = near ? [near, ...controls.ancestors(near)] : [];
    const usable = () =>
      hand
        .clickables()
        .filter((e) => e !== near && !curbcut.is(e, ":disabled, [type=file], textarea"));
    const ranked = usable()
      .map((control) => ({ control, likely: LIKELY.test(hand.label(control)) }))
      .filter(({ control, likely }) => likely || !controls.destination(control)?.match(/^[^#]*$/))
      .map((c) => ({ ...c, rank: distance(chain, c.control) - (c.likely ? 1.5 : 0) }))
      .sort((a, b) => a.rank - b.rank);
    const all = ranked.map(({ control }) => control);
    const shownFirst = [
      ...hand.fewOfEach(all.filter(curbcut.isRendered), MAX_OPENED).slice(0, MAX_TRIED),
      ...hand.fewOfEach(all.filter((e) => !curbcut.isRendered(e)).slice(0, MAX_TRIED), 2),
    ];
    /** @type {Equal | null} */
    let possible = null;
    let shown = new Set(usable().filter(curbcut.isRendered));
    for (const control of shownFirst) {
      if (!control.isConnected) continue;
      const how = `the control ${controls.name(control)}`;
      const labelled = [control, ...(Reflect.get(control, "labels") ?? [])];
      const reachable = labelled.some(hand.aim);
      const got = await effectOf(wanted, control);
      if (recorder.same(wanted, got)) {
        if (reachable) return { how, certain: true };
        possible ??= { how: `${how}, which is hidden or covered`, certain: false };
      } else if (got.some((c) => /^(navigation|message|question|request)$/.test(c.aspect))) {
        const close = distance(chain, control) < 3 && LIKELY.test(hand.label(control));
        if (close) possible ??= { how: `${how}, which ${recorder.describe(got)}`, certain: false };
      }
      if (got.length === 0 || !reachable) continue;
      const before = shown;
      shown = new Set(usable().filter(curbcut.isRendered));
      for (const inner of [...shown].filter((e) => !before.has(e)).slice(0, MAX_OPENED)) {
        // The last choice may have closed the menu.
        if (!curbcut.isRendered(inner)) await recorder.of(() => hand.operate(control));
        if (inner.isConnected && recorder.same(wanted, await effectOf(wanted, inner))) {
          return { how: `${how} and then ${controls.name(inner)}`, certain: true };
        }
      }
    }
    return possible;
  },
};
