// Presses the printable keys with focus outside any widget.

import * as curbcut from "curbcut";
import { awaitAnswer, changesFrom, ignore, noteLeft, watchChanges } from "../input/changes.js";
import { fewAlike, handling } from "../input/handlers.js";
import { endSliceIfDue, inSlices } from "../slices.js";

const KEY_EVENT = /^key(down|press|up)$/;
const OWNS_KEYS = `input, textarea, select, [contenteditable], ${curbcut.withRole(
  "application dialog listbox menu menubar grid tree treegrid tablist combobox textbox toolbar",
)}`;
const MAIN = "main, [role=main], h1";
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

/** Other keyboards have keys for the letters that the page is written in. */
const ownLetters = () =>
  [
    ...new Set(
      document.body?.innerText
        .toLowerCase()
        .match(/(?![a-z])[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}]/gu),
    ),
  ].slice(0, 80);

/** @param {Element} element */
const isPageWide = (element) =>
  curbcut.isPage(element) ||
  (!curbcut.is(element, `${OWNS_KEYS}, ${curbcut.NATIVE}, ${curbcut.WIDGET}, [tabindex='0']`) &&
    element.matches(`${MAIN}, :has(${MAIN})`));

/** Where to press keys: on the page, and on a plain control in each page-wide block that listens. */
export function keyScopes() {
  const places = handling(KEY_EVENT)
    .filter(isPageWide)
    .flatMap((scope) =>
      curbcut.isPage(scope)
        ? (document.body ?? [])
        : (curbcut
            .all("a[href], button", scope)
            .find((e) => curbcut.isLive(e) && !curbcut.closest(e, OWNS_KEYS)) ?? []),
    );
  return [...new Set(places)].map(curbcut.identify);
}

/** One of each kind of element that hears keys only while focus is on it or in it. */
export const keyWidgets = () =>
  fewAlike(handling(KEY_EVENT).filter((e) => !isPageWide(e))).map(curbcut.identify);

/** As a US keyboard sends it. Says whether the page cancelled it. @param {Element} target @param {string} key */
const sendCharacter = (target, key) => {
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
    (key.length > 1 || target.dispatchEvent(new KeyboardEvent("keypress", typed)));
  target.dispatchEvent(new KeyboardEvent("keyup", init));
  return !free;
};

/** @param {HTMLElement} target @param {string[]} toPress */
async function answeredKeys(target, toPress) {
  const refocus = () => {
    /** @type {HTMLElement | null} */ (curbcut.activeElement())?.blur?.();
    target.focus({ preventScroll: true });
  };
  refocus();
  // What any key does, such as noting that a keyboard is in use, is no shortcut.
  await changesFrom(() => sendCharacter(target, "F24"), awaitAnswer);
  ignore(await changesFrom(() => sendCharacter(target, "F24"), awaitAnswer));
  /** @type {{key: string, changes: InputChange[]}[]} */
  const answered = [];
  // One recording serves for as long as nothing happens.
  let watch = watchChanges();
  for (const keys of toPress) {
    if (keys.length > 1 && answered.some(({ key }) => key.length === 1 && keys.includes(key))) {
      continue;
    }
    await endSliceIfDue();
    const cancelled = [...keys].map((key) => sendCharacter(target, key)).at(-1);
    await awaitAnswer();
    const changes = noteLeft(watch.read());
    if (changes.length === 0 && !cancelled) continue;
    watch.stop();
    answered.push({ key: keys, changes });
    sendCharacter(curbcut.activeElement() ?? target, "Escape");
    await awaitAnswer();
    refocus();
    await awaitAnswer();
    watch = watchChanges();
  }
  watch.stop();
  return answered;
}

/**
 * The keys that the page answers. Java: `Shortcuts.Key`.
 * @param {string} name where focus is to be
 * @param {string[]} only the keys to press; all if empty
 */
export const pressKeys = (name, only) =>
  inSlices(async () => {
    const target = curbcut.named(name);
    return target
      ? answeredKeys(target, only.length > 0 ? only : [...ALL_KEYS, ...ownLetters()])
      : [];
  });
