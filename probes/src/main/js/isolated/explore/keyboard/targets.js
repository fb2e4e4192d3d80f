// Finds what a pointer can operate.

import * as curbcut from "curbcut";
import { allNamed, ancestors } from "./stops.js";

const CHOSEN = "[aria-selected=true i], [aria-checked=true i]";
/** These take focus in order to be read or scrolled. */
const REGION = `pre, code, ${curbcut.withRole("tabpanel region group dialog document log")}`;
const POINTER_EVENT =
  /^(click|dblclick|contextmenu|(mouse|pointer)(down|up)|touch(start|end)|dragstart)$/;

/** How far up to look for the Tab stop of a widget that has no ARIA role. */
const MAX_WIDGET_DEPTH = 3;
/** The first of a kind is often chosen already, so that a click on it does nothing. */
const ALIKE_TRIED = 2;

/** @param {Element | null} element */
const showsHand = (element) => element !== null && getComputedStyle(element).cursor === "pointer";

/**
 * The widget in which arrow keys might lead to the element, and the Tab stop that they start from.
 * @param {Element} element
 * @param {Map<Element, Element>} stopWithin
 */
const widgetOf = (element, stopWithin) => {
  const above = ancestors(element);
  for (const widget of [element, ...above].filter((e) => curbcut.is(e, curbcut.COMPOSITE))) {
    const id = CSS.escape(widget.id);
    const owner = id && document.querySelector(`[aria-controls~="${id}"], [aria-owns~="${id}"]`);
    const stop = (widget !== element && stopWithin.get(widget)) || (owner && stopWithin.get(owner));
    if (stop) return { container: curbcut.nameOf(widget), stop: curbcut.nameOf(stop) };
  }
  // A composite has arrow keys of its own, and what holds a stop is no member.
  if (curbcut.is(element, curbcut.COMPOSITE) || (stopWithin.get(element) ?? element) !== element)
    return null;
  const widget = above.slice(0, MAX_WIDGET_DEPTH).find((e) => stopWithin.has(e));
  const stop = widget && stopWithin.get(widget);
  return stop && (element.hasAttribute("tabindex") || stop === widget)
    ? { container: curbcut.nameOf(widget), stop: curbcut.nameOf(stop) }
    : null;
};

/**
 * Everything that may answer a pointer, less what the browser already lets a keyboard operate.
 * Java: `Target`.
 * @param {string[]} stopNames what the keyboard can reach
 * @param {Element[]} [among] by default, all of the scope that no modal dialog blocks
 */
export const pointerTargets = (stopNames, among) =>
  curbcut.whileStill(() => {
    const modal = among ? null : curbcut.declaredModal();
    const free =
      among ?? (modal ? curbcut.walk(modal).filter(curbcut.inScope) : curbcut.subjects());
    return targets(new Set(allNamed(stopNames)), free, false);
  });

/** Elements of one kind that have answered a click, as targets. @param {Element[]} elements */
export const describeTargets = (elements) =>
  curbcut.whileStill(() => targets(new Set(curbcut.stops()), elements, true));

/** Why it may be no failure that only a pointer operates it. Java: `Target.Doubt`. @param {Element} element @param {boolean} reached */
function doubtAbout(element, reached) {
  if (!reached && curbcut.isTabbable(element)) return "passed_over";
  if (curbcut.is(element, "[tabindex^='-']") && curbcut.closest(element, "[aria-hidden=true i]")) {
    return "withdrawn";
  }
  const follows = (/** @type {Element} */ e) =>
    curbcut.closest(e, "svg, canvas") && curbcut.listenersOf(e, /^(mouse|pointer)move$/).length > 0;
  const isShapeToClick =
    curbcut.is(element, "svg *") && curbcut.listenersOf(element, /^click$/).length > 0;
  return !reached && !isShapeToClick && curbcut.chain(element).some(follows)
    ? "follows_pointer"
    : null;
}

