// Runs among the page's own scripts. It notes the short timers that input starts, so that a probe
// can run them at once: waiting after each of hundreds of keys would take minutes, and under load
// would still miss some. It also announces requests, which are effects that the DOM does not show.

(() => {
  const LONGEST_DELAY = 1000;
  const INPUT =
    "keydown keypress keyup focus blur focusin focusout pointerdown pointerup mousedown mouseup" +
    " click dblclick contextmenu mouseover mouseout touchstart touchend drop dragend change" +
    " devicemotion deviceorientation";
  const types = INPUT.split(" ");
  const native = { setTimeout, clearTimeout, requestAnimationFrame, cancelAnimationFrame, fetch };

  /** @type {Map<string, {delay: number, run: () => void}>} */
  const pending = new Map();
  let answering = false;

  // The name tells a probe that the listener is not the page's own.
  const answer = function curbcutListener() {
    answering = true;
    native.setTimeout.call(window, () => (answering = false));
  };
  const isAnswer = () => answering || types.includes(window.event?.type ?? "");
  for (const type of types) addEventListener(type, answer, true);

  /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
  const later = (handler, delay = 0, ...rest) => {
    if (!isAnswer() || delay > LONGEST_DELAY) {
      return native.setTimeout.call(window, handler, delay, ...rest);
    }
    const run = () => {
      window.clearTimeout(id);
      if (typeof handler === "function") handler.apply(window, rest);
      else window.eval(handler);
    };
    const id = native.setTimeout.call(window, run, delay);
    pending.set(`timer ${id}`, { delay, run });
    return id;
  };
  window.setTimeout = later;
  window.clearTimeout = (id) => {
    pending.delete(`timer ${id}`);
    native.clearTimeout.call(window, id);
  };

  window.requestAnimationFrame = (handler) => {
    if (!isAnswer()) return native.requestAnimationFrame.call(window, handler);
    const run = () => {
      window.cancelAnimationFrame(id);
      handler(performance.now());
    };
    const id = native.requestAnimationFrame.call(window, run);
    pending.set(`frame ${id}`, { delay: 16, run });
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    pending.delete(`frame ${id}`);
    native.cancelAnimationFrame.call(window, id);
  };

  // Runs the timer that is due first, and cancels the event to say that there was one.
  addEventListener("curbcut-hurry", (event) => {
    const [first] = [...pending.values()].sort((a, b) => a.delay - b.delay);
    if (!first) return;
    event.preventDefault();
    for (const timer of pending.values()) if (timer !== first) timer.delay -= first.delay;
    answer();
    first.run();
  });

  const announce = () => isAnswer() && dispatchEvent(new Event("curbcut-request"));
  window.fetch = (...request) => {
    announce();
    return native.fetch.apply(window, request);
  };
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (/** @type {any} */ body) {
    announce();
    send.call(this, body);
  };
})();
