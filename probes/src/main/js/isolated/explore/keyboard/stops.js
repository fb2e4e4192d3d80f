// Describes the elements that can take focus.

import * as curbcut from "curbcut";

const MIN_BAR = 64;
const FIELD =
  "textarea, select, input:not([type=button], [type=submit], [type=reset], [type=image])";

/** In the flat tree, nearest first. @param {Element} element */
export const ancestors = (element) => curbcut.chain(element).slice(1);

/** Those of the names that are in this frame. @param {string[]} names */
export const allNamed = (names) => names.flatMap((name) => curbcut.named(name) ?? []);

/** How a message names an element. @param {Element} element */
export function labelOf(element) {
  const [label] = /** @type {HTMLInputElement} */ (element).labels ?? [];
  const hints = ["aria-label", "placeholder", "title", "name"].map((a) => element.getAttribute(a));
  const own = curbcut.is(element, "select") && !label ? "" : curbcut.text(label ?? element);
  const text = own || hints.find(Boolean);
  return text ? `"${curbcut.cut(text, 40)}"` : curbcut.nameOf(element);
}

/** Whether Enter may do something other than leave the page or edit a value. @param {Element} element */
export const isButton = (element) => {
  if (curbcut.is(element, `${FIELD}, ${curbcut.FRAMES}, audio, video`)) return false;
  const destination = curbcut.destination(element);
  return (
    destination === null ||
    curbcut.is(element, "[href^='#'], [onclick], [role], [aria-haspopup], [aria-controls]")
  );
};

/** Java: `Stop`. @param {Element} element */
export const stopAt = (element) => ({
  element: curbcut.identify(element),
  embedded: curbcut.is(element, curbcut.FRAMES),
  operable: curbcut.is(element, `${curbcut.NATIVE}, ${curbcut.WIDGET}, [onclick]`),
  button: isButton(element),
  field: curbcut.is(element, FIELD),
  in_dialog: curbcut.closest(element, curbcut.DIALOG) !== null,
  destination: curbcut.destination(element),
});

/** Tab stops on the checked radio button of a group, or else on its first. @param {any} element */
function isSkippedRadio(element) {
  if (!curbcut.is(element, "input[type=radio i][name]")) return false;
  const group = /** @type {HTMLInputElement[]} */ (
    curbcut.allByMarkup("input[type=radio i]")
  ).filter(
    (radio) => radio.name === element.name && radio.form === element.form && curbcut.isLive(radio),
  );
  return element !== (group.find((radio) => radio.checked) ?? group[0]);
}

/** The Tab stops of the scope that no dialog blocks, and within a scope the items of its menus. */
export const focusSubjects = () =>
  curbcut.whileStill(() => {
    const found = curbcut.isScoped()
      ? curbcut
          .subjects(`${curbcut.NATIVE}, [tabindex]`)
          .filter(
            (e) =>
              curbcut.isLive(e) &&
              (curbcut.isTabbable(e) ||
                (curbcut.is(e, "[role^=menuitem]") && curbcut.isVisible(e))),
          )
      : curbcut.stops();
    const modal = found.length > 0 ? curbcut.modal() : null;
    return /** @type {HTMLElement[]} */ (found).filter(
      (e) =>
        !curbcut.is(e, curbcut.FRAMES) &&
        !isSkippedRadio(e) &&
        (!modal || curbcut.contains(modal, e)),
    );
  });

export const shownStops = () => curbcut.whileStill(() => curbcut.stops().map(stopAt));

/** What the markup puts in the Tab order, less radio buttons, which share one stop. */
export const tabbables = () =>
  curbcut.nameAll(
    curbcut.stops().filter((e) => !curbcut.is(e, `${curbcut.FRAMES}, input[type=radio]`)),
  );

/** Whether a bar or a panel stays in place as the page scrolls. A lone button is too narrow to count. */
export const hasPinned = () => pinnedLayers().some((e) => curbcut.box(e).width > MIN_BAR);

/** The style of a hidden element is not asked for, since the browser would have to work it out. */
export const pinnedLayers = () =>
  curbcut.whileStill(() => curbcut.walk().filter((e) => curbcut.isRendered(e) && isPinned(e)));

/** @param {Element} element */
export const isPinned = (element) => /fixed|sticky/.test(getComputedStyle(element).position);

/** The text that a user can read, or hears as a control's label or description. */
export function pageText() {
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
