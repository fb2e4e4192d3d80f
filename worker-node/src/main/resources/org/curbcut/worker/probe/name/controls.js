// Lists what is, or behaves like, a control in a frame. The fields are those of Control.

/* exported controls */

const NATIVE = `a[href], area[href], button, input:not([type=hidden i]), select, textarea, summary,
  [contenteditable]:not([contenteditable=false i])`;
const WIDGETS =
  `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option
  treeitem textbox searchbox combobox slider spinbutton scrollbar gridcell`
    .split(/\s+/)
    .map((role) => `[role~=${role} i]`)
    .join();
const REAL = `${NATIVE}, ${WIDGETS}, label, audio[controls], video[controls]`;
const STATEFUL = "[aria-expanded], [aria-pressed], [aria-checked], [aria-selected]";

/**
 * @param {string[]} pointed the targets of pointer listeners
 * @param {string[]} keyed the targets of key listeners
 */
function controls(pointed, keyed) {
  const pointer = new Set(pointed.map(curbcut.resolve));
  const keys = new Set(keyed.map(curbcut.resolve));
  const prefix = curbcut.frame ? `${curbcut.frame.owner} >>> ` : "";
  const global = ["window", "document"].some((target) => pointed.includes(prefix + target));
  const all = curbcut.walk();
  const modal = all.some(
    (e) => e.matches("dialog, [role$=dialog], [aria-modal=true]") && curbcut.isVisible(e),
  );
  /** @type {Set<Element>} */
  const holders = new Set();
  for (const real of all.filter((e) => e.matches(REAL))) {
    for (let e = curbcut.parent(real); e && !holders.has(e); e = curbcut.parent(e)) holders.add(e);
  }

  /** @param {Element | null} element @returns {boolean} */
  const heard = (element) =>
    element ? pointer.has(element) || heard(curbcut.parent(element)) : global;

  return all.flatMap((element) => {
    if (element.matches("html, body, option") || !isShown(element)) return [];
    const frame = element.matches("iframe, frame");
    const tabbable = isTabbable(element);
    const hand = showsHand(element);
    const listens = pointer.has(element) || keys.has(element);
    const scripted =
      (listens || ((hand || tabbable) && heard(element))) &&
      !frame &&
      !holders.has(element) &&
      !curbcut.closest(element, REAL) &&
      curbcut.isVisible(element);
    if (!frame && !scripted && !element.matches(`${NATIVE}, [role], [tabindex]`)) return [];
    return {
      element: curbcut.describe(element),
      builtin: element.matches(NATIVE),
      frame,
      source: frame ? frameSource(element) : "",
      tabbable: tabbable && (!frame || curbcut.isVisible(element)),
      hidden: Boolean(curbcut.frame?.concealed || curbcut.closest(element, "[aria-hidden=true i]")),
      modal,
      scripted,
      inviting: tabbable && (hand || keys.has(element)) && !element.hasAttribute("role"),
      toggle: heard(element) && mayToggle(element),
      attributes: element.getAttributeNames().filter((name) => element.getAttribute(name)?.trim()),
      supplies_state: element.matches(
        "select, input:is([type=checkbox i], [type=radio i], [type=range i], [list])",
      ),
      text: scripted ? (element.textContent ?? "").replace(/\s+/g, " ").trim() : "",
    };
  });
}

/** An area has no box of its own. @param {Element} element */
function isShown(element) {
  return element.localName === "area" || curbcut.isRendered(element);
}

/** @param {Element} element */
function isTabbable(element) {
  const { tabIndex } = /** @type {HTMLElement} */ (element);
  return (
    element.matches(`${NATIVE}, iframe, frame, [tabindex]`) &&
    (tabIndex >= 0 || element.matches("[contenteditable]:not([tabindex])")) &&
    !element.matches(":disabled") &&
    !curbcut.closest(element, "[inert]")
  );
}

/** Whether the hand cursor starts here; descendants only inherit it. @param {Element} element */
function showsHand(element) {
  if (getComputedStyle(element).cursor !== "pointer") return false;
  const above = curbcut.parent(element);
  return !above || getComputedStyle(above).cursor !== "pointer";
}

/** @param {Element} frame */
function frameSource(frame) {
  return frame.getAttribute("srcdoc") ?? /** @type {HTMLIFrameElement} */ (frame).src;
}

/** Whether its state is the author's job, and activation might change it. @param {Element} element */
function mayToggle(element) {
  const left = `:disabled, [aria-disabled=true i], [aria-readonly=true i], select, textarea, summary,
    input:not([type=button i]), [popovertarget], [commandfor], [aria-selected=true i],
    [role$=radio i][aria-checked=true i], [role=combobox i], [role=gridcell i], [role=row i]`;
  if (element.matches(left) || !curbcut.isVisible(element)) return false;
  if (element.matches("a[href]:not([href^='#'])")) return false;
  if (element.matches(STATEFUL)) return element.matches(REAL);
  const submits = element instanceof HTMLButtonElement && element.form && element.type !== "button";
  return !submits && element.matches("button, input, a[href], [role=button i], [role=tab i]");
}
