// The helpers that controls.d.ts describes.

import * as curbcut from "curbcut";

const COMPOSITE = curbcut.withRole(
  "tablist menu menubar listbox radiogroup tree treegrid grid toolbar",
);

/** Bounds timers that start one another for ever. */
const MAX_HURRIED = 20;

/** @type {WeakMap<Element, string>} */
const names = new WeakMap();
/** @type {Map<string, Element>} */
const bearers = new Map();

/** @param {Element} element */
const nameOf = (element) => {
  let name = names.get(element);
  if (name === undefined) {
    name = curbcut.selector(element);
    // A newcomer can take the position of an element that is still in the page.
    while (bearers.get(name)?.isConnected) name += ":is(*)";
    names.set(element, name);
    bearers.set(name, element);
  }
  return name;
};

/** @param {Window} view @returns {boolean} whether a timer ran */
const hurryOne = (view) => {
  try {
    if (!view.dispatchEvent(new Event("curbcut-hurry", { cancelable: true }))) return true;
  } catch {
    // A frame of another origin is hurried when it is itself asked.
  }
  return Array.from({ length: view.length }, (_, i) => view[i]).some(hurryOne);
};

/** @type {Controls} */
export const controls = {
  COMPOSITE,
  ancestors(element) {
    const found = [];
    for (let above = curbcut.parent(element); above; above = curbcut.parent(above))
      found.push(above);
    return found;
  },
  isPage: (element) => element === document.body || element === document.documentElement,
  name: nameOf,
  named(name) {
    const known = bearers.get(name);
    return /** @type {HTMLElement | null} */ (known?.isConnected ? known : curbcut.resolve(name));
  },
  describe: (element) => ({ selector: nameOf(element), html: curbcut.html(element) }),
  kind: (element) =>
    [...element.attributes]
      .filter(({ name }) =>
        /^(id|class|role|type|tabindex|(on|data-|aria-(controls|haspopup)).*)$/.test(name),
      )
      .map(({ name, value }) => `${name}=${value}`)
      .concat(element.localName, curbcut.parent(element)?.getAttribute("class") ?? "")
      .join()
      .replace(/\d+/g, ""),
  modal: () =>
    curbcut
      .walk()
      .findLast(
        (element) =>
          curbcut.is(element, "dialog:modal, [aria-modal=true i]") && curbcut.isVisible(element),
      ) ?? null,
  destination(element) {
    const href = curbcut.is(element, "a, area") ? element.getAttribute("href") : null;
    if (href === null || /^\s*(#?$|javascript:)/i.test(href)) return null;
    const url = URL.parse(href, document.baseURI);
    return url && url.href.replace(location.origin, "");
  },
  async hurry(before) {
    for (let turn = 0; turn < MAX_HURRIED; turn++) {
      // Lets the page's promise callbacks and mutation observers run.
      for (let tick = 0; tick < 4; tick++) await null;
      before?.();
      if (!hurryOne(window)) return;
    }
  },
  async finish(before) {
    await this.hurry(before);
    const running = document
      .getAnimations()
      .filter((animation) => animation.playState === "running" && animation.playbackRate !== 0)
      .filter((animation) => Number(animation.effect?.getComputedTiming().endTime) <= 2000);
    if (running.length === 0) return;
    running.forEach((animation) => animation.finish());
    // The events that announce the end are sent with the next frame.
    await this.nextFrame();
    await this.hurry(before);
  },
  async nextFrame() {
    // No callback runs where scripts are forbidden, and no frame is painted off screen.
    if (matchMedia("(scripting: none)").matches) return;
    await new Promise((done) => {
      requestAnimationFrame(() => setTimeout(done));
      setTimeout(done, 100);
    });
  },
};
