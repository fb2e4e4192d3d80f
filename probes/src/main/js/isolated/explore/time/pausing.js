// Tries the controls that may stop what moves.

import * as curbcut from "curbcut";
import { countdowns } from "./moments.js";
import { declaredMovers, isCalledLoader, scriptMovers, showsProgress } from "./motion.js";
import { pictureAddress } from "./pictures.js";
import {
  allSwitches,
  operate,
  stillAmong,
  switchName,
  switchesNamed,
  trySwitches,
} from "./switches.js";

const STOPS_MOTION =
  /paus|stop|freeze|\bhide|halt|\bplay\b|autoplay|animat|motion|rotat|auto.?(update|refresh|scroll)|live updates|dismiss|close|turn off|[⏸⏹⏯❚■×✕]/i;
const SETS_PACE = /frequen|interval|speed|refresh|every|update/i;

/** Those that no other mover holds, and the first for each element. @param {Mover[]} all */
function outermost(all) {
  const firsts = curbcut.fewOfEach(all, ({ element }) => element);
  const plain = new Set(all.filter(({ subtle }) => !subtle).map(({ element }) => element));
  return firsts.filter(
    ({ element }) =>
      !curbcut
        .chain(element)
        .slice(1)
        .some((e) => plain.has(e)),
  );
}

/** @param {Element} element @param {Element} control */
const isBeside = (element, control) =>
  curbcut
    .chain(element)
    .slice(0, 3)
    .some((e) => !curbcut.is(e, "html, body, main") && curbcut.contains(e, control));

/** Java: `Mover`. @param {Mover} mover @param {boolean} exempt */
function moverNote(
  { element, cause, changes = 0, seconds, subtle = false, ended = false },
  exempt,
) {
  const { width, height } = element.getBoundingClientRect();
  const text = curbcut.squeeze(element.textContent ?? "");
  return {
    element: curbcut.identify(element),
    cause,
    changes,
    seconds: Number.isFinite(seconds) ? seconds : null,
    subtle,
    ended,
    loader_or_alone: exempt,
    called_loader: isCalledLoader(element),
    falling: countdowns().some((e) => curbcut.contains(element, e)),
    text: curbcut.cut(text, 200),
    text_around: /^\d+$/.test(text)
      ? curbcut.cut(curbcut.parent(element)?.textContent ?? "", 2000)
      : "",
    pictured: curbcut.is(element, "img, video, :has(img)") || pictureAddress(element) !== "",
    area: width * height,
  };
}

/** The text of the page, or of the page around this frame. */
export function pageText() {
  const page = window.frameElement?.ownerDocument.body ?? document.body;
  return page ? curbcut.squeeze(page.innerText) : "";
}

/**
 * Java: `Motion`. The movers are returned too, with the controls that stopped them.
 * @param {(ms: number) => Promise<void>} wait
 */
export async function tryMotion(wait) {
  const movers = outermost([...(await declaredMovers()), ...curbcut.whileStill(scriptMovers)]);
  if (movers.length === 0) return { movers, motion: null };
  const { length } = pageText();
  const isAlone = (/** @type {Element} */ element) =>
    !curbcut.isPage(element) &&
    !curbcut.frame &&
    length <= curbcut.text(element).length &&
    curbcut.stops().every((stop) => curbcut.contains(element, stop));
  // Noted before the trials, since these change the page.
  const notes = movers.map((mover) =>
    moverNote(mover, showsProgress(mover.element) || isAlone(mover.element)),
  );
  const listed = allSwitches();
  const likely = switchesNamed(STOPS_MOTION, listed);
  const controls = {
    likely_controls: likely.slice(0, 5).map(curbcut.nameOf),
    pause_control: switchesNamed(/paus|stop/i, listed).length > 0,
    pace_field: listed.some(
      (control) =>
        curbcut.is(control, "input, select") &&
        (switchesNamed(SETS_PACE, [control]).length > 0 ||
          (curbcut.is(control, "[type=number], [type=range]") &&
            movers.some(({ element }) => isBeside(element, control)))),
    ),
  };
  await trySwitches(
    movers.filter(({ ended }, i) => !ended && !notes[i].loader_or_alone && !notes[i].called_loader),
    STOPS_MOTION,
    wait,
  );
  const stopperNote = (/** @type {HTMLElement} */ control) => ({
    selector: curbcut.nameOf(control),
    name: switchName(control),
    navigates: curbcut.is(control, "[role~=tab i]") || curbcut.destination(control) !== null,
  });
  const stoppers = movers.map(({ stoppedBy }) => (stoppedBy ? stopperNote(stoppedBy) : null));
  return {
    movers,
    motion: {
      ...controls,
      controls_left: movers.some(({ controlsLeft }) => controlsLeft),
      movers: notes.map((note, i) => ({ ...note, stopper: stoppers[i] })),
    },
  };
}

/**
 * Starts again what scripts were moving and a control has stopped, and says whether it all goes on.
 * @param {Mover[]} movers @param {(ms: number) => Promise<void>} wait
 */
export async function restart(movers, wait) {
  const stopped = movers.filter(({ cause, stoppedBy }) => cause === "SCRIPT" && stoppedBy);
  for (const control of new Set(stopped.flatMap(({ stoppedBy }) => stoppedBy ?? []))) {
    if (!curbcut.isLive(control)) return false;
    await operate(control);
  }
  return stopped.length === 0 || (await stillAmong(stopped, wait)).length === 0;
}
