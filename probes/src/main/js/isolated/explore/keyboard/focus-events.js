// Notes what happens to focus and to the page's context from one key to the next.

import * as curbcut from "curbcut";

/** Since the last key, or since `forget`. */
export const since = {
  /** The focus events, in order. @type {{target: HTMLElement, event: Event}[]} */
  received: [],
  /** The changes of context. @type {{deed: string, direct: boolean}[]} */
  deeds: [],
  /** @type {KeyboardEvent | null} */
  key: null,
  /** The blur with which Tab took focus out of the page. @type {Event | null} */
  departure: null,
  /** Whether a script then fetched it back. */
  recalled: false,
  /** How many characters of text the page has removed. */
  removed: 0,
};

export function forget() {
  Object.assign(since, { received: [], deeds: [], key: null, departure: null, recalled: false });
  since.removed = 0;
}

/** @param {string} deed */
function note(deed) {
  const direct = since.received.some(({ event }) => event.eventPhase !== Event.NONE);
  since.deeds.push({ deed, direct });
}

/** @param {Event} event */
function onFocus(event) {
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  if (!(target instanceof Element) || !event.isTrusted) return;
  // From outside a closed shadow root, the event seems to be its host's.
  if (since.received.at(-1)?.event === event) since.received.pop();
  since.received.push({ target, event });
  // From within the blur handler, a script stops focus leaving; later, it may be too late.
  since.recalled ||= since.departure?.eventPhase === Event.NONE;
}

/** @param {FocusEvent} event */
function onBlur(event) {
  const { key, received } = since;
  const byTab = key?.key === "Tab" && !key.defaultPrevented && key.eventPhase === Event.NONE;
  if (byTab && received.length === 0 && !curbcut.frame && !event.relatedTarget) {
    since.departure ??= event;
  }
}

export function listen() {
  // Focus events that stay within a shadow root never reach the window.
  for (const root of [window, ...curbcut.roots().slice(1)]) {
    root.addEventListener("focus", onFocus, true);
  }
  addEventListener("blur", onBlur, true);
  curbcut.onMutations((records) => {
    const textsOf = (/** @type {"addedNodes" | "removedNodes"} */ which) =>
      records.flatMap((record) => [...record[which]].map((node) => node.textContent?.trim() ?? ""));
    // A list that is drawn anew has lost nothing.
    const added = new Set(textsOf("addedNodes"));
    since.removed += textsOf("removedNodes")
      .filter((text) => !added.has(text))
      .join("").length;
  });
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    forget();
    since.key = event;
  };
  addEventListener("keydown", onKey, true);
  addEventListener("submit", () => note("submits a form"), true);
  curbcut.onEffect(({ kind }) => {
    if (/alert|confirm|prompt|print/.test(kind)) note(`opens the browser's ${kind} dialog`);
    if (kind === "window") note("opens a new window");
    if (kind === "submit") note("submits a form");
  });
  Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
    const { url, sameDocument } = event.destination;
    const place = curbcut.cut(url.replace(location.origin, ""));
    if (!sameDocument) note(`goes to ${place}`);
    else if (new URL(url).pathname !== location.pathname) note(`changes the route to ${place}`);
  });
}
