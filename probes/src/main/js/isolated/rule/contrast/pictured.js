// Judges the contrast of lettering inside a frame's pictures.

import * as curbcut from "curbcut";
import { backdrops } from "../colour/backdrops.js";
import { paints } from "../colour/paints.js";
import { pictures } from "../image/pictures.js";

export async function inspect() {
  const all = await pictures.all();
  let passes = 0;
  return all.flatMap((picture) => {
    const [report, message, facts] = judgePicture(picture, all);
    if (report === curbcut.pass && passes++ >= 25) return [];
    return report(picture.element, "1.4.3", "image-contrast", message, facts);
  });
}

/** @param {Shown} picture @param {Shown[]} all @returns {[Reporter, string, Record<string, unknown>?]} */
function judgePicture(picture, all) {
  const { element, look } = picture;
  if (look?.lettering === "none") return [curbcut.pass, "Its pixels show no lettering."];
  if (curbcut.closest(element, ":disabled, [aria-disabled=true i]") || pictures.isLogo(picture)) {
    return [curbcut.pass, "It is a logo, or belongs to a disabled control."];
  }
  if (!look) {
    return [curbcut.candidate, "The image could not be read, so any text in it was not seen."];
  }
  const surface = backdrops.inside(element);
  /** @param {Rgba} colour */
  const painted = (colour) => backdrops.paint(surface, colour);
  const [commonest, ...others] = look.palette.map(painted);
  const palette = [
    paints.hex(commonest),
    ...others.map((c) => `${paints.hex(c)} (${paints.shown(paints.ratio(c, commonest))})`),
  ].join(", ");
  // Style sheets colour an inline drawing, and did not reach the copy that was read.
  const faithful = !surface.distorted && !(element instanceof SVGSVGElement);
  const onPage = surface.known && backdrops.isClear(element, [element.getBoundingClientRect()]);
  const ratios = look.inks.map((row) =>
    row && faithful && (row.paper[3] > 0 || onPage)
      ? paints.ratio(painted(row.ink), painted(row.paper))
      : NaN,
  );
  if (look.lettering === "certain" && look.share >= 0.8 && ratios.every((ratio) => ratio >= 4.5)) {
    const ratio = paints.shown(Math.min(...ratios));
    return [curbcut.pass, "The contrast of its lettering is enough.", { ratio }];
  }
  // The size of pictured type is not known, and thin strokes read paler than they were drawn.
  const worst = paints.shown(Math.min(...ratios.filter(Boolean)));
  if (worst < 2.7 && !pictures.doubt(picture, all)) {
    const message = `The words in the image have a contrast of about ${worst}:1, and need 3:1 even if large.`;
    return [curbcut.violation, message, { ratio: worst, palette }];
  }
  return [
    curbcut.candidate,
    "Whether the image holds text that is too faint needs a look.",
    Number.isFinite(worst) ? { palette, faintest_lettering: worst } : { palette },
  ];
}
