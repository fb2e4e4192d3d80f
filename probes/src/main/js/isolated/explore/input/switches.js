// Finds and works the controls that may turn a kind of input off.

import * as curbcut from "curbcut";
import { inSlices } from "../slices.js";
import { changesLeftBy } from "./changes.js";
import { clickables, contextOf, leavesPage, operate, wordsOf } from "./controls.js";

const TOGGLE = `input[type=checkbox], input[type=radio]:not(:checked), select, ${curbcut.withRole(
  "switch checkbox menuitemcheckbox",
)}, [aria-pressed]`;
const SETTINGS = /\b(settings?|preferences|options|accessibility|customi[sz]e|controls)\b/i;
const CHANGING = /\b(off|disabled?|deactivate|remap|rebind|reassign|customi[sz]e|change)\b/i;

const FIELD =
  "input:not([type=checkbox], [type=radio], [type=button]), textarea, [contenteditable]";
const BUTTON = "button:not(form button:not([type=button])), input[type=button], [role~=button i]";
const STATUS = "[aria-live], [role~=status i]";
const MAX_OPENERS = 4;

/** @param {Element} element @param {RegExp} topic */
const isNamedOpener = (element, topic) =>
  SETTINGS.test(wordsOf(element)) || topic.test(wordsOf(element));

/** Buttons and links within the page that may open its settings, those named for that first. @param {RegExp} topic */
function openers(topic) {
  const all = clickables()
    .filter((e) => curbcut.isLive(e) && !curbcut.is(e, `${TOGGLE}, input:not([type=button])`))
    .filter((e) => !leavesPage(e));
  const others = all.filter((e) => curbcut.is(e, BUTTON) && !isNamedOpener(e, topic));
  return [
    all.filter((e) => isNamedOpener(e, topic)),
    curbcut.fewOfEach(others, curbcut.kindOf),
  ].flatMap((some) => some.slice(0, MAX_OPENERS));
}

/**
 * The ways to try, likeliest first: each is a control, after the one that brings it up, if any.
 * @param {string} words a pattern for what the switch is about
 */
async function switchesAbout(words) {
  const topic = new RegExp(words, "i");
  const seen = new Set();
  /** @type {Map<Element, {opener: string, via: string, control: string, shown: boolean, named: boolean, rank: number}>} */
  const found = new Map();
  /** @param {string} opener @param {boolean} signposted whether its name leads a user there @param {string} via the label of the opener */
  const collect = (opener, signposted, via) => {
    for (const control of clickables()) {
      const shown = [control, ...(Reflect.get(control, "labels") ?? [])].some(curbcut.isRendered);
      if (found.has(control) && (seen.has(control) || !shown)) continue;
      if (shown) seen.add(control);
      if (curbcut.destination(control) || curbcut.is(control, "textarea, summary")) continue;
      const toggle = curbcut.is(control, TOGGLE);
      if (!toggle && curbcut.is(control, "input:not([type=button])")) continue;
      const label = wordsOf(control);
      const near = topic.test(contextOf(control));
      const named = topic.test(label) || (near && CHANGING.test(label));
      if (!toggle && !named && !(shown && curbcut.is(control, BUTTON))) continue;
      const rank = named ? Number(!toggle) : toggle ? (near ? 2 : 3) : 4;
      const name = curbcut.nameOf(control);
      found.set(control, {
        opener,
        via: shown ? via : "",
        control: name,
        shown: shown && signposted,
        named,
        rank,
      });
    }
  };
  collect("", true, "");
  const pressed = openers(topic);
  for (const opener of pressed) {
    const signposted = isNamedOpener(opener, topic);
    const label = wordsOf(opener);
    await changesLeftBy(() => operate(opener));
    collect(curbcut.nameOf(opener), signposted, label);
  }
  // The rows of a table each have a checkbox of one kind.
  const switches = curbcut
    .fewOfEach([...found], ([e, { rank }]) => (rank < 3 ? e : curbcut.kindOf(e)), 4)
    .map(([, way]) => way)
    .sort((a, b) => a.rank - b.rank);
  return [{ switches, opened: pressed.length > 0 }];
}

