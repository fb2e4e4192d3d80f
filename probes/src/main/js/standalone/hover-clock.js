// Runs among the page's own scripts. Once told to, it holds every new timer, and runs it only when
// its own clock is moved on. Whether a tooltip outlasts the pointer's way to it, or goes away after
// five seconds, then takes no waiting and does not depend on the machine's speed.

(() => {
  const MAX_RUN = 200;
  const native = { setTimeout, clearTimeout };
  /** @type {Map<number, {due: number, run: () => void}>} */
  const held = new Map();
  let now = -1;

  /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
  const later = (handler, delay = 0, ...rest) => {
    if (now < 0) return native.setTimeout.call(window, handler, delay, ...rest);
    const id = native.setTimeout.call(window, () => {});
    const run = () =>
      typeof handler === "function" ? handler.apply(window, rest) : window.eval(handler);
    held.set(id, { due: now + (Number(delay) || 0), run });
    return id;
  };
  window.setTimeout = later;
  window.clearTimeout = (id) => {
    held.delete(Number(id));
    native.clearTimeout.call(window, id);
  };

  addEventListener("curbcut-advance", (event) => {
    const end = Math.max(now, 0) + Reflect.get(event, "detail");
    for (let turn = 0; turn < MAX_RUN; turn++) {
      const [first] = [...held].sort(([, a], [, b]) => a.due - b.due);
      if (!first || first[1].due > end) break;
      held.delete(first[0]);
      now = first[1].due;
      try {
        first[1].run();
      } catch (error) {
        reportError(error);
      }
    }
    now = end;
  });
})();
