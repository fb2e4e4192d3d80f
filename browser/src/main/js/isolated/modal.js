// Finds the modal dialog that a page opens as it loads, and the ways to close it.

import * as curbcut from "curbcut";

export function openModal() {
  const modal = curbcut.declaredModal();
  return modal && curbcut.selector(modal);
}

/** The dialog's buttons, the likeliest to close it first. */
export function closers() {
  const modal = curbcut.declaredModal();
  return modal ? curbcut.closers(modal).map(curbcut.selector) : [];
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