const shownContent = () =>
  curbcut.visible(curbcut.walk().filter((e) => curbcut.isTabbable(e) || curbcut.ownText(e) !== ""));

/**
 * Works a control, and says what it did that a switch does not. Many pages ignore input while a
 * field has focus or a panel is open, and that turns nothing off. Java: `Switches.SideEffect`.
 * @param {Element} control
 */
async function sideEffectOf(control) {
  const before = new Set(shownContent());
  const changes = await changesLeftBy(() => operate(control));
  const focused = changes.some(({ aspect }) => aspect === "focus") && curbcut.activeElement();
  const isToggle = curbcut.is(control, TOGGLE);
  // A switch may change its own label, tell of that, or give way to its opposite.
  const isOwn = (/** @type {Element | null} */ e) =>
    e !== null &&
    (curbcut.contains(control, e) ||
      curbcut.closest(e, STATUS) !== null ||
      (!isToggle && curbcut.is(e, BUTTON) && e.parentElement === control.parentElement));
  const revealed = shownContent().filter((e) => !before.has(e) && !isOwn(e));
  if ((focused && curbcut.is(focused, FIELD)) || revealed.some(curbcut.isTabbable)) return "OPENS";
  const alters = !isToggle && !changes.every(({ name }) => name && isOwn(curbcut.named(name)));
  return revealed.length > 0 || alters ? "ALTERS" : "NONE";
}

/**
 * Works the control, saves the choice if its panel asks for that, and closes the panel.
 * @param {string} name @param {string} opener
 */
async function work(name, opener) {
  const first = opener && curbcut.named(opener);
  if (first) await changesLeftBy(() => operate(first));
  const control = curbcut.named(name);
  if (!control) return "NONE";
  const sideEffect = await sideEffectOf(control);
  const panel = curbcut.closest(control, "form, dialog, [role~=dialog i]");
  const buttons = panel ? curbcut.all("button, [type=submit]", panel) : [];
  const save =
    buttons.find((button) => /\b(save|apply|done|ok)\b/i.test(wordsOf(button))) ??
    buttons.find(
      (e) => e !== control && curbcut.is(e, "form :is(button:not([type]), [type=submit])"),
    );
  if (save) await changesLeftBy(() => operate(save));
  // A page may ignore input for as long as any dialog is open, whatever was chosen in it.
  if (panel instanceof HTMLDialogElement) panel.close();
  if (first) await changesLeftBy(() => curbcut.sendKey(control, "keydown", "Escape"));
  return sideEffect;
}

/** Java: `Switches.Listed`. @param {string} words */
export const findSwitches = (words) => inSlices(() => switchesAbout(words));

/** @param {string} name @param {string} opener */
export const flip = (name, opener) =>
  inSlices(() => work(name, opener).then((sideEffect) => [sideEffect]));

/** What suggests a switch that could not be tried here. Java: `SwitchTrials.Hint`. @param {string} words */
export function hint(words) {
  const topic = new RegExp(words, "i");
  const link = curbcut
    .all("a[href]:not([href^='#'])")
    .find(
      (a) =>
        curbcut.destination(a) &&
        /\b(settings|preferences|shortcuts|hotkeys)\b/i.test(
          `${wordsOf(a)} ${a.getAttribute("href")}`,
        ) &&
        !/cookie|privacy|e-?mail/i.test(wordsOf(a)),
    );
  if (link) return { source: "link", text: wordsOf(link) };
  const sentence = (document.body?.innerText ?? "")
    .split(/[.!?\n]/)
    .find((s) => topic.test(s) && CHANGING.test(s) && !/\b(not|cannot|no|never)\b/i.test(s));
  return sentence ? { source: "sentence", text: curbcut.cut(sentence.trim()) } : null;
}
