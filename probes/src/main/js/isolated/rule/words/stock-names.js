// The closed list of link names that say nothing of any destination.

import * as curbcut from "curbcut";
import { phraseOf, wholly } from "./prose.js";

/** These point at the link itself. */
const POINTER = wholly(
  "(please )?(click|tap|press|go)( on)? (here|this|this link)( for (more|details|more (details|info|information)))?",
  "here|click|click me|this|this link|this page|link",
  "hier( klicken)?|klicken sie hier|(cliquez |cliquer )?ici|lien|((haz|haga) clic |pulse |pincha |clique )?aqui",
  "enlace|(clicca )?qui|klik hier|klicka har|klik her|klikk her|(kliknij )?tutaj|(нажмите )?здесь|こちら|ここをクリック|点击这里",
);
/** These promise more of something that they do not name. */
const CONTINUATION = wholly(
  "((read|learn|see|view|find out) )?more|more (info|information|details)|continue reading|read on",
  "mehr( erfahren| lesen| informationen)?|weiterlesen|en savoir plus|lire la suite|(voir|lire) plus",
  "(leer|ver|saber) mas|mas informacion|(leggi|scopri) di piu|leggi tutto|(leia|saiba|veja) mais",
  "lees (meer|verder)|meer (lezen|informatie)|las mer|læs mere|les mer|lue lisaa|(czytaj )?wiecej",
  "подробнее|читать далее|もっと見る|更多|了解更多",
);
/** What an image is, in place of where it leads. */
const PICTURE = wholly(
  "(image|img|icon|picture|photo|graphic|logo|banner|thumbnail|bild|imagen|immagine|imagem|afbeelding)( ?\\d+)?",
);
const IMAGE_FILE = /^\S+\.(png|jpe?g|gif|svg|webp|avif|bmp|ico)$/i;

/** @param {Link} link @returns {"pointer" | "continuation" | "picture" | "punctuation" | null} */
export function stockKind({ element, name }) {
  const phrase = phraseOf(name);
  if (!phrase) return /[\p{Sc}\p{Extended_Pictographic}\p{RI}]/u.test(name) ? null : "punctuation";
  if (POINTER.test(phrase)) return "pointer";
  if (CONTINUATION.test(phrase)) return "continuation";
  const pictured = PICTURE.test(phrase) || IMAGE_FILE.test(name);
  return pictured && !curbcut.visibleText(element) ? "picture" : null;
}
