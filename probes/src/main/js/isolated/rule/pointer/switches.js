// Finds and works the controls that may turn a kind of input off.

import * as curbcut from "curbcut";
import { controls } from "../keyboard/controls.js";
import { hand } from "./hand.js";
import { recorder } from "./recorder.js";

const TOGGLE = `input[type=checkbox], input[type=radio]:not(:checked), select, ${curbcut.withRole(
  "switch checkbox menuitemcheckbox",
)}, [aria-pressed]`;
const SETTINGS = /\b(settings?|preferences|options|accessibility|customi[sz]e|controls)\b/i;
const CHANGING = /\b(off|disabled?|deactivate|remap|rebind|reassign|customi[sz]e|change)\b/i;

/** Buttons and links within the page that may open its settings. @param {RegExp} topic */
const openers = (topic) =>
  hand
    .clickables()
    .filter((e) => curbcut.isLive(e) && !curbcut.is(e, `${TOGGLE}, input:not([type=button])`))
    .filter((e) => !controls.destination(e)?.match(/^[^#]*$/))
    .filter((e) => SETTINGS.test(hand.label(e)) || topic.test(hand.label(e)));

/**
 * The ways to try, likeliest first: each is a control, after the one that brings it up, if any.
 * @param {string} words a pattern for what the switch is about
 */
export async function findSwitches(words) {
  const topic = new RegExp(words, "i");
  /** @type {Map<Element, {opener: string, control: string, shown: boolean, rank: number}>} */
  const found = new Map();
  /** @param {string} opener */
  const collect = (opener) => {
    for (const control of hand.clickables()) {
      const shown = [control, ...(Reflect.get(control, "labels") ?? [])].some(curbcut.isRendered);
      if (found.has(control) && (found.get(control)?.shown || !shown)) continue;
      if (controls.destination(control) || curbcut.is(control, "textarea, summary")) continue;
      const toggle = curbcut.is(control, TOGGLE);
      if (!toggle && curbcut.is(control, "input:not([type=button])")) continue;
      const label = hand.label(control);
      const near = topic.test(hand.context(control));
      const named = topic.test(label) || (near && CHANGING.test(label));
      if (!toggle && !named) continue;
      const rank = (named ? 0 : near ? 2 : 4) + (toggle ? 0 : 1);
      found.set(control, { opener, control: controls.name(control), shown, rank });
    }
  };
  collect("");
  for (const opener of openers(topic).slice(0, 4)) {
    await recorder.of(() => hand.operate(opener));
    collect(controls.name(opener));
  }
  return [...found.values()].sort((a, b) => a.rank - b.rank);
}

/** Works the control, saves the choice if its panel asks for that, and closes the panel. @param {string} name @param {string} opener */
export async function flip(name, opener) {
  const first = opener && controls.named(opener);
  if (first) await recorder.of(() => hand.operate(first));
  const control = controls.named(name);
  if (!control) return;
  await recorder.of(() => hand.operate(control));
  const panel = curbcut.closest(control, "form, dialog, [role~=dialog i]");
  const save = (panel ? curbcut.all("button, [type=submit]", panel) : []).find((button) =>
    /\b(save|apply|done|ok)\b/i.test(hand.label(button)),
  );
  if (save) await recorder.of(() => hand.operate(save));
  // A page may ignore input for as long as any dialog is open, whatever was chosen in it.
  if (panel instanceof HTMLDialogElement) panel.close();
  const escape = { key: "Escape", keyCode: 27, bubbles: true, composed: true };
  if (first) await recorder.of(() => control.dispatchEvent(new KeyboardEvent("keydown", escape)));
}

/** What suggests a switch that could not be tried here; null if nothing does. @param {string} words */
export function pointsElsewhere(words) {
  const topic = new RegExp(words, "i");
  const link = curbcut
    .all("a[href]:not([href^='#'])")
    .find(
      (a) =>
        controls.destination(a) &&
        /\b(settings|preferences|shortcuts|hotkeys)\b/i.test(hand.label(a)) &&
        !/cookie|privacy|e-?mail/i.test(hand.label(a)),
    );
  if (link) return `the link "${hand.label(link)}" leads to a way to turn it off`;
  const sentence = (document.body?.innerText ?? "")
    .split(/[.!?\n]/)
    .find((s) => topic.test(s) && CHANGING.test(s) && !/\b(not|cannot|no|never)\b/i.test(s));
  if (sentence) return `"${curbcut.cut(sentence.trim())}" describes a way to turn it off`;
  return hand.isEnglish() ? null : "the page, which is not in English, names a way to turn it off";
}
