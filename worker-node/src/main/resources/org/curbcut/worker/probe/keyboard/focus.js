// Follows focus from key to key.

/* global controls */
/* exported begin, whereIsFocus, takeFocus, tabbables, newTabbable, modalIsOpen, pageText */

const EMBEDDED = "iframe, frame, object, embed";
const DIALOG = "dialog, [role~=dialog i], [role~=alertdialog i], [aria-modal=true i]";
const FIELD =
  "textarea, select, input:not([type=button], [type=submit], [type=reset], [type=image])";

/** The element that last received focus since `whereIsFocus`. @type {Element | null} */
let received = null;
/** @type {KeyboardEvent | null} */
let lastKey = null;
/** @type {Set<Element>} */
let known = new Set();
/** The blur with which Tab took focus out of the page. @type {Event | null} */
let departure = null;
let recalled = false;
let begun = false;

const liveTabbables = () =>
  curbcut.walk().filter((element) => controls.isTabbable(element) && controls.isLive(element));

/** Starts listening, and names the controls before anything moves them. */
function begin() {
  if (begun) return;
  begun = true;
  const all = curbcut.walk();
  // Focus events that stay within a shadow root never reach the window.
  for (const root of [window, ...all.flatMap((element) => curbcut.shadowRoot(element) ?? [])]) {
    root.addEventListener(
      "focus",
      (event) => {
        const [target] = event.composedPath();
        if (!(target instanceof Element)) return;
        received = target;
        // From within the blur handler, a script stops focus leaving; later, it may be too late.
        recalled ||= departure?.eventPhase === Event.NONE;
      },
      true,
    );
  }
  addEventListener("keydown", (event) => (lastKey = event), true);
  addEventListener(
    "blur",
    (event) => {
      const byTab =
        lastKey?.key === "Tab" && !lastKey.defaultPrevented && lastKey.eventPhase === Event.NONE;
      if (byTab && !received && !curbcut.frame && !event.relatedTarget) departure ??= event;
    },
    true,
  );
  all
    .filter((element) => controls.is(element, `${controls.NATIVE}, [tabindex]`))
    .forEach(controls.name);
  known = new Set(liveTabbables());
}

/** Whether Enter may do something other than leave the page or edit a value. @param {Element} element */
const isButton = (element) => {
  if (controls.is(element, `${FIELD}, ${EMBEDDED}, audio, video`)) return false;
  const destination = controls.destination(element);
  return (
    destination === null ||
    controls.is(element, "[href^='#'], [onclick], [role], [aria-haspopup], [aria-controls]")
  );
};

/**
 * Where focus is once the page has answered the last key; null if it is nowhere in this frame.
 * @param {boolean} finish whether to skip to the end of transitions too
 */
async function whereIsFocus(finish) {
  await (finish ? controls.finish() : controls.hurry());
  const active = curbcut.activeElement();
  const held = active && (active instanceof HTMLAreaElement || curbcut.isRendered(active));
  const element = held ? active : received && curbcut.isRendered(received) ? received : null;
  const untouched = !received && !lastKey?.defaultPrevented;
  const wasRecalled = recalled;
  received = lastKey = departure = null;
  recalled = false;
  return (
    element && {
      element: controls.describe(element),
      dropped: !held,
      untouched,
      recalled: wasRecalled,
      embedded: controls.is(element, EMBEDDED),
      operable: controls.is(element, `${controls.NATIVE}, ${controls.WIDGET}, [onclick]`),
      button: isButton(element),
      field: controls.is(element, FIELD),
      in_dialog: curbcut.closest(element, DIALOG) !== null,
      destination: controls.destination(element),
    }
  );
}

/** Says whether the element took focus and kept it. @param {string} name */
async function takeFocus(name) {
  const element = controls.named(name);
  element?.focus?.();
  await controls.hurry();
  return element !== null && curbcut.activeElement() === element;
}

/** What the markup puts in the Tab order, less radio buttons, which share one stop. */
function tabbables() {
  return liveTabbables()
    .filter((element) => !controls.is(element, `${EMBEDDED}, input[type=radio]`))
    .map(controls.name);
}

/** The first control to have appeared since the last call. */
function newTabbable() {
  const now = liveTabbables();
  const first = now.find((element) => !known.has(element));
  known = new Set(now);
  return first && controls.name(first);
}

function modalIsOpen() {
  return controls.modal() !== null;
}

/** The text that a user can read, or hears as a control's label or description. */
function pageText() {
  return curbcut.walk().flatMap((element) => {
    const shadow = curbcut.shadowRoot(element);
    const blocks = element === document.body ? [element] : [...(shadow?.children ?? [])];
    const hints = ["title", "placeholder", "aria-label", "aria-description", "aria-keyshortcuts"];
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const texts = [
      ...blocks
        .filter(curbcut.isRendered)
        .map((block) => /** @type {HTMLElement} */ (block).innerText),
      ...hints.map((hint) => element.getAttribute(hint)),
      ...(element.getAttribute("aria-describedby")?.split(/\s+/) ?? []).map(
        (id) => root.getElementById(id)?.textContent,
      ),
    ].filter(Boolean);
    return texts.length > 0 && curbcut.isRendered(element) ? texts : [];
  });
}
