// Finds the elements whose clicks an ancestor handles, and that show no sign of it.

import * as curbcut from "curbcut";
import { allNamed, ancestors } from "./stops.js";
import { describeTargets } from "./targets.js";

const PRESS = /^(click|(mouse|pointer)(down|up))$/;
/** More than a control would say. One that says more is found by its cursor or its listener. */
const MAX_TEXT = 120;
const FEW_KINDS = 6;
/** These are tried as pointer targets, or need no trial. */
const EXPLAINED = `${curbcut.NATIVE}, ${curbcut.WIDGET}, label, [tabindex]:not([tabindex^='-']), svg *`;

/** @type {{first: Element, members: Element[]}[]} */
let noted = [];

/** @param {Element} element */
const listens = (element) => curbcut.listenersOf(element, PRESS).length > 0;

/** What a handler can tell the element by. @param {Element} element */
const marksOf = (element) =>
  [...curbcut.read(element, "attributes")]
    .filter(({ name }) => /^(id|class|data-.*)$/.test(name))
    .map(({ name, value }) => `${name}=${value}`.replace(/\d+/g, ""))
    .join();

/** @param {Element} element @returns {string} */
function kindOf(element) {
  const above = curbcut.parent(element);
  return element.localName + (marksOf(element) || (above && marksOf(above)));
}

/** @param {Element[]} among @param {Set<Element>} targets those that a click on any part tries */
function unmarked(among, targets) {
  const holders = new Set(curbcut.stops().flatMap(ancestors));
  return among.filter((element) => {
    if (holders.has(element) || curbcut.isPage(element) || !curbcut.isRendered(element))
      return false;
    if (listens(element) || curbcut.closest(element, EXPLAINED)) return false;
    const chain = curbcut.chain(element);
    return (
      chain.some(listens) &&
      !chain.some((e) => targets.has(e)) &&
      curbcut.squeeze(element.textContent).length <= MAX_TEXT &&
      curbcut.isLive(element)
    );
  });
}

/** The nodes that a click changes, and a word for each other effect. @param {Element} element */
async function effectsOfClick(element) {
  const heard = curbcut.chain(element).flatMap((e) => curbcut.listenersOf(e, PRESS));
  /** @type {Set<unknown>} */
  const effects = new Set();
  const end = new AbortController();
  const stop = curbcut.onMutations((records) => records.forEach((r) => effects.add(r.target)));
  curbcut.onEffect(({ kind }) => void effects.add(kind), end.signal);
  const address = location.href;
  heldNavigations?.splice(0);
  const types = curbcut.CLICK.filter((type) => heard.some((listener) => listener.type === type));
  curbcut.sendPointer(element, types);
  await curbcut.answerTimers();
  curbcut.mutationCount();
  stop();
  end.abort();
  if (heldNavigations?.splice(0).length || location.href !== address) effects.add("leaves");
  return effects;
}

/**
 * Notes one of each kind to click, and says whether there is any.
 * @param {string[]} holders what to search; the scope, if there are none
 * @param {string[]} tried the pointer targets whose trial speaks for all that they hold
 */
export function noteUnmarked(holders, tried) {
  if (curbcut.listening(PRESS).length === 0) return false;
  noted = curbcut.whileStill(() => {
    const modal = curbcut.declaredModal();
    const among =
      holders.length > 0
        ? allNamed(holders).flatMap((holder) => curbcut.walk(holder))
        : curbcut.subjects().filter((e) => !modal || curbcut.contains(modal, e));
    return [...Map.groupBy(unmarked(among, new Set(allNamed(tried))), kindOf).values()].flatMap(
      (members) => {
        const first = members.find(curbcut.isVisible);
        return first ? { first, members } : [];
      },
    );
  });
  // A click may remove its element.
  curbcut.nameAll(noted.map(({ first }) => first));
  return noted.length > 0;
}

/** Clicks what was noted, and gives what did more than a click anywhere does. Java: `Target`. */
export async function clickUnmarked() {
  const kinds = noted.splice(0);
  if (kinds.length === 0) return [];
  const anywhere = await effectsOfClick(document.documentElement);
  const acts = async (/** @type {Element} */ element) =>
    [...(await effectsOfClick(element))].some((effect) => !anywhere.has(effect));
  /** Whether each listening ancestor answers a click on itself. @type {Map<Element, boolean>} */
  const answering = new Map([[document.documentElement, false]]);
  /** @type {ReturnType<typeof describeTargets>} */
  const found = [];
  /** @type {Element[]} */
  const answered = [];
  for (const { first, members } of kinds) {
    const listener = ancestors(first).find(listens);
    if (!listener || answering.get(listener)) continue;
    if (answered.some((e) => curbcut.contains(e, first)) || !(await acts(first))) continue;
    if (!answering.has(listener)) answering.set(listener, await acts(listener));
    if (answering.get(listener)) continue;
    answered.push(first);
    found.push(...describeTargets(members.filter((e) => e === first || e.isConnected)));
  }
  // What follows a click on nearly anything, as a ripple does, is no control's function.
  return answered.length > Math.max(FEW_KINDS, kinds.length / 2) ? [] : found;
}
