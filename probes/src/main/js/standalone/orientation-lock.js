// Runs in the page's own world: the headless browser refuses a lock, and so leaves no trace of one.
{
  /** @param {unknown} orientation */
  const lock = async (orientation) =>
    document.documentElement.setAttribute("data-curbcut-lock", String(orientation));
  Object.assign(ScreenOrientation.prototype, { lock });
}
