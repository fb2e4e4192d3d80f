// Runs in each new document before the page's own scripts, and keeps that document in place.

Object.assign(globalThis, { heldNavigations: [] });

Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
  if (event.destination.sameDocument || !event.cancelable) return;
  // A page may load what it likes into its frames; only links and forms are held there.
  if (window !== top && !event.sourceElement) return;
  event.preventDefault();
  if (heldNavigations && heldNavigations.length < 100) {
    heldNavigations.push({ url: event.destination.url, download: event.downloadRequest !== null });
  }
});
