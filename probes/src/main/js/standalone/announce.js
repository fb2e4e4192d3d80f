// Runs among the page's own scripts. The browser reports dialogs, windows and submissions some
// time after they happen, too late to tell which Tab stop caused them.

(() => {
  /** @param {any} owner @param {string} method @param {string} deed */
  const announce = (owner, method, deed) => {
    const native = owner[method];
    owner[method] = function (/** @type {unknown[]} */ ...given) {
      dispatchEvent(new CustomEvent("curbcut-context", { detail: deed }));
      return native.apply(this, given);
    };
  };
  for (const method of ["alert", "confirm", "prompt", "print"]) {
    announce(window, method, `opens the browser's ${method} dialog`);
  }
  announce(window, "open", "opens a new window");
  announce(HTMLFormElement.prototype, "submit", "submits a form");
})();
