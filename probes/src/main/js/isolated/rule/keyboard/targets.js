// Finds what a pointer can operate.

import * as curbcut from "curbcut";
import { controls } from "./controls.js";

const CHOSEN = "[aria-selected=true i], [aria-checked=true i]";
const POINTER_EVENT =
  /^(click|dblclick|contextmenu|(mouse|pointer)(down|up)|touch(start|end)|dragstart)$/;

/** How far up to look for the Tab stop of a widget that has no ARIA role. */
const MAX_WIDGET_DEPTH = 3;
const ALIKE_TRIED = 3;

/** @param {string[]} selectors */
const allNamed = (selectors) => selectors.flatMap((name) => controls.named(name) ?? []);

/** @param {Element | null} element */
const showsHand = (element) => element !== null && getComputedStyle(element).cursor === "pointer";

/** Gives elements their names while the page is as it loaded. @param {string[]} selectors */
export function pin(selectors) {
  allNamed(selectors).forEach(controls.name);
}

/**
 * The widget in which arrow keys might lead to the element, and the Tab stop that they start from.
 * @param {Element} element
 * @param {Map<Element, Element>} stopWithin
 */
const widgetOf = (element, stopWithin) => {
  const above = controls.ancestors(element);
  for (const widget of above.filter((e) => curbcut.is(e, controls.COMPOSITE))) {
    const id = CSS.escape(widget.id);
    const owner = id && document.querySelector(`[aria-controls~="${id}"], [aria-owns~="${id}"]`);
    const stop = stopWithin.get(widget) ?? (owner && stopWithin.get(owner));
    if (stop) return { container: controls.name(widget), stop: controls.name(stop) };
  }
  const widget = above.slice(0, MAX_WIDGET_DEPTH).find((e) => stopWithin.has(e));
  const stop = widget && stopWithin.get(widget);
  return stop && (element.hasAttribute("tabindex") || stop === widget)
    ? { container: controls.name(widget), stop: controls.name(stop) }
    : null;
};

/**
 * Everything that may answer a pointer, less what the browser already lets a keyboard operate.
 * @param {{target: string, type: string, source: string}[]} listeners
 * @param {string[]} stopNames what the keyboard can reach
 */
export function pointerTargets(listeners, stopNames) {
  const prefix = curbcut.frame ? `${curbcut.frame.owner} >>> ` : "";
  /** @type {Map<Element, Set<string>>} */
  const heard = new Map();
  for (const { target, type } of listeners.filter((l) => POINTER_EVENT.test(l.type))) {
    const global = target === `${prefix}window` || target === `${prefix}document`;
    const element = global ? document.documentElement : controls.named(target);
    if (element) heard.set(element, (heard.get(element) ?? new Set()).add(type));
  }
  /** @type {Set<Element>} */
  const stops = new Set(allNamed(stopNames));
  /** @type {Map<Element, Element>} */
  const stopWithin = new Map();
  for (const stop of stops) {
    for (const e of [stop, ...controls.ancestors(stop)])
      if (!stopWithin.has(e)) stopWithin.set(e, stop);
  }
  const radios = [...stops].filter((stop) => curbcut.is(stop, "input[type=radio]"));

  /** @param {any} element */
  const isReached = (element) =>
    stops.has(element) ||
    (curbcut.is(element, "input[type=radio][name]") &&
      radios.some((/** @type {any} */ r) => r.name === element.name && r.form === element.form));

  /** Why the element seems operable. @param {Element} element */
  const sign = (element) => {
    const events = heard.get(element);
    if (curbcut.is(element, "[draggable=true]:not(a, img)")) return "draggable";
    if (element instanceof HTMLLabelElement && element.control) {
      return isReached(element.control) || curbcut.is(element.control, ":disabled")
        ? null
        : "label";
    }
    if (curbcut.is(element, "option, optgroup, iframe, frame")) return null;
    if (curbcut.is(element, curbcut.NATIVE)) {
      if (!isReached(element)) return "native";
      if (events?.has("dblclick") && !curbcut.is(element, "input, textarea")) return "native";
      // Enter and Space make a click, but none of the events that come before one.
      const pressOnly = events && !events.has("click") && !events.has("contextmenu");
      return pressOnly && curbcut.is(element, "a, button, [type=button]") ? "native" : null;
    }
    if (curbcut.is(element, curbcut.WIDGET)) return "role";
    if (events) return "listener";
    const looksClickable = showsHand(element) && !showsHand(curbcut.parent(element));
    if (!looksClickable && !stops.has(element)) return null;
    return controls.ancestors(element).some((e) => heard.has(e)) ? "delegated" : null;
  };

  const modal = controls.modal();
  const found = curbcut.walk(modal ?? undefined).flatMap((element) => {
    const why = !controls.isPage(element) && sign(element);
    return why && curbcut.isLive(element) && curbcut.isVisible(element) ? { element, why } : [];
  });
  const containers = new Set(
    [...found.map((f) => f.element), ...stops].flatMap(controls.ancestors),
  );
  const code = Map.groupBy(listeners, (listener) => listener.target);
  const kinds = Map.groupBy(found, ({ element, why }) =>
    [why, controls.kind(element), stops.has(element), containers.has(element)]
      .concat(curbcut.walk(element).some((e) => stops.has(e)))
      .concat(controls.destination(element) ?? "")
      .concat(code.get(controls.name(element))?.map((l) => l.source.replace(/\d+/g, "")) ?? [])
      .join(),
  );
  // The first of a kind is often chosen already, so that a click on it does nothing.
  const sample = new Set([...kinds.values()].flatMap((alike) => alike.slice(0, ALIKE_TRIED)));
  return found
    .filter((target) => sample.has(target))
    .map(({ element, why }) => {
      const around = controls
        .ancestors(element)
        .find((e) => stops.has(e) && curbcut.is(e, `${curbcut.NATIVE}, ${curbcut.WIDGET}`));
      const within = curbcut.walk(element).find((e) => e !== element && stops.has(e));
      const related = within ?? around;
      return {
        element: controls.describe(element),
        sign: why,
        listeners: [...(heard.get(element) ?? [])],
        reached: stops.has(element),
        container: containers.has(element),
        chosen: curbcut.is(element, CHOSEN),
        role: element.getAttribute("role") ?? "",
        destination: controls.destination(element),
        related: related ? controls.name(related) : null,
        widget: widgetOf(element, stopWithin),
      };
    });
}

/** The member of a widget that keys now act on. @param {string} name the widget's container */
export function currentMember(name) {
  const container = controls.named(name);
  const active = curbcut.activeElement();
  if (!container || !active) return null;
  const chosen = curbcut.walk(container).find((element) => curbcut.is(element, CHOSEN));
  const holdsAll = curbcut.contains(active, container) || !curbcut.contains(container, active);
  const member = active.ariaActiveDescendantElement ?? (holdsAll ? chosen : active);
  return member && curbcut.contains(container, member) ? controls.name(member) : null;
}

/** @param {string} name */
export function isChosen(name) {
  return controls.named(name)?.matches(CHOSEN);
}
