// 2.2.1: lets twenty hours pass, answers each warning as a slow user would, and sees what is lost.

import * as curbcut from "curbcut";
import { pageClock } from "./clock.js";
import { pageMoments } from "./moments.js";
import { motionWatch } from "./motion.js";
import { pageSwitches } from "./switches.js";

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
const ADJUSTS =
  /extend|(more|extra|add\w*) (\d+ )?(time|min)|time ?(limit|out)|timer|untimed|stay (on|here|signed|logged)|keep me|(cancel|stop|pause|disable|turn off) (the )?(auto|redirect|refresh|countdown|reload)|auto.?(refresh|reload)|session (length|duration)|^(pause|stop)$/i;
const MAY_BE_ESSENTIAL =
  /auction|\bbid(s|ding)?\b|real.time|essential|(one.time|verification|security) (pass)?code|\b(seats?|tickets?)\b.{0,40}\b(held|reserved)|holding your/i;
const STARTS = /^\W*(start|begin)\b/i;

/** @param {number} ms */
const spoken = (ms) =>
  ms < 120000 ? `${Math.round(ms / 1000)} seconds` : `${Math.round(ms / 60000)} minutes`;

/** Whether text is worth time to read: some words, and not the face of a clock. @param {string} text */
const isPassage = (text) => /\S+ \S+ \S+/.test(text) && !/\d:\d\d:\d\d/.test(text);

/** What a user loses at a moment, if anything. @param {Moment} moment */
const lossAt = ({ at, destination, appeared, cleared, disabled }) => {
  const body = document.body ?? document.documentElement;
  const notice = appeared.find(({ text }) => EXPIRED.test(text));
  // A meta refresh fires in real time, and is reported by itself.
  if (destination && !document.querySelector("meta[http-equiv=refresh i]")) {
    const what =
      destination.split("#")[0] === document.URL.split("#")[0]
        ? "reloads"
        : `goes to ${curbcut.cut(destination.replace(location.origin, ""))}`;
    return { at, element: body, what: `the page ${what}`, sure: at > LOADING_MS };
  }
  if (at <= LOADING_MS) return null;
  if (notice)
    return {
      at,
      element: notice.element,
      what: `the page says "${curbcut.cut(notice.text)}"`,
      sure: !/offer|sale|deal|request|connection/i.test(notice.text),
    };
  if (cleared.length)
    return { at, element: cleared[0], what: "what was typed is erased", sure: at > 10000 };
  if (!disabled.length) return null;
  const sure = disabled.some((control) =>
    curbcut.is(control, "input, textarea, select, form button:not([type=button])"),
  );
  return { at, element: disabled[0], what: `controls are disabled (${disabled.length})`, sure };
};

/** The control with which a moment offers more time. @param {Moment} moment */
const extensionAt = ({ appeared, offered }) =>
  appeared.some(({ text }) => WARNS.test(text)) && !appeared.some(({ text }) => EXPIRED.test(text))
    ? offered.find((control) => EXTENDS.test(pageSwitches.name(control)))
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
    for (const moment of pageMoments.log.slice(read)) {
      const control = extensionAt(moment);
      const loss = lossAt(moment);
      if (loss?.sure) return { loss, warning, extensions, extender };
      if (control) warning ??= { at: moment.at, control };
      else doubtful ??= loss;
    }
    read = pageMoments.log.length;
    // Just short of twenty seconds, so that a warning of exactly that length is answered.
    const until = warning ? warning.at + TIME_TO_ANSWER_MS - 500 : limitWatch.LONGEST;
    if (pageClock.now < until) {
      await pageClock.run(until, () => pageMoments.log.length > read, true);
      if (pageClock.now >= limitWatch.LONGEST) pageMoments.look();
    } else if (warning) {
      extender = warning.control;
      await pageSwitches.operate(warning.control);
      pageMoments.rebase();
      [warning, read] = [null, pageMoments.log.length];
      extensions++;
    } else {
      break;
    }
  }
  return { loss: doubtful, warning: null, extensions, extender };
};

