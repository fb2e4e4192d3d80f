// Presses buttons, and tells what each has brought up.

import * as curbcut from "curbcut";
import { changes, watch } from "./effects.js";
import { notePress } from "./panels.js";
import { allNamed, stopAt } from "./stops.js";
import { pointerTargets } from "./targets.js";

/** With more parts than this, what a press shows is named by the element around them all. */
const MAX_HOLDERS = 4;

/** @type {Set<Element>} */
const everShown = new Set();
/** The same by place and likeness, since a framework may draw a part anew. @type {Set<string>} */
const placesShown = new Set();
/** The elements whose listeners were read as the page loaded. @type {WeakSet<Element> | null} */
let loaded = null;
/** The stops that there were before the last press. @type {Set<Element>} */
let stopsBefore = new Set();
let stopsAsOf = -1;
/** What the last press showed for the first time. @type {Element[]} */
let fresh = [];

/** Java: `ButtonPresser.Button`. @param {string[]} names */
export const describeButtons = (names) =>
  allNamed(names).map((button) => ({
    label: curbcut.cut(curbcut.text(button) || (button.ariaLabel ?? button.title), 40),
    handled:
      curbcut.listenersOf(button).length > 0 ||
      loaded?.has(button) === false ||
      curbcut.is(
        button,
        "[aria-expanded], [aria-haspopup], [popovertarget], [commandfor], summary",
      ),
    name: curbcut.nameOf(button),
    html: curbcut.html(button),
    kind: curbcut.kindOf(button),
    // Buttons that look alike but do different things begin with different verbs.
    verb: (button.ariaLabel ?? button.textContent)
      .trim()
      .split(/\s/)[0]
      .replace(/\d+/g, "")
      .toWellFormed(),
  }));

/**
 * Focuses a button. If the browser would answer Enter with a click, does that too and says what
 * followed. Otherwise it starts a recording, for a real key.
 * @param {string} name
 * @returns {Promise<{focused: boolean, effect?: unknown}>}
 */
export async function pressButton(name) {
  const button = curbcut.named(name);
  button?.focus?.({ preventScroll: true });
  await curbcut.answerTimers();
  curbcut.skipAnimations(2000);
  if (!button || curbcut.activeElement() !== button) return { focused: false };
  if (everShown.size === 0) newlyShown();
  loaded ??= new WeakSet(curbcut.walk());
  const changed = stopsAsOf !== curbcut.mutationCount();
  stopsAsOf = curbcut.mutationCount();
  curbcut.whileStill(() => {
    if (changed) stopsBefore = new Set(curbcut.stops());
    notePress(button, changed);
  });
  watch(name);
  if (!curbcut.is(button, curbcut.ENTER_CLICKS)) return { focused: true };
  curbcut.sendEnter(button);
  return { focused: true, effect: await changes() };
}

function newlyShown() {
  fresh = curbcut.walk().filter((e) => !everShown.has(e) && curbcut.isRendered(e));
  fresh.forEach((element) => everShown.add(element));
  const placeOf = (/** @type {Element} */ e) =>
    curbcut.nameOf(e) + curbcut.likenessOf(e) + curbcut.ownText(e);
  fresh = fresh.filter((e) => !placesShown.has(placeOf(e)) && placesShown.add(placeOf(e)));
}

/** What the last press has brought up. Java: `RevealedContent.Revealed`. */
export function revealed() {
  stopsAsOf = -1;
  return curbcut.whileStill(() => {
    newlyShown();
    const shown = new Set(fresh);
    const tops = fresh.filter(
      (element) => !shown.has(/** @type {Element} */ (curbcut.parent(element))),
    );
    return {
      stops: curbcut
        .stops()
        .filter((stop) => !stopsBefore.has(stop))
        .map(stopAt),
      holders: curbcut.nameAll(tops.length > MAX_HOLDERS ? [tops.reduce(curbcut.common)] : tops),
      markup: tops
        .map((top) => top.outerHTML.replace(/ style="[^"]*"/g, ""))
        .join("")
        .slice(0, 100_000)
        .toWellFormed(),
    };
  });
}

/** The pointer targets in what the last press showed. @param {string} _ a name in this frame @param {Listener[]} listeners */
export function revealedTargets(_, listeners) {
  curbcut.learnListeners(listeners);
  return pointerTargets(curbcut.nameAll(curbcut.stops()), fresh);
}

/** Whether keys now act on a member of a widget that is no Tab stop, as in an open menu. */
export function isSteered() {
  const active = curbcut.activeElement();
  if (!active) return false;
  return (
    Boolean(active.ariaActiveDescendantElement) ||
    (!curbcut.isTabbable(active) && curbcut.is(active, `${curbcut.NATIVE}, ${curbcut.WIDGET}`)) ||
    curbcut.closest(active, curbcut.COMPOSITE) !== null
  );
}

/** Whether the markup leaves the element to arrow keys. @param {string} name */
export function isArrowed(name) {
  const element = curbcut.named(name);
  return Boolean(
    element &&
    curbcut.closest(element, `${curbcut.COMPOSITE}, [tabindex^='-']:not(dialog, [role~=dialog i])`),
  );
}

/**
 * One of each kind of thing in a closed panel that listens for a click and that no key could reach.
 * @param {string[]} tried
 */
export function unopened(tried) {
  if (curbcut.isScoped()) return [];
  const operable = `${curbcut.NATIVE}, [tabindex], label, ${curbcut.COMPOSITE}`;
  const listening = curbcut.listening(/^(click|dblclick|mousedown|pointerdown)$/);
  // What is shown has had its trial.
  const kinds = new Set(
    [...allNamed(tried), ...listening.filter(curbcut.isRendered)].map(curbcut.kindOf),
  );
  return listening
    .filter((element) => {
      const above = curbcut.parent(element);
      if (
        !above ||
        everShown.has(element) ||
        curbcut.isRendered(above) ||
        curbcut.isRendered(element)
      )
        return false;
      const served =
        curbcut.closest(element, `${curbcut.NATIVE}, ${curbcut.COMPOSITE}`) ||
        curbcut.all(operable, element).length > 0;
      return !served && !kinds.has(curbcut.kindOf(element)) && kinds.add(curbcut.kindOf(element));
    })
    .map(curbcut.identify);
}
