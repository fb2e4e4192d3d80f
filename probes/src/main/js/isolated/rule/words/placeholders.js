// The closed list of headings and labels that a template or a failed script leaves behind.

import { phraseOf, wholly } from "./prose.js";

const ANYWHERE = wholly(
  "lorem ipsum.*|undefined|object object",
  "(your |insert |add )(your )?(title|heading|headline|label) here|(title|heading|headline|label) goes here",
  "untitled (section|field|question)( \\d+)?",
);
/** What a form builder calls a field that nobody has named. */
const FIELD = wholly("(field|input|label|text ?box|text field|feld|champ|campo|veld) ?\\d+");
const UNRENDERED = /^(\{\{.*\}\}|\$\{.*\})$/;

/** @param {Element} element @param {string} name @param {boolean} isTyped whether it is a field to type in */
export function isPlaceholder(element, name, isTyped) {
  const phrase = phraseOf(name);
  if (!(ANYWHERE.test(phrase) || UNRENDERED.test(name) || (isTyped && FIELD.test(phrase)))) {
    return false;
  }
  // A page may be about such words.
  return !element.querySelector("code") && !phraseOf(String(document.title)).includes(phrase);
}