/** Signs of a limit whose end was not seen. @param {Element} body */
const lesserSigns = (body) => {
  /** @type {(element: Element, check: string, message: string) => Reported} */
  const open = (element, check, message) =>
    curbcut.candidate(element.isConnected ? element : body, "2.2.1", check, message);
  const items = pageMoments
    .countdowns()
    .map((element) =>
      open(
        element,
        "countdown",
        "This counts down. Whether it limits the time that a user has needs judgement.",
      ),
    );
  const later = pageMoments.log.filter(({ at }) => at > LOADING_MS);
  const notice = pageClock.dialogs.find(
    ({ text, at }) => at > LOADING_MS && (EXPIRED.test(text) || WARNS.test(text)),
  );
  if (notice)
    items.push(
      open(
        body,
        "time-limit",
        `After ${spoken(notice.at)} a dialog says "${curbcut.cut(notice.text)}". What is lost, and whether it can be put off, needs judgement.`,
      ),
    );
  // What comes back, or is replaced again and again, is rotation: a matter for 2.2.2.
  const returning = new Set(later.flatMap(({ appeared }) => appeared.map(({ text }) => text)));
  const losses = later.filter(({ vanished }) => vanished.some(({ text }) => isPassage(text)));
  for (const { at, vanished } of losses.length > 2 ? [] : losses) {
    const gone = vanished.find(
      ({ element, text }) =>
        isPassage(text) &&
        !motionWatch.isLoader(element) &&
        !(returning.has(text) && curbcut.isVisible(element)),
    );
    if (gone)
      items.push(
        open(
          gone.element,
          "vanishing-content",
          `After ${spoken(at)} the text "${curbcut.cut(gone.text)}" goes away. Whether a user needs it, and can get it otherwise, needs judgement.`,
        ),
      );
  }
  return items;
};

/** @type {LimitWatch} */
export const limitWatch = {
  LONGEST: 20 * 3600 * 1000,

  async report() {
    const body = document.body ?? document.documentElement;

    const adjuster = pageSwitches.all().find((control) => ADJUSTS.test(pageSwitches.name(control)));
    const essential = MAY_BE_ESSENTIAL.exec(curbcut.text(body))?.[0];
    const [start] = pageSwitches.named(STARTS);
    if (start) {
      await pageSwitches.operate(start);
      pageMoments.log.pop();
      pageMoments.rebase();
    }
    const { loss, warning, extensions, extender } = await liveThrough();
    const updates = pageMoments
      .slowUpdates()
      .map((e) =>
        curbcut.candidate(
          e,
          "2.2.2",
          "slow-update",
          "This text updates by itself at long intervals. Whether that can be paused or is essential needs judgement.",
        ),
      );
    if (!loss && extender) {
      const message = `A warning gives 20 seconds to extend the time limit, which worked ${extensions} times.`;
      return [...updates, curbcut.pass(extender, "2.2.1", "time-limit", message)];
    }
    if (!loss) return [...updates, ...lesserSigns(body)];

    const asked = pageClock.dialogs.find(({ text }) => WARNS.test(text) && !EXPIRED.test(text));
    const offered = pageMoments.log
      .filter(({ at }) => at < loss.at)
      .flatMap((moment) => moment.offered);
    const control =
      adjuster ??
      (warning || extender ? null : offered.find((c) => ADJUSTS.test(pageSwitches.name(c))));
    const english = /^(en\b|$)/i.test(document.documentElement.lang);
    /** @type {[unknown, string][]} */
    const doubts = [
      [!loss.sure, "Whether that takes something from the user needs judgement."],
      [
        control,
        `The control "${control && curbcut.cut(pageSwitches.name(control))}" may turn the limit off or lengthen it enough.`,
      ],
      [asked, "A dialog asked first, and may have offered more time."],
      [essential, `The page says "${essential}", so the limit may be essential.`],
      [
        !english && pageSwitches.all().length,
        "The page's controls were not understood; one may extend the limit.",
      ],
    ];
    const doubt = doubts.find(([holds]) => holds)?.[1];
    const fault = warning
      ? `The warning came only ${spoken(loss.at - warning.at)} before; 20 are needed.`
      : extensions
        ? `It still happened after the offer of more time was accepted ${extensions} of the 10 times needed.`
        : "Nothing offers to turn the limit off, adjust it or extend it.";
    const element = loss.element.isConnected ? loss.element : body;
    const message = `After ${spoken(loss.at)} without input, ${loss.what}. ${doubt ?? fault}`;
    const facts = { seconds: Math.round(loss.at / 1000), extensions };
    return [
      ...updates,
      (doubt ? curbcut.candidate : curbcut.violation)(
        element,
        "2.2.1",
        "time-limit",
        message,
        facts,
      ),
    ];
  },
};
