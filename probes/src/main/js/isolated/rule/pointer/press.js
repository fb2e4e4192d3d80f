// Presses controls, slides off them and lets go.

import * as curbcut from "curbcut";
import { controls } from "../keyboard/controls.js";
import { hand } from "./hand.js";
import { recorder } from "./recorder.js";

const DOWN = /^(mousedown|pointerdown|touchstart)$/;
const MAX_PRESSED = 60;
const DONE = /^(navigation|message|fewer|order|text|value|more|@aria-(pressed|checked))$/;
const REVERSIBLE = `[aria-haspopup], [aria-expanded], ${curbcut.withRole(
  "slider scrollbar separator combobox",
)}, input[type=range], select`;
const AT_ONCE = /\b(piano|synth\w*|drums?|keyboard|keypad|numpad|game|draw\w*|paint|signature)\b/i;

/** What listens for a press, and the controls inside what does. */
const pressed = () => {
  const own = [...hand.heard.keys()].filter((element) => hand.hears(element, DOWN));
  const inner = own.length > 0 ? hand.clickables() : [];
  const all = [...own, ...inner.filter((e) => own.some((root) => curbcut.contains(root, e)))];
  return hand.fewOfEach(
    [...new Set(all)].filter((e) => !controls.isPage(e) && !curbcut.is(e, ":disabled")),
    1,
  );
};

export function pressables() {
  return pressed().map(controls.name);
}

/** @param {Element} element @param {boolean} byTouch */
const pressAndLeave = async (element, byTouch) => {
  const aim = hand.aim(element);
  // Controls inside it have their own turn.
  const target = aim && !curbcut.closest(aim.hit, curbcut.NATIVE) ? aim.hit : element;
  const away = { x: aim?.x ?? 0, y: (aim?.y ?? 0) > 300 ? 1 : innerHeight - 1 };
  const down = await recorder.of(() =>
    hand.send(target, byTouch ? "touchstart" : "pointerdown mousedown", aim ?? undefined),
  );
  const tracks = recorder.isTracking();
  if (byTouch) {
    hand.send(target, "touchmove touchend", away);
  } else {
    hand.send(target, "pointerout mouseout", away);
    for (const e of new Set([target, element])) hand.send(e, "pointerleave mouseleave", away);
    // An element that captures the pointer is told of its release wherever that is.
    const captures = hand.hears(element, /^(pointerup|lostpointercapture)$/);
    hand.send(captures ? element : document.documentElement, "pointerup", away);
    hand.send(document.body, "mouseup", away);
  }
  const net = await recorder.read();
  const lasting = net.filter((c) => down.some((d) => d.name === c.name && d.aspect === c.aspect));
  return { tracks, lasting: lasting.filter((c) => !/^(focus|scroll)$/.test(c.aspect)) };
};

const undoControls = () =>
  curbcut
    .all(`button, a, ${curbcut.WIDGET}`)
    .filter((e) => /\b(undo|restore)\b/i.test(e.textContent) && curbcut.isLive(e));

/** @param {Element} element @returns {Promise<{item: Reported, tracks: boolean, changed: boolean}>} */
const tryPress = async (element) => {
  const described = controls.describe(element);
  const context = hand.context(element);
  const byTouch = [element, ...controls.ancestors(element)].some((e) =>
    hand.hears(e, /^touchstart$/),
  );
  let trial = await pressAndLeave(element, false);
  if (byTouch && trial.lasting.length === 0) {
    const tracks = trial.tracks;
    trial = await pressAndLeave(element, true);
    trial.tracks ||= tracks;
  }
  const { lasting, tracks } = trial;
  /** @param {Reporter} report @param {string} message */
  const result = (report, message) => ({
    item: {
      ...report(document.documentElement, "2.5.2", "down-event", message, {
        effect: recorder.describe(lasting),
      }),
      ...described,
    },
    tracks,
    changed: lasting.length > 0,
  });
  if (lasting.length === 0) {
    return result(curbcut.pass, "Pressing it and letting go elsewhere leaves nothing changed.");
  }
  const done = lasting.filter((change) => DONE.test(change.aspect));
  const leaves = done.some((change) => change.name === "");
  const follows = tracks || hand.hears(element, /move$/);
  const slides = /slider|track|thumb|handle|range|drag/i.test(context);
  if (!leaves && (follows || curbcut.is(element, REVERSIBLE) || (slides && movesAreHeard()))) {
    return result(curbcut.pass, "The press opens a list or starts a drag, which can be reversed.");
  }
  const problem = `As soon as it is pressed it ${recorder.describe(
    done.length > 0 ? done : lasting,
  )}, and moving away before letting go does not undo that.`;
  /** @param {string} unknown */
  const ask = (unknown) => result(curbcut.candidate, `${problem} Unknown: whether ${unknown}.`);
  if (done.length === 0) {
    // A pressed look that sticks stays as it is on a second press; a state switches back.
    const onlyLooks = lasting.every(
      (c) => c.name === described.selector && /^(@class|@data-|style )/.test(c.aspect),
    );
    return onlyLooks && (await pressAndLeave(element, false)).lasting.length === 0
      ? result(curbcut.pass, "Pressing it and letting go elsewhere changes only its look.")
      : ask("that completes a function");
  }
  if (AT_ONCE.test(context) || lasting.some((c) => c.aspect === "sound")) {
    return ask("acting on the press is essential, as on a keyboard or in a game");
  }
  if (!leaves && undoControls().length > 0) return ask("the page's undo control reverses it");
  if (curbcut.is(element, curbcut.withRole("tab option gridcell row"))) {
    return ask("choosing another one is enough to undo it");
  }
  return result(curbcut.violation, problem);
};

const movesAreHeard = () => hand.hears(document.documentElement, /move$/);

/** Tries one of each kind. Says which of them then follow the pointer, and so may be dragged. */
export async function pressAll() {
  const all = pressed();
  // What a press anywhere does, such as closing a menu, is not the doing of a control.
  const anywhere = () => hand.send(document.documentElement, "pointerdown mousedown mouseup");
  await recorder.of(anywhere);
  recorder.ignore(await recorder.of(anywhere));
  const outcome = {
    /** @type {Reported[]} */ items: [],
    /** @type {string[]} */ tracking: [],
    changed: false,
    untried: Math.max(0, all.length - MAX_PRESSED),
  };
  for (const element of all.slice(0, MAX_PRESSED)) {
    if (!element.isConnected) {
      outcome.untried++;
      continue;
    }
    const { item, tracks, changed } = await tryPress(element);
    outcome.items.push(item);
    if (tracks) outcome.tracking.push(item.selector);
    outcome.changed ||= changed;
    if (changed) await recorder.of(anywhere);
  }
  return outcome;
}
