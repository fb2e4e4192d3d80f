// Judges each picture of a frame as a possible image of text.

import * as curbcut from "curbcut";
import { allPictures, doubtAboutWords, isLogo } from "../../shared/pictures.js";

export async function inspect() {
  const all = await allPictures();
  let passes = 0;
  return all.flatMap((picture) => {
    const { element, look, name } = picture;
    const logo = look?.lettering !== "none" && isLogo(picture);
    if (logo || look?.lettering === "none") {
      const message = logo ? "It is a logo." : "Its pixels show no lettering.";
      return passes++ < 25 ? curbcut.pass(element, "1.4.5", "image-of-text", message) : [];
    }
    const size = `${Math.round(picture.width)}x${Math.round(picture.height)}`;
    if (!look) {
      const message = "Its pixels could not be read, so whether it shows text needs a look.";
      return curbcut.candidate(element, "1.4.5", "image-of-text", message, { name, size });
    }
    const facts = {
      name: curbcut.cut(name, 160),
      size,
      rows: look.rows,
      letters: look.letters,
      lettering_share: Math.round(look.share * 100) / 100,
    };
    const doubt = doubtAboutWords(picture, all);
    const rows = look.rows === 1 ? "one row" : `${look.rows} rows`;
    return doubt
      ? curbcut.candidate(
          element,
          "1.4.5",
          "image-of-text",
          `The picture may be an image of text; whether ${doubt} needs a look.`,
          facts,
        )
      : curbcut.violation(
          element,
          "1.4.5",
          "image-of-text",
          `It is a picture of words that could be real text: about ${look.letters} letters in ${rows}, and little else.`,
          facts,
          "moderate",
        );
  });
}
