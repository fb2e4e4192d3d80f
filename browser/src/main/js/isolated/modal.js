// Finds the modal dialog that a page opens as it loads, and the ways to close it.

import * as curbcut from "curbcut";

/** Words of the buttons that leave a dialog, as opposed to those that lead deeper into it. */
const CLOSING = /close|dismiss|reject|decline|accept|agree|allow|got it|no,? thanks|^ok|^[×✕x]$/i;

function current() {
  return curbcut.all("dialog:modal, [aria-modal=true i]").findLast(curbcut.isVisible);
}

export function openModal() {
  const modal = current();
  return modal && curbcut.selector(modal);
}

/** The dialog's buttons, the likeliest to close it first. */
export function closers() {
  const modal = current();
  const css = "button, [role=button i], input[type=button], input[type=submit], a[href='#']";
  /** @param {Element} button */
  const closes = (button) =>
    Number(CLOSING.test(button.getAttribute("aria-label") ?? curbcut.text(button)));
  return (modal ? curbcut.all(css, modal) : [])
    .filter(curbcut.isLive)
    .sort((a, b) => closes(b) - closes(a))
    .map(curbcut.selector);
}

/** Those of the selectors whose elements lie outside the dialog. @param {string} modal @param {string[]} selectors */
export function outside(modal, selectors) {
  const dialog = curbcut.resolve(modal);
  return selectors.filter((selector) => {
    for (const steps = selector.split(" >>> "); steps.length > 0; steps.pop()) {
      const element = curbcut.resolve(steps.join(" >>> "));
      if (element) return !dialog || !curbcut.contains(dialog, element);
    }
    return false;
  });
}
