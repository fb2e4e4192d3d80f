// Brings in what a page renders late, with the help of watch.js.

import * as curbcut from "curbcut";

/** Milliseconds of timers that count as a part of loading, and for a page that shows nothing yet. */
const SOON = 2000;
const PATIENT = 10_000;
const MAX_TIMERS = 200;
const MAX_SCREENS = 60;
const SCROLL_STEPS = 8;

/** @param {Window} view @param {string} type @param {number} [detail] @returns {boolean} */
function ask(view, type, detail) {
  try {
    if (!view.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }))) return true;
  } catch {
    // A frame of another origin keeps its own time.
  }
  return Array.from({ length: view.length }, (_, i) => view[i]).some((v) => ask(v, type, detail));
}

function isUnfinished() {
  const body = document.body;
  if (!body) return false;
  const text = body.getElementsByTagName("*").length < 200 ? body.innerText.trim() : "content";
  const blank = text === "" || (text.length < 200 && /\bloading\b|please wait/i.test(text));
  return blank || [...body.querySelectorAll("[aria-busy=true i]")].some(curbcut.isRendered);
}

/** Runs the timers that are due soon, without waiting for them. Says whether there were any. */
export async function hurry() {
  let count = 0;
  while (count < MAX_TIMERS && ask(window, "curbcut-timer", SOON)) {
    count++;
    // Lets the page's promise callbacks run.
    for (let tick = 0; tick < 4; tick++) await null;
  }
  while (count < MAX_TIMERS && isUnfinished() && ask(window, "curbcut-timer", PATIENT)) count++;
  return count > 0;
}

/** @returns {{ tops: number[], scrolls: boolean }} */
function waitingForScroll() {
  let reply = { tops: [], scrolls: false };
  /** @param {Event} event */
  const hear = (event) => (reply = JSON.parse(/** @type {CustomEvent} */ (event).detail));
  addEventListener("curbcut-lazy-reply", hear);
  dispatchEvent(new Event("curbcut-lazy"));
  removeEventListener("curbcut-lazy-reply", hear);
  return reply;
}

/**
 * Scrolls to whatever waits to be seen, and back.
 * @returns {Promise<{ swept: boolean, whole: boolean, height: number }>} with the height before
 */
export async function sweep() {
  const height = document.scrollingElement?.scrollHeight ?? 0;
  const { tops, scrolls } = waitingForScroll();
  const last = Math.ceil(height / innerHeight) - 1;
  const screens = new Set(tops.map((top) => Math.floor(top / innerHeight)));
  for (let step = 1; scrolls && step <= SCROLL_STEPS; step++) {
    screens.add(Math.ceil((last * step) / SCROLL_STEPS));
  }
  const due = [...screens].filter((n) => n > 0 && n <= last).sort((a, b) => a - b);
  const start = scrollY;
  for (const screen of due.slice(0, MAX_SCREENS)) {
    scrollTo({ top: screen * innerHeight, behavior: "instant" });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  }
  if (due.length > 0) scrollTo({ top: start, behavior: "instant" });
  return { swept: due.length > 0, whole: due.length <= MAX_SCREENS, height };
}

export function arrived() {
  ask(window, "curbcut-arrived");
}
