// Finds and tries the controls that might stop something.

import * as curbcut from "curbcut";
import { pageClock } from "./clock.js";

const MOST_TRIED = 14;
const OPENS_MORE = /setting|option|preference|control|accessib|display|menu/i;
const NAMING_ATTRIBUTES = ["aria-label", "title", "alt"];

/** @param {Element} control */
const leadsAway = (control) =>
  curbcut.is(control, "a[href]:not([href^='#'], [href^='javascript:' i], [href=''], [onclick])");

/** The box around something that also holds its own controls. @param {Element} element */
const widgetOf = (element) => {
  let widget = element;
  for (let level = 0; level < 3; level++) {
    const up = curbcut.parent(widget);
    if (!up || (level > 0 && curbcut.is(up, "body, main"))) break;
    widget = up;
  }
  return widget;
};

/** @type {PageSwitches} */
export const pageSwitches = {
  operated: false,

  all: () =>
    /** @type {HTMLElement[]} */ (
      curbcut.all(
        `button, a, summary, input:not([type=hidden]), select, label:has(input), label[for], [onclick], [tabindex], ${curbcut.WIDGET},` +
          " [class*=pause i], [id*=pause i], [class*=mute i], [id*=mute i]",
      )
    ).filter(
      (control) =>
        control instanceof HTMLElement &&
        !leadsAway(control) &&
        !(control instanceof HTMLLabelElement && control.control?.checkVisibility()) &&
        control.getElementsByTagName("*").length < 12 &&
        curbcut.isLive(control),
    ),

  name(control) {
    const labels = [
      ...(control.ariaLabelledByElements ?? []),
      ...Array.from(/** @type {HTMLInputElement} */ (control).labels ?? []),
    ];
    const parts = [control, ...control.querySelectorAll("img, svg")].flatMap((part) =>
      NAMING_ATTRIBUTES.map((name) => part.getAttribute(name)),
    );
    const value =
      curbcut.is(control, "[type=button], [type=submit]") && control.getAttribute("value");
    const texts = [control, ...labels].map((part) => part.textContent);
    return curbcut.squeeze([...parts, value, ...texts].filter(Boolean).join(" "));
  },

  named: (words) =>
    pageSwitches.all().filter((control) => {
      const markup = [control, ...control.children].map(
        (e) => `${e.id} ${e.getAttribute("class")}`,
      );
      return words.test(`${pageSwitches.name(control)} ${markup.join(" ").replace(/[-_]/g, " ")}`);
    }),

  async operate(control) {
    pageSwitches.operated = true;
    if (control instanceof HTMLInputElement && control.type === "range") {
      control.value = control.min || "0";
    } else if (control instanceof HTMLSelectElement) {
      const off = [...control.options].find((o) => /off|never|none|manual|pause/i.test(o.text));
      if (off) off.selected = true;
    } else {
      for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
        control.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true }));
      }
      control.click();
      return pageClock.flush();
    }
    for (const type of ["input", "change"])
      control.dispatchEvent(new Event(type, { bubbles: true }));
    return pageClock.flush();
  },

  async tryOn(subjects, words, wait) {
    if (!subjects.length) return;
    const widgets = subjects.map(({ element }) => widgetOf(element));
    const tried = new Set();
    while (tried.size < MOST_TRIED) {
      const going = subjects.filter((subject) => !subject.stoppedBy);
      if (!going.length) return;
      // Listed afresh each time, since a control may have opened a panel with more.
      const near = pageSwitches.all().filter((c) => widgets.some((w) => curbcut.contains(w, c)));
      const control = [
        ...pageSwitches.named(words),
        ...pageSwitches.named(OPENS_MORE),
        ...near,
      ].find(
        (likely) =>
          !tried.has(likely) && !(likely instanceof HTMLInputElement && likely.type === "text"),
      );
      if (!control) return;
      tried.add(control);
      await pageSwitches.operate(control);
      // What is under way may come to rest first.
      await wait(1000);
      const since = pageClock.now;
      const patience = Math.max(...going.map((subject) => subject.patience));
      const allGoOn = () => going.every((subject) => subject.goesOn(since));
      while (pageClock.now < since + patience && !allGoOn()) await wait(500);
      for (const subject of going) if (!subject.goesOn(since)) subject.stoppedBy = control;
    }
  },
};
