// Reads the colours of the lettering inside a frame's pictures. Java: `TextColours.Picture`.

import * as curbcut from "curbcut";
import { isClear, paintOn, surfaceOf } from "../../shared/backdrops.js";
import { packed } from "../../shared/colours.js";
import { allPictures, doubtAboutWords, isLogo } from "../../shared/pictures.js";

/** More pictures without lettering would tell a reader nothing new. */
const MAX_UNLETTERED = 25;

export async function pictureColours() {
  const all = await allPictures();
  let unlettered = 0;
  return curbcut.whileStill(() =>
    all
      .filter(({ look }) => look?.lettering !== "none" || unlettered++ < MAX_UNLETTERED)
      .map((picture) => coloursOf(picture, all)),
  );
}

/** @param {Shown} picture @param {Shown[]} all */
function coloursOf(picture, all) {
  const { element, look } = picture;
  const surface = surfaceOf(element);
  const painted = (/** @type {Rgba} */ colour) => packed(paintOn(surface, colour));
  // Style sheets colour an inline drawing, and did not reach the copy that was read.
  const faithful = !surface.distorted && !(element instanceof SVGSVGElement);
  const rows = look?.inks ?? [];
  const onPage =
    rows.length > 0 && surface.known && isClear(element, [element.getBoundingClientRect()]);
  const measured = rows.flatMap((row) =>
    row && faithful && (row.paper[3] > 0 || onPage)
      ? { ink: painted(row.ink), paper: painted(row.paper) }
      : [],
  );
  return {
    element: curbcut.identify(element),
    lettering: look?.lettering ?? "unread",
    logo: isLogo(picture),
    inactive: curbcut.closest(element, ":disabled, [aria-disabled=true i]") !== null,
    only_words: !doubtAboutWords(picture, all),
    share: look?.share ?? 0,
    palette: look?.palette.map(painted) ?? [],
    rows: measured,
    unmeasured_rows: rows.length - measured.length,
  };
}
