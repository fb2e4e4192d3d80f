// Presses the printable keys with focus outside any widget.

import * as curbcut from "curbcut";
import { controls } from "../keyboard/controls.js";
import { hand } from "./hand.js";
import { recorder } from "./recorder.js";

const KEY_EVENT = /^key(down|press|up)$/;
const OWNS_KEYS = `input, textarea, select, [contenteditable], ${curbcut.withRole(
  "application dialog listbox menu menubar grid tree treegrid tablist combobox textbox toolbar",
)}`;
const PLAIN = "abcdefghijklmnopqrstuvwxyz1234567890;=,-./`[\\]'";
const SHIFTED = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*():+<_>?~{|}"';
const PUNCTUATION = Object.entries({
  Semicolon: 186,
  Equal: 187,
  Comma: 188,
  Minus: 189,
  Period: 190,
  Slash: 191,
  Backquote: 192,
  BracketLeft: 219,
  Backslash: 220,
  BracketRight: 221,
  Quote: 222,
});
/** Single keys, then the sequences that by custom go somewhere. */
const ALL_KEYS = [...PLAIN, ...SHIFTED, ...[...PLAIN.slice(0, 26)].map((key) => `g${key}`)];

/** @param {Element} element */
const isPageWide = (element) =>
  controls.isPage(element) ||
  (!curbcut.is(element, `${OWNS_KEYS}, ${curbcut.NATIVE}, ${curbcut.WIDGET}, [tabindex='0']`) &&
    [...document.querySelectorAll("main, [role=main], h1")].some((e) => element.contains(e)));

const listening = () => [...hand.heard.keys()].filter((e) => hand.hears(e, KEY_EVENT));

/** Where to press keys: on the page, and on a plain control in each page-wide block that listens. */
export function keyScopes() {
  const places = listening()
    .filter(isPageWide)
    .flatMap((scope) =>
      controls.isPage(scope)
        ? (document.body ?? [])
        : (curbcut
            .all("a[href], button", scope)
            .find((e) => curbcut.isLive(e) && !curbcut.closest(e, OWNS_KEYS)) ?? []),
    );
  return [...new Set(places)].map(controls.describe);
}

export function focusedKeys() {
  const message = "It listens for keys, which reach it only while focus is on it or in it.";
  return hand
    .fewOfEach(
      listening().filter((e) => !isPageWide(e)),
      1,
    )
    .map((element) => curbcut.pass(element, "2.1.4", "active-on-focus", message));
}

/** As a US keyboard sends it. Says whether the page cancelled it. @param {Element} target @param {string} key */
const strike = (target, key) => {
  const shiftKey = key.length === 1 && SHIFTED.includes(key);
  const place = key.length === 1 ? (shiftKey ? SHIFTED : PLAIN).indexOf(key) : -1;
  const base = PLAIN[place]?.toUpperCase();
  const [code, keyCode] =
    place < 0
      ? [key, key === "Escape" ? 27 : 135]
      : (PUNCTUATION[place - 36] ?? [(place < 26 ? "Key" : "Digit") + base, base.charCodeAt(0)]);
  const init = { key, code, keyCode, shiftKey, bubbles: true, cancelable: true, composed: true };
  const typed = { ...init, keyCode: key.charCodeAt(0), charCode: key.charCodeAt(0) };
  const free =
    target.dispatchEvent(new KeyboardEvent("keydown", init)) &&
    (place < 0 || target.dispatchEvent(new KeyboardEvent("keypress", typed)));
  target.dispatchEvent(new KeyboardEvent("keyup", init));
  return !free;
};

/**
 * The keys that the page answers.
 * @param {string} name where focus is to be
 * @param {string[]} only the keys to press; all if empty
 */
export async function pressKeys(name, only) {
  const target = controls.named(name);
  if (!target) return [];
  const rest = () => {
    /** @type {HTMLElement | null} */ (curbcut.activeElement())?.blur?.();
    target.focus({ preventScroll: true });
  };
  rest();
  // What any key does, such as noting that a keyboard is in use, is no shortcut.
  await recorder.of(() => strike(target, "F24"));
  recorder.ignore(await recorder.of(() => strike(target, "F24")));
  /** @type {{key: string, effect: string, seen: boolean}[]} */
  const answered = [];
  for (const keys of only.length > 0 ? only : ALL_KEYS) {
    if (keys.length > 1 && answered.some(({ key }) => key.length === 1 && keys.includes(key))) {
      continue;
    }
    let cancelled = false;
    const changes = await recorder.of(() =>
      [...keys].forEach((key) => (cancelled = strike(target, key))),
    );
    if (changes.length === 0 && !cancelled) continue;
    const seen = changes.some(({ aspect }) => aspect !== "request" && !aspect.startsWith("@data-"));
    answered.push({ key: keys, effect: recorder.describe(changes), seen });
    await recorder.of(() => strike(curbcut.activeElement() ?? target, "Escape"));
    rest();
  }
  return answered;
}
