// Runs in the page's own world before its scripts. A loop that opens dialogs for ever would never
// let the page load, so after many in one task the next call throws.

// In a block, to keep these names out of the page's global scope.
{
  const MOST_IN_A_ROW = 20;
  const soon = queueMicrotask.bind(window);
  let opened = 0;
  /** @type {any} */
  const page = window;
  for (const name of ["alert", "confirm", "prompt"]) {
    const open = page[name].bind(window);
    page[name] = (/** @type {unknown[]} */ ...all) => {
      if (opened++ === 0) soon(() => (opened = 0));
      if (opened > MOST_IN_A_ROW) throw new Error("Too many dialogs");
      return open(...all);
    };
  }
}
