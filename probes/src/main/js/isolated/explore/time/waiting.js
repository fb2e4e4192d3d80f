// Lets twenty hours pass, answers each warning as a slow user would, and sees what is lost.

import * as curbcut from "curbcut";
import { dialogs, now, runClock } from "./clock.js";
import { countdowns, logMoment, moments, rebase, slowUpdates } from "./moments.js";
import { isLoader } from "./motion.js";
import { allSwitches, operate, switchName, switchesNamed } from "./switches.js";

const LONGEST_WAIT_MS = 20 * 3600 * 1000;
const TIME_TO_ANSWER_MS = 20000;
const EXTENSIONS_NEEDED = 10;
/** What happens sooner than this is part of loading. */
const LOADING_MS = 1500;
const EXPIRED =
  /\b(has|have|is|session|time|code|offer|hold|reservation) (now )?(expired|ended|run out|lapsed)|timed out|time('s|’s| is) (up|over)|out of time|\b(been|were|are now) (automatically )?(logged|signed) (out|off)|^expired|been released/i;
const WARNS =
  /expire|time ?out|inactiv|\bidle|still (there|here)|(log|sign)\w* (you )?(out|off)|more time|session|time left|remaining/i;
const EXTENDS =
  /extend|more time|\bstay\b|\bkeep\b|continue|still here|i.m here|renew|add \d+|\byes\b|^ok/i;
export const ADJUSTS =
  /extend|(more|extra|add\w*) (\d+ )?(time|min)|time ?(limit|out)|timer|untimed|stay (on|here|signed|logged)|keep me|(cancel|stop|pause|disable|turn off) (the )?(auto|redirect|refresh|countdown|reload)|auto.?(refresh|reload)|session (length|duration)|^(pause|stop)$/i;
const STARTS = /^\W*(start|begin)\b/i;

/** Whether text is worth time to read: some words, and not the face of a clock. @param {string} text */
const isPassage = (text) => /\S+ \S+ \S+/.test(text) && !/\d:\d\d:\d\d/.test(text);

/** What a user loses at a moment, if anything. @param {Moment} moment */
export const lossAt = ({ at, destination, appeared, cleared, disabled }) => {
  const body = document.body ?? document.documentElement;
  const notice = appeared.find(({ text }) => EXPIRED.test(text));
  // A meta refresh fires in real time, and is reported by itself.
  if (destination && !document.querySelector("meta[http-equiv=refresh i]")) {
    const kind = destination.split("#")[0] === document.URL.split("#")[0] ? "RELOAD" : "DEPARTURE";
    return {
      at,
      element: body,
      kind,
      detail: destination.replace(location.origin, ""),
      sure: at > LOADING_MS,
    };
  }
  if (at <= LOADING_MS) return null;
  if (notice)
    return {
      at,
      element: notice.element,
      kind: "NOTICE",
      detail: notice.text,
      sure: !/offer|sale|deal|request|connection/i.test(notice.text),
    };
  if (cleared.length)
    return { at, element: cleared[0], kind: "ERASURE", detail: "", sure: at > 10000 };
  if (!disabled.length) return null;
  const sure = disabled.some((control) =>
    curbcut.is(control, "input, textarea, select, form button:not([type=button])"),
  );
  return { at, element: disabled[0], kind: "DISABLING", detail: String(disabled.length), sure };
};

/** The control with which a moment offers more time. @param {Moment} moment */
const extensionAt = ({ appeared, offered }) =>
  appeared.some(({ text }) => WARNS.test(text)) && !appeared.some(({ text }) => EXPIRED.test(text))
    ? offered.find((control) => EXTENDS.test(switchName(control)))
    : undefined;

/** Runs until something is lost, or time has been extended often enough. */
const liveThrough = async () => {
  /** @type {{at: number, control: HTMLElement} | null} */
  let warning = null;
  /** @type {Element | null} */
  let extender = null;
  /** @type {ReturnType<typeof lossAt>} */
  let doubtful = null;
  let extensions = 0;
  for (let read = 0; extensions < EXTENSIONS_NEEDED;) {
    for (const moment of moments.slice(read)) {
      const control = extensionAt(moment);
      const loss = lossAt(moment);
      if (loss?.sure) return { loss, warning, extensions, extender };
      if (control) warning ??= { at: moment.at, control };
      else doubtful ??= loss;
    }
    read = moments.length;
    // Just short of twenty seconds, so that a warning of exactly that length is answered.
    const until = warning ? warning.at + TIME_TO_ANSWER_MS - 500 : LONGEST_WAIT_MS;
    if (now < until) {
      await runClock(until, "hurry", () => moments.length > read);
      if (now >= LONGEST_WAIT_MS) logMoment();
    } else if (warning) {
      extender = warning.control;
      await operate(warning.control);
      rebase();
      [warning, read] = [null, moments.length];
      extensions++;
    } else {
      break;
    }
  }
  return { loss: doubtful, warning: null, extensions, extender };
};

/** An element that has gone is stood for by the page. @param {Element} element */
const described = (element) =>
  curbcut.identify(element.isConnected ? element : (document.body ?? document.documentElement));

/** Each moment at which a passage went, with one that is no loader and has not come back. */
function vanishings() {
  const later = moments.filter(({ at }) => at > LOADING_MS);
  const returning = new Set(later.flatMap(({ appeared }) => appeared.map(({ text }) => text)));
  return later.flatMap(({ at, vanished }) => {
    const passages = vanished.filter(({ text }) => isPassage(text));
    const gone = passages.find(
      ({ element, text }) =>
        !isLoader(element) && !(returning.has(text) && curbcut.isVisible(element)),
    );
    if (passages.length === 0) return [];
    return {
      at,
      element: gone ? described(gone.element) : null,
      text: curbcut.cut(gone?.text ?? "", 200),
    };
  });
}

/** Java: `LongWait`. */
export async function waitLong() {
  const body = document.body ?? document.documentElement;
  const listed = allSwitches();
  const adjusts = (/** @type {Element} */ control) => ADJUSTS.test(switchName(control));
  const standing = listed.find(adjusts);
  const text = curbcut.text(body);
  const [start] = switchesNamed(STARTS, listed);
  if (start) {
    await operate(start);
    moments.pop();
    rebase();
  }
  const { loss, warning, extensions, extender } = await liveThrough();
  const offered = moments
    .filter(({ at }) => loss && at < loss.at)
    .flatMap((moment) => moment.offered);
  const adjuster = standing ?? (warning || extender ? null : offered.find(adjusts));
  return {
    body: curbcut.identify(body),
    language: document.documentElement.lang ?? "",
    text: loss ? text : "",
    has_controls: allSwitches().length > 0,
    loss: loss && { ...loss, element: described(loss.element) },
    warned_at: warning?.at ?? null,
    extensions,
    extender: extender && curbcut.identify(extender),
    adjuster: adjuster ? switchName(adjuster) : null,
    dialogs: dialogs.map((dialog) => ({
      ...dialog,
      while_loading: dialog.at <= LOADING_MS,
      warns: WARNS.test(dialog.text),
      expired: EXPIRED.test(dialog.text),
    })),
    countdowns: countdowns().map(described),
    slow_updates: slowUpdates().map(described),
    vanishings: vanishings(),
  };
}
