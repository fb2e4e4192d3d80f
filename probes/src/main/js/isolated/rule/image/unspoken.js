// Finds pictures of words whose words assistive technology gets nowhere.

import * as curbcut from "curbcut";
import { allPictures, doubtAboutWords } from "../../shared/pictures.js";

/** @param {string} text */
const lettersIn = (text) => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/** @param {Shown} picture */
function announced({ element, name }) {
  const waived = curbcut.is(element, ":is([role=none i], [role=presentation i]):not([tabindex])");
  return waived || curbcut.closest(element, "[aria-hidden=true i]") ? "" : name;
}

/** The text that stands with a picture, and so could be its transcript. @param {Element} element */
function textBeside(element) {
  let holder = element;
  for (let outer; (outer = curbcut.parent(holder)); holder = outer) {
    if (outer.childElementCount > 1 || curbcut.ownText(outer)) break;
  }
  const outer = curbcut.parent(holder);
  const near = [holder.previousElementSibling, holder.nextElementSibling].flatMap((e) => e ?? []);
  return [outer ? curbcut.ownText(outer) : "", ...near.map(curbcut.text)].join(" ");
}

export async function unspoken() {
  const all = await allPictures();
  return curbcut.whileStill(() => unspokenAmong(all));
}

/** @param {Shown[]} all */
function unspokenAmong(all) {
  return all.flatMap((picture) => {
    const { element, look, name } = picture;
    const told = `${curbcut.NATIVE}, ${curbcut.WIDGET}, figure, [aria-labelledby], [aria-describedby], [longdesc], [role=img i]:not(img, canvas), [inert]`;
    if (!look || look.lettering === "none" || curbcut.frame?.concealed) return [];
    if (!curbcut.is(element, "img[alt], canvas") || curbcut.closest(element, told)) return [];
    const said = lettersIn(announced(picture));
    const lost = look.letters >= 12 && said + lettersIn(textBeside(element)) < 0.5 * look.letters;
    if (!lost || doubtAboutWords(picture, all)) return [];
    const message = `It is a picture of about ${look.letters} letters, of which its alternative has ${said}, and no text beside it makes up the rest.`;
    return curbcut.violation(element, "1.1.1", "image-words", message, { name: curbcut.cut(name) });
  });
}
