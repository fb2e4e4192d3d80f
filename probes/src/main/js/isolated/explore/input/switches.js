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

/** Buttons and links within the page that may open its settings. @param {RegExp} topic */
const openers = (topic) =>
  clickables()
    .filter((e) => curbcut.isLive(e) && !curbcut.is(e, `${TOGGLE}, input:not([type=button])`))
    .filter((e) => !leavesPage(e))
    .filter((e) => SETTINGS.test(wordsOf(e)) || topic.test(wordsOf(e)));

/**
 * The ways to try, likeliest first: each is a control, after the one that brings it up, if any.
 * @param {string} words a pattern for what the switch is about
 */
async function switchesAbout(words) {
  const topic = new RegExp(words, "i");
  /** @type {Map<Element, {opener: string, control: string, shown: boolean, rank: number}>} */
  const found = new Map();
  /** @param {string} opener */
  const collect = (opener) => {
    for (const control of clickables()) {
      const shown = [control, ...(Reflect.get(control, "labels") ?? [])].some(curbcut.isRendered);
      if (found.has(control) && (found.get(control)?.shown || !shown)) continue;
      if (curbcut.destination(control) || curbcut.is(control, "textarea, summary")) continue;
      const toggle = curbcut.is(control, TOGGLE);
      if (!toggle && curbcut.is(control, "input:not([type=button])")) continue;
      const label = wordsOf(control);
      const near = topic.test(contextOf(control));
      const named = topic.test(label) || (near && CHANGING.test(label));
      if (!toggle && !named) continue;
      const rank = (named ? 0 : near ? 2 : 4) + (toggle ? 0 : 1);
      found.set(control, { opener, control: curbcut.nameOf(control), shown, rank });
    }
  };
  collect("");
  const pressed = openers(topic).slice(0, 4);
  for (const opener of pressed) {
    await changesLeftBy(() => operate(opener));
    collect(curbcut.nameOf(opener));
  }
  const switches = [...found.values()].sort((a, b) => a.rank - b.rank);
  return [{ switches, opened: pressed.length > 0 }];
}

/** Works the control, saves the choice if its panel asks for that, and closes the panel. @param {string} name @param {string} opener */
async function work(name, opener) {
  const first = opener && curbcut.named(opener);
  if (first) await changesLeftBy(() => operate(first));
  const control = curbcut.named(name);
  if (!control) return;
  await changesLeftBy(() => operate(control));
  const panel = curbcut.closest(control, "form, dialog, [role~=dialog i]");
  const save = (panel ? curbcut.all("button, [type=submit]", panel) : []).find((button) =>
    /\b(save|apply|done|ok)\b/i.test(wordsOf(button)),
  );
  if (save) await changesLeftBy(() => operate(save));
  // A page may ignore input for as long as any dialog is open, whatever was chosen in it.
  if (panel instanceof HTMLDialogElement) panel.close();
  if (first) await changesLeftBy(() => curbcut.sendKey(control, "keydown", "Escape"));
}

/** Java: `Switches.Listed`. @param {string} words */
export const findSwitches = (words) => inSlices(() => switchesAbout(words));

/** @param {string} name @param {string} opener */
export const flip = (name, opener) => inSlices(() => work(name, opener).then(() => []));

/** What suggests a switch that could not be tried here. Java: `SwitchTrials.Hint`. @param {string} words */
export function hint(words) {
  const topic = new RegExp(words, "i");
  const link = curbcut
    .all("a[href]:not([href^='#'])")
    .find(
      (a) =>
        curbcut.destination(a) &&
        /\b(settings|preferences|shortcuts|hotkeys)\b/i.test(wordsOf(a)) &&
        !/cookie|privacy|e-?mail/i.test(wordsOf(a)),
    );
  if (link) return { source: "link", text: wordsOf(link) };
  const sentence = (document.body?.innerText ?? "")
    .split(/[.!?\n]/)
    .find((s) => topic.test(s) && CHANGING.test(s) && !/\b(not|cannot|no|never)\b/i.test(s));
  if (sentence) return { source: "sentence", text: curbcut.cut(sentence.trim()) };
  const { lang } = document.documentElement;
  return /^(en\b|$)/i.test(lang) ? null : { source: "language", text: lang };
}
