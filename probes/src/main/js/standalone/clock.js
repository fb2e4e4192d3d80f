// Runs among the page's own scripts and takes over their clock: no timer fires until clock.js says
// so. Hours then pass in milliseconds, and in the same way on a slow machine as on a fast one.

(() => {
  const FRAME = 16;
  /** In a hurry, a countdown by seconds is followed for an hour, and other repeats only briefly. */
  const PATIENCE = { seconds: 3700, other: 100 };
  const RealDate = Date;
  const epoch = Date.now();
  const tell = (/** @type {string} */ type, /** @type {unknown} */ detail) =>
    dispatchEvent(new CustomEvent(`curbcut-${type}`, { detail }));

  /** @typedef {{due: number, delay: number, repeats: boolean, code: string, run: () => void}} Timer */
  /** @type {Map<number, Timer>} */
  const timers = new Map();
  /** How often each piece of code has run in a hurry. @type {Map<string, number>} */
  const runs = new Map();
  let now = 0;
  let lastId = 0;
  let running = false;

  /** @param {TimerHandler} handler @param {unknown} wait @param {boolean} repeats @param {() => unknown[]} rest */
  const add = (handler, wait, repeats, rest) => {
    // As in a browser, a delay wraps at 32 bits, and a chain of timers cannot stop the clock.
    const delay = Math.max(Number(wait) | 0, running || repeats ? 4 : 0);
    const run = () =>
      typeof handler === "function" ? handler.apply(window, rest()) : window.eval(handler);
    const code = String(handler).slice(0, 200);
    timers.set(++lastId, { due: now + spaced(delay, code), delay, repeats, code, run });
    return lastId;
  };

  /** @param {number} delay @param {string} code */
  const spaced = (delay, code) => {
    const patience = delay >= 900 && delay <= 1100 ? PATIENCE.seconds : PATIENCE.other;
    return (runs.get(code) ?? 0) > patience ? Math.max(delay, Math.round(now / 20)) : delay;
  };
  const clear = (/** @type {unknown} */ id) => void timers.delete(Number(id));
  /** @param {boolean} repeats @returns {(handler: TimerHandler, wait?: number, ...rest: unknown[]) => number} */
  const setter =
    (repeats) =>
    (handler, wait, ...rest) =>
      add(handler, wait, repeats, () => rest);

  Object.assign(window, {
    setTimeout: setter(false),
    setInterval: setter(true),
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ handler) =>
      add(handler, FRAME, false, () => [now]),
    clearTimeout: clear,
    clearInterval: clear,
    cancelAnimationFrame: clear,
    alert: (text = "") => void tell("dialog", String(text)),
    confirm: (text = "") => tell("dialog", String(text)),
    Date: new Proxy(RealDate, {
      apply: () => new RealDate(epoch + now).toString(),
      construct: (target, given, subclass) =>
        Reflect.construct(target, given.length ? given : [epoch + now], subclass),
    }),
  });
  RealDate.now = () => epoch + now;
  // It creeps, so that a loop which waits for it to move will end.
  let creep = 0;
  performance.now = () => now + (creep += 0.001);

  // Runs the timers that are due first, and cancels the event to say that there were some.
  addEventListener("curbcut-tick", (event) => {
    const { until, hurry } = JSON.parse(/** @type {CustomEvent} */ (event).detail);
    if (!hurry) runs.clear();
    let first = Infinity;
    for (const timer of timers.values()) first = Math.min(first, timer.due);
    now = Math.max(now, Math.min(first, until));
    tell("time", now);
    if (first > until) return;
    event.preventDefault();
    running = true;
    for (const [id, timer] of [...timers]) {
      if (timer.due > now || !timers.has(id)) continue;
      if (hurry) runs.set(timer.code, (runs.get(timer.code) ?? 0) + 1);
      if (timer.repeats) timer.due = now + spaced(timer.delay, timer.code);
      else timers.delete(id);
      try {
        timer.run();
      } catch (error) {
        reportError(error);
      }
    }
  });

  // An animation that may matter is held at its start, or it could be over before it is seen.
  addEventListener(
    "animationstart",
    (event) => {
      for (const animation of /** @type {Element} */ (event.target).getAnimations({
        subtree: true,
      })) {
        const { endTime, iterations = 1 } = animation.effect?.getComputedTiming() ?? {};
        const timed = animation.timeline === document.timeline;
        if (timed && (iterations > 3 || Number(endTime) > 1000)) animation.playbackRate = 0;
      }
    },
    true,
  );
})();
