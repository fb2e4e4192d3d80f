// Runs in each new document before the page's own scripts, and keeps that document in place.

// In a block, to keep these names out of the world's global scope.
{
  /** SiteProxy answers this with 204, on which a browser stays where it is. */
  const NOWHERE = "http://site.localhost/_nowhere";
  let followingScriptLink = false;

  Object.assign(globalThis, { heldNavigations: [], attachedRoots: [] });

  // page/roots.js hands over closed roots from the start, before the library is there to take them.
  /** @type {unknown} */
  let marker = null;
  addEventListener(
    "curbcut-root-marker",
    (event) => (marker = Reflect.get(event, "relatedTarget")),
  );
  addEventListener("curbcut-root-marked", () => {
    const root = marker instanceof Node && marker.parentNode;
    if (root instanceof ShadowRoot) globalThis.attachedRoots?.push(root);
  });

  if (window === top && location.protocol.startsWith("http")) {
    // A script may close a window only while its history has a single entry.
    history.pushState(null, "");
    // What an earlier load in this window may have left, and the browser does not clear.
    sessionStorage.clear();
    window.name = "";
  }

  /** A script link's value would replace the document. @param {MouseEvent} event */
  const followWithoutValue = (event) => {
    removeEventListener("click", followWithoutValue);
    const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
    if (link?.protocol !== "javascript:" || link.target || event.defaultPrevented || window !== top)
      return;
    event.preventDefault();
    followingScriptLink = false;
    location.href = `${link.href}%0A;void 0`;
  };

  addEventListener(
    "click",
    (event) => {
      const link = event
        .composedPath()
        .find((target) => Reflect.get(target, "protocol") === "javascript:");
      followingScriptLink = Boolean(link);
      // Added now, it runs after the page's own listeners.
      if (link) addEventListener("click", followWithoutValue);
    },
    true,
  );

  Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
    const { url, sameDocument } = event.destination;
    if (sameDocument || !event.cancelable || url === NOWHERE) return;
    // A page may load what it likes into its frames; only links and forms are held there.
    if (window !== top && !event.sourceElement && !followingScriptLink) return;
    event.preventDefault();
    if (heldNavigations && heldNavigations.length < 100) {
      heldNavigations.push({ url, download: event.downloadRequest !== null });
    }
    // Where a script link still has its value, that is dropped only while a navigation is under way.
    if (followingScriptLink) {
      followingScriptLink = false;
      location.replace(NOWHERE);
    }
  });
}
