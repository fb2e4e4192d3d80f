// Talks to the scripts under page/, which run in the page's own world. Only text passes between
// worlds, so messages are events that carry JSON.

/**
 * The answer of a window's page world; null if it has none, as where scripts are forbidden.
 * @param {Window} view @param {string} question @param {unknown[]} values
 */
function askOf(view, question, values) {
  let reply = null;
  const hear = (/** @type {Event} */ event) => (reply = Reflect.get(event, "detail"));
  view.addEventListener("curbcut-reply", hear);
  view.dispatchEvent(new CustomEvent(`curbcut-${question}`, { detail: JSON.stringify(values) }));
  view.removeEventListener("curbcut-reply", hear);
  return JSON.parse(reply ?? "null");
}

/** Asks this frame. @param {string} question @param {unknown[]} values @returns {any} */
export const askPage = (question, ...values) => askOf(window, question, values);

/**
 * Asks this frame and those in it, and gives the highest of their answers; -1 if there is none.
 * @param {string} question @param {unknown[]} values
 */
export function askFrames(question, ...values) {
  /** @param {Window} view @returns {number} */
  const within = (view) => {
    let highest = -1;
    try {
      highest = askOf(view, question, values) ?? -1;
    } catch {
      // A frame of another origin answers when its own library asks.
    }
    for (let i = 0; i < view.length; i++) highest = Math.max(highest, within(view[i]));
    return highest;
  };
  return within(window);
}

/**
 * Hears what page/effects.js announces. A listener that returns true says yes to a `confirm`.
 * @param {(announced: Announcement) => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onEffect(listener, signal) {
  const hear = (/** @type {Event} */ event) => {
    if (listener(JSON.parse(Reflect.get(event, "detail"))) === true) event.preventDefault();
  };
  addEventListener("curbcut-effect", hear, { signal });
}
