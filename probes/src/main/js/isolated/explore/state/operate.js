// Takes one step towards a state, and takes it back.

import * as curbcut from "curbcut";

/** @typedef {{action: string, selector: string}} Step Java: `PageState.Step`. */

/** The longest that a tooltip waits before it shows. */
const OPENING_DELAY = 1200;
const MAX_CLOSERS = 3;

/** @param {Element} element @param {string[]} endings of the types of pointer and mouse events */
const send = (element, endings) =>
  curbcut.sendPointer(
    element,
    endings.flatMap((end) => [`pointer${end}`, `mouse${end}`]),
  );

/** @param {HTMLElement} element */
function isWithinReach(element) {
  const modal = curbcut.modal();
  // A menu in a dialog is often drawn in a layer of its own.
  const free = !modal || curbcut.contains(modal, element) || curbcut.pointOn(element) !== null;
  return free && curbcut.whileStill(() => curbcut.isLive(element) && curbcut.isVisible(element));
}

/** @param {HTMLElement} element */
async function scrollToIt(element) {
  const { top, bottom } = element.getBoundingClientRect();
  if (top >= 0 && bottom <= innerHeight) return;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  await curbcut.nextFrame();
}

/** @param {HTMLElement} element @param {string} action */
function act(element, action) {
  if (action === "hover") {
    send(element, ["over", "enter", "move"]);
  } else if (action === "focus") {
    element.focus({ preventScroll: true });
  } else if (element instanceof HTMLOptionElement) {
    element.selected = true;
    for (const type of ["input", "change"]) {
      element.closest("select")?.dispatchEvent(new Event(type, { bubbles: true }));
    }
  } else {
    curbcut.sendPointer(element, curbcut.CLICK.slice(0, 2));
    element.focus?.({ preventScroll: true });
    curbcut.sendPointer(element, curbcut.CLICK.slice(2));
  }
}

/**
 * Java: `StatePage.Operated`; null if the element is out of reach.
 * @param {string} name @param {string} action
 */
export async function operate(name, action) {
  const element = curbcut.named(name);
  const control = element instanceof HTMLOptionElement ? element.closest("select") : element;
  if (!element || !control || !isWithinReach(control)) return null;
  await scrollToIt(control);
  const [before, path] = [location.href, location.pathname];
  const end = new AbortController();
  let requested = false;
  curbcut.onEffect(({ kind }) => void (requested ||= kind === "request"), end.signal);
  act(element, action);
  if (action === "hover") {
    await curbcut.nextTask();
    await curbcut.advance(OPENING_DELAY);
  }
  await curbcut.settle();
  end.abort();
  heldNavigations?.splice(0);
  const routed =
    curbcut.is(element, "a[href]") && location.href !== before && /^#[/!]/.test(location.hash);
  return { requested, left: routed || location.pathname !== path };
}

/** Whether it lies over the page. @param {Element} element */
const floats = (element) =>
  curbcut.isVisible(element) && /absolute|fixed/.test(getComputedStyle(element).position);

/**
 * Closes what a step has laid over the page. What it has opened in the page's flow stays.
 * @param {string} name @param {string} action @param {string[]} shown what the step brought up
 */
export async function close(name, action, shown) {
  const element = curbcut.named(name);
  const layers = shown.flatMap((each) => curbcut.named(each) ?? []);
  const open = () => layers.flatMap((e) => [e, ...e.children]).some(floats);
  if (element && action !== "click") {
    if (action === "hover") send(element, ["out", "leave"]);
    element.blur?.();
    await curbcut.advance(OPENING_DELAY);
    return curbcut.settle();
  }
  const ways = [
    () => {
      curbcut.sendKey(curbcut.activeElement() ?? document.documentElement, "keydown", "Escape");
      for (const layer of layers) {
        if (layer instanceof HTMLDialogElement) layer.close();
        else if (curbcut.is(layer, ":popover-open")) layer.hidePopover();
      }
    },
    () => element && !curbcut.modal() && act(element, action),
    ...Array.from({ length: MAX_CLOSERS }, (_, i) => () => {
      const modal = curbcut.modal();
      const closer = modal && curbcut.closers(modal)[i];
      if (closer) act(closer, "click");
    }),
  ];
  for (const way of ways) {
    if (!open()) break;
    way();
    await curbcut.settle();
  }
}
