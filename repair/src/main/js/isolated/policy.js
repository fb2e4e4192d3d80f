// Finds what the page's Content Security Policy forbids, by trying it.

/** Java: `ContentPolicy`. */
export function contentPolicy() {
  const create = (/** @type {string} */ name) =>
    document.createElementNS("http://www.w3.org/1999/xhtml", name);
  const sheet = /** @type {HTMLStyleElement} */ (create("style"));
  sheet.textContent = ".curbcut-trial { color: red }";
  (document.head ?? document.documentElement).append(sheet);
  const allows_styles = sheet.sheet !== null;
  sheet.remove();

  const control = create("span");
  try {
    control.setAttribute("onclick", "this.title = 'ran'");
    control.click();
  } catch {
    // Trusted Types forbid the trial, and a policy that strict is taken to forbid handlers too.
    return { allows_styles, allows_handlers: false };
  }
  return { allows_styles, allows_handlers: control.title === "ran" };
}
