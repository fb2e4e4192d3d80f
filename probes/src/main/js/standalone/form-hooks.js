// Runs among the page's own scripts. Once the probe begins, the page's clock is the probe's: timers
// from before stand still, so that a carousel is not taken for an answer to input, and new ones run
// when hurried. It also announces what the DOM does not show: dialogs, windows and requests.

(() => {
  const FRAME = 100;
  const NEVER = 2 ** 30;
  /** Marks a reply that the site's own server gave to this very request. Java: `RecordedSite`. */
  const ANSWERED = "curbcut-answered";
  const native = { setTimeout, setInterval, clearTimeout, requestAnimationFrame, fetch };
  const cancelFrame = cancelAnimationFrame;

  /** @type {Map<number, {due: number, every: number, run: () => void}>} */
  const pending = new Map();
  let begun = false;
  let now = 0;

  /** @type {(kind: string, text?: unknown) => boolean} */
  const announce = (kind, text = "") =>
    dispatchEvent(new CustomEvent("curbcut-effect", { detail: `${kind} ${text}` }));

  /** @type {(run: () => void, delay: number, every: number) => number} */
  const hold = (run, delay, every) => {
    const id = native.setTimeout.call(window, () => {}, NEVER);
    pending.set(id, { due: now + delay, every, run });
    return id;
  };

  for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
    /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
    const start = (handler, delay, ...rest) => {
      const run = () =>
        typeof handler === "function" ? handler.apply(window, rest) : window.eval(handler);
      if (!begun) return native[name].call(window, () => begun || run(), delay);
      const wait = Number(delay) || 0;
      return hold(run, wait, name === "setInterval" ? Math.max(wait, 10) : 0);
    };
    window[name] = start;
  }
  window.clearTimeout = window.clearInterval = (id) => {
    pending.delete(Number(id));
    native.clearTimeout.call(window, id);
  };
  window.requestAnimationFrame = (handler) =>
    begun
      ? -hold(() => handler(performance.now()), FRAME, 0)
      : native.requestAnimationFrame.call(window, (time) => begun || handler(time));
  window.cancelAnimationFrame = (id) => (id < 0 ? clearTimeout(-id) : cancelFrame(id));

  // Debouncing and scripted animation compare clocks as well as set timers.
  for (const clock of [Date, performance]) {
    const read = clock.now.bind(clock);
    clock.now = () => read() + now;
  }

  // Runs the first timer that is due within the horizon, and cancels the event if there was one.
  let horizon = 0;
  addEventListener("curbcut-action", () => {
    pending.clear();
    horizon = now + 5000;
  });
  addEventListener("curbcut-hurry", (event) => {
    const [first] = [...pending].sort((a, b) => a[1].due - b[1].due);
    if (!first || first[1].due > horizon) return;
    event.preventDefault();
    const [id, timer] = first;
    now = Math.max(now, timer.due);
    if (timer.every) timer.due += timer.every;
    else clearTimeout(id);
    timer.run();
  });

  addEventListener("curbcut-begin", () => {
    if (begun) return;
    begun = true;
    window.alert = (text) => void announce("alert", text);
    window.confirm = (text) => announce("question", text);
    window.prompt = (text) => (announce("question", text), null);
    window.open = (url) => (announce("left", `opened a window at ${url}`), null);
    HTMLFormElement.prototype.submit = () => void announce("left", "submitted the form");
    for (const { prototype } of [HTMLFormElement, HTMLInputElement, HTMLSelectElement]) {
      const report = prototype.reportValidity;
      prototype.reportValidity = function () {
        announce("validity");
        return report.call(this);
      };
    }
  });

  window.fetch = (resource, options) => {
    const answer = native.fetch.call(window, resource, options);
    if (begun) {
      announce("request", options?.method ?? "GET");
      answer
        .then((response) =>
          response
            .clone()
            .blob()
            .then(() => response.headers.get(ANSWERED)),
        )
        .catch(() => null)
        .then((mark) => announce("response", mark ?? ""));
    }
    return answer;
  };
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (/** @type {any} */ body) {
    if (begun) {
      announce("request", body ? "POST" : "GET");
      const done = () => announce("response", this.getResponseHeader(ANSWERED) ?? "");
      this.addEventListener("loadend", done, { once: true });
    }
    send.call(this, body);
  };
})();
