import * as curbcut from "curbcut";

/** Whether the page shows no text, picture or control at all. */
export function isBlank() {
  const content = "img, svg, canvas, video, iframe, object, embed, input, select, textarea, button";
  /** @param {Element} element */
  const hasText = (element) =>
    curbcut.children(element).some((node) => node instanceof Text && node.data.trim() !== "");
  return !curbcut.walk().some((e) => (e.matches(content) || hasText(e)) && curbcut.isVisible(e));
}
