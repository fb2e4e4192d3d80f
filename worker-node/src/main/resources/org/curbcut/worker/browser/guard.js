// Runs in each new document before the page's own scripts, and keeps that document in place.

// In a block, to keep these names out of the world's global scope.
{
  /** SiteProxy answers this with 204, on which a browser stays where it is. */
  const NOWHERE = "http://site.localhost/_nowhere";
  let followingScriptLink = false;

  Object.assign(globalThis, { heldNavigations: [] });

  if (window === top && location.protocol.startsWith("http")) {
    // A script may close a window only while its history has a single entry.
    history.pushState(null, "");
    // What an earlier load in this window may have left, and the browser does not clear.
    sessionStorage.clear();
    window.name = "";
  }

  addEventListener(
    "click",
    (event) => {
      followingScriptLink = event
        .composedPath()
        .some((target) => Reflect.get(target, "protocol") === "javascript:");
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
    // The value of "javascript:location='x'" replaces the document unless a navigation is under way.
    if (followingScriptLink) {
      followingScriptLink = false;
      location.replace(NOWHERE);
    }
  });
}
