// Presses controls, slides off them and lets go.

import * as curbcut from "curbcut";
import {
  among,
  awaitAnswer,
  changesFrom,
  ignore,
  noteLeft,
  watchChanges,
} from "../input/changes.js";
import { aimInPlace, clickables, contextOf } from "../input/controls.js";
import { fewAlike, handles, handling, reaches } from "../input/handlers.js";
import { endSliceIfDue, inSlices } from "../slices.js";

export const DOWN = /^(mousedown|pointerdown|touchstart)$/;

const MAX_PRESSED = 60;
const OPENS_OR_SLIDES = `[aria-haspopup], [aria-expanded], ${curbcut.withRole(
  "slider scrollbar separator combobox",
)}, input[type=range], select`;

/** @type {Set<Element>} */
let shownAtFirst = new Set();

/** In a revealed state, a dialog or its backdrop hears a press only to close. @param {Element} element */
export const isNewControl = (element) =>
  curbcut.inScope(element) &&
  !element.querySelector(curbcut.NATIVE) &&
  (element.clientWidth < innerWidth * 0.9 || element.clientHeight < innerHeight * 0.9);

/** One of each kind of what listens for a press, and of the controls inside what does. */
export function pressables() {
  const own = handling(DOWN).filter((e) => !curbcut.isScoped() || isNewControl(e));
  const inner =
    own.length > 0 && !curbcut.isScoped() ? clickables().filter((e) => reaches(e, DOWN)) : [];
  return fewAlike(
    [...new Set([...own, ...inner])].filter(
      (e) => !curbcut.isPage(e) && !curbcut.is(e, ":disabled"),
    ),
  );
}

/** @param {Element} element @param {boolean} byTouch */
async function pressAndLeave(element, byTouch) {
  await endSliceIfDue();
  const aim = aimInPlace(element);
  // Controls inside it have their own turn.
  const target = aim && !curbcut.closest(aim.hit, curbcut.NATIVE) ? aim.hit : element;
  const away = { x: aim?.x ?? 0, y: (aim?.y ?? 0) > 300 ? 1 : innerHeight - 1 };
  const watch = watchChanges();
  curbcut.sendPointer(target, byTouch ? ["touchstart"] : ["pointerdown", "mousedown"], aim);
  await awaitAnswer();
  const down = watch.read();
  const tracks = watch.isTracking();
  if (byTouch) {
    curbcut.sendPointer(target, ["touchmove", "touchend"], away);
  } else {
    curbcut.sendPointer(target, ["pointerout", "mouseout"], away);
    for (const e of new Set([target, element])) {
      curbcut.sendPointer(e, ["pointerleave", "mouseleave"], away);
    }
    // An element that captures the pointer is told of its release wherever that is.
    const captures = handles(element, /^(pointerup|lostpointercapture)$/);
    curbcut.sendPointer(captures ? element : document.documentElement, ["pointerup"], away);
    curbcut.sendPointer(document.body ?? element, ["mouseup"], away);
  }
  await awaitAnswer();
  const lasting = among(watch.read(), down).filter((c) => !/^(focus|scroll)$/.test(c.aspect));
  watch.stop();
  return { tracks, lasting: noteLeft(lasting) };
}

const buttons = () => curbcut.all(`button, a, ${curbcut.WIDGET}`);

/** Whether the press has brought up a control, or one is named for undoing. @param {InputChange[]} changes */
function offersUndo(changes) {
  const grown = changes
    .filter(({ aspect }) => /^(more|@hidden|@class|@disabled|style display)$/.test(aspect))
    .flatMap(({ name }) => curbcut.named(name) ?? []);
  return buttons().some(
    (e) =>
      (/\b(undo|restore)\b/i.test(e.textContent) ||
        (!shownAtFirst.has(e) && grown.some((holder) => curbcut.contains(holder, e)))) &&
      curbcut.isLive(e),
  );
}

/** Java: `Gestures.Press`. @param {Element} element */
async function tryPress(element) {
  const identified = curbcut.identify(element);
  const context = contextOf(element);
  let { tracks, lasting } = await pressAndLeave(element, false);
  if (lasting.length === 0 && reaches(element, /^touchstart$/)) {
    const touched = await pressAndLeave(element, true);
    lasting = touched.lasting;
    tracks ||= touched.tracks;
  }
  if (lasting.length === 0) return { element: identified, tracks, left: null };
  const onlyLooks = lasting.every(
    (c) => c.name === identified.selector && /^(@class|@data-|style )/.test(c.aspect),
  );
  const left = {
    changes: lasting,
    context,
    hears_moves: handles(element, /move$/),
    page_hears_moves: handles(document.documentElement, /move$/),
    opens_or_slides: curbcut.is(element, OPENS_OR_SLIDES),
    choice: curbcut.is(element, curbcut.withRole("tab option gridcell row")),
    undo_offered: offersUndo(lasting),
    // A pressed look that sticks stays as it is on a second press; a state switches back.
    look_sticks: onlyLooks && (await pressAndLeave(element, false)).lasting.length === 0,
  };
  return { element: identified, tracks, left };
}

const pressElsewhere = () =>
  changesFrom(
    () => curbcut.sendPointer(document.documentElement, ["pointerdown", "mousedown", "mouseup"]),
    awaitAnswer,
  );

/** Tries one of each kind. Java: `GestureProcedure.Pressed`. */
export const pressAll = () =>
  inSlices(async () => {
    const all = pressables();
    shownAtFirst = new Set(curbcut.whileStill(() => buttons().filter(curbcut.isLive)));
    // What a press anywhere does, such as closing a menu, is not the doing of a control.
    await pressElsewhere();
    ignore(await pressElsewhere());
    const presses = [];
    for (const element of all.slice(0, MAX_PRESSED)) {
      if (!element.isConnected) continue;
      const press = await tryPress(element);
      presses.push(press);
      if (press.left) await pressElsewhere();
    }
    return [{ presses, untried: all.length - presses.length }];
  });
