// Runs before a live page's own scripts.

// The requests of shared workers and of speculation rules bypass the request recorder.
Reflect.deleteProperty(window, "SharedWorker");
new MutationObserver(() =>
  document.querySelectorAll("script[type=speculationrules i]").forEach((rules) => rules.remove()),
).observe(document, { childList: true, subtree: true });

// A replay runs short timers at once, so what they fetch must be recorded.
// summary.js asks by an event whether one is still due.
let lastTimerDue = 0;
window.setTimeout = new Proxy(window.setTimeout, {
  apply(start, self, values) {
    const delay = Number(values[1]);
    if (delay > 100 && delay <= 2000)
      lastTimerDue = Math.max(lastTimerDue, performance.now() + delay + 100);
    return Reflect.apply(start, self, values);
  },
});
addEventListener("curbcut-timers", (event) => {
  if (performance.now() < lastTimerDue) event.preventDefault();
});
