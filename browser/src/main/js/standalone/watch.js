// Runs in the page's own world before its scripts, to learn what the page has put off until later:
// short timers, and content that waits for scrolling. arrival.js asks, and then ends the watch.

// In a block, to keep these names out of the page's global scope.
{
  const { setTimeout: later, clearTimeout: cancel } = window;
  const listen = EventTarget.prototype.addEventListener;
  const observe = IntersectionObserver.prototype.observe;
  const { apply } = Reflect;
  const { stringify } = JSON;
  const Reply = CustomEvent;
  const send = dispatchEvent.bind(window);

  /** @type {Map<number, { due: number, run: () => void }>} */
  const timers = new Map();
  /** @type {Set<Element>} */
  const observed = new Set();
  let now = 0;
  let scrolls = false;
  let watching = true;
  const end = new AbortController();

  /** @type {any} */
  const page = window;
  page.setTimeout = function setTimeout(/** @type {any[]} */ ...all) {
    const [callback, delay, ...rest] = all;
    if (!watching || typeof callback !== "function") return apply(later, window, all);
    const due = now + (Number(delay) || 0);
    const run = () => {
      timers.delete(id);
      now = Math.max(now, due);
      apply(callback, window, rest);
    };
    const id = later(run, delay);
    timers.set(id, { due, run });
    return id;
  };
  for (const name of ["clearTimeout", "clearInterval"]) {
    page[name] = (/** @type {number} */ id) => {
      timers.delete(Number(id));
      cancel(id);
    };
  }
  IntersectionObserver.prototype.observe = function (/** @type {Element} */ element) {
    apply(observe, this, [element]);
    if (watching) observed.add(element);
  };
  EventTarget.prototype.addEventListener = function (/** @type {unknown[]} */ ...all) {
    const target = this ?? window;
    scrolls ||= all[0] === "scroll" && (target === window || target === document);
    apply(listen, target, all);
  };

  /** @param {string} question @param {(event: CustomEvent) => void} answer */
  const on = (question, answer) =>
    apply(listen, window, [`curbcut-${question}`, answer, { signal: end.signal }]);

  on("timer", (event) => {
    let first;
    for (const [id, { due, run }] of timers) {
      if (due <= event.detail && (!first || due < first.due)) first = { id, due, run };
    }
    if (!first) return;
    event.preventDefault();
    cancel(first.id);
    first.run();
  });
  on("lazy", () => {
    const tops = [...observed].map((element) => element.getBoundingClientRect().top + scrollY);
    observed.clear();
    const detail = stringify({ tops, scrolls: scrolls || Boolean(onscroll || document.onscroll) });
    send(new Reply("curbcut-lazy-reply", { detail }));
  });
  on("arrived", () => {
    watching = false;
    timers.clear();
    end.abort();
  });
}