/** @param {Set<Element>} stops @param {Element[]} among @param {boolean} answered whether they are known to answer a click */
function targets(stops, among, answered) {
  const heard = new Map(
    curbcut
      .listening(POINTER_EVENT)
      .map((e) => [e, new Set(curbcut.listenersOf(e, POINTER_EVENT).map(({ type }) => type))]),
  );

  /** @type {Map<Element, Element>} */
  const stopWithin = new Map();
  for (const stop of stops) {
    for (const e of [stop, ...ancestors(stop)]) if (!stopWithin.has(e)) stopWithin.set(e, stop);
  }
  const radios = [...stops].filter((stop) => curbcut.is(stop, "input[type=radio]"));

  /** @param {any} element */
  const isReached = (element) =>
    stops.has(element) ||
    (curbcut.is(element, "input[type=radio][name]") &&
      radios.some((/** @type {any} */ r) => r.name === element.name && r.form === element.form));

  /** Whether it only wraps a control, whose click by key it hears too. @param {Element} element */
  const wrapsControl = (element) => {
    const control = stopWithin.get(element);
    return (
      control &&
      control !== element &&
      curbcut.is(control, curbcut.ENTER_CLICKS) &&
      curbcut.text(control) !== "" &&
      curbcut.text(control) === curbcut.text(element) &&
      curbcut.stops(element).length === 1
    );
  };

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
    if (events)
      return events.size === 1 && events.has("click") && wrapsControl(element) ? null : "listener";
    const looksClickable = showsHand(element) && !showsHand(curbcut.parent(element));
    if (!looksClickable && (!stops.has(element) || curbcut.is(element, REGION))) return null;
    return ancestors(element).some((e) => heard.has(e)) ? "delegated" : null;
  };

  const found = among.flatMap((element) => {
    if (answered) return { element, why: "delegated" };
    const why = !curbcut.isPage(element) && curbcut.isRendered(element) && sign(element);
    return why && curbcut.isLive(element) && curbcut.isVisible(element) ? { element, why } : [];
  });
  const containers = new Set([...found.map((f) => f.element), ...stops].flatMap(ancestors));
  /** Where a target leads matters only if another link must stand in for it. @param {Element} element */
  const neededRoute = (element) =>
    stops.has(element) && curbcut.is(element, "a[href]") ? null : curbcut.destination(element);
  /** @param {{element: Element, why: string}} target */
  const kindOf = ({ element, why }) =>
    [why, curbcut.kindOf(element), stops.has(element), containers.has(element)]
      .concat(stopWithin.has(element), neededRoute(element) ?? "")
      .join();
  const tried = [...Map.groupBy(found, kindOf).values()].flatMap((kind) =>
    kind.slice(0, ALIKE_TRIED).map((target, i) => ({
      ...target,
      alike: i === ALIKE_TRIED - 1 ? kind.slice(ALIKE_TRIED) : [],
    })),
  );
  return tried.map(({ element, why, alike }) => {
    const around = ancestors(element).find(
      (e) => stops.has(e) && curbcut.is(e, `${curbcut.NATIVE}, ${curbcut.WIDGET}`),
    );
    const within = curbcut.walk(element).find((e) => e !== element && stops.has(e));
    const related = within ?? around;
    return {
      element: curbcut.identify(element),
      kind:
        curbcut.likenessOf(element) +
        curbcut
          .listenersOf(element)
          .map(({ source }) => source)
          .join()
          .toWellFormed(),
      sign: why,
      listeners: [...(heard.get(element) ?? [])],
      reached: stops.has(element),
      container: containers.has(element),
      chosen: curbcut.is(element, CHOSEN),
      role: element.getAttribute("role") ?? "",
      destination: curbcut.destination(element),
      related: related ? curbcut.nameOf(related) : null,
      widget: widgetOf(element, stopWithin),
      doubt: doubtAbout(element, isReached(element)),
      alike: alike.map((other) => curbcut.identify(other.element)),
    };
  });
}

/** The member of a widget that keys now act on. @param {string} name the widget's container */
export function currentMember(name) {
  const container = curbcut.named(name);
  const active = curbcut.activeElement();
  if (!container || !active) return null;
  const chosen = curbcut.walk(container).find((element) => curbcut.is(element, CHOSEN));
  const holdsAll = curbcut.contains(active, container) || !curbcut.contains(container, active);
  const member = active.ariaActiveDescendantElement ?? (holdsAll ? chosen : active);
  return member && curbcut.contains(container, member) ? curbcut.nameOf(member) : null;
}

/** @param {string} name */
export function isChosen(name) {
  return curbcut.named(name)?.matches(CHOSEN);
}

/**
 * The buttons that are most likely to do what the targets do: those nearest to each, nearest first.
 * @param {string[]} targetNames @param {string[]} buttonNames @param {number} each
 */
export function nearestButtons(targetNames, buttonNames, each) {
  const buttons = allNamed(buttonNames);
  const ranked = allNamed(targetNames).map((target) => {
    const above = new Map(curbcut.chain(target).map((e, steps) => [e, steps]));
    const distances = new Map(
      buttons.map((b) => [b, above.get(curbcut.chain(b).find((e) => above.has(e)) ?? b) ?? 0]),
    );
    return buttons.toSorted((a, b) => Number(distances.get(a)) - Number(distances.get(b)));
  });
  const byRank = Array.from({ length: each }, (_, rank) =>
    ranked.flatMap((near) => near[rank] ?? []),
  );
  return curbcut.nameAll([...new Set(byRank.flat())]);
}
