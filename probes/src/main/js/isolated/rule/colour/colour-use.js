// The checks of probe_colour_use.

import { codeItems } from "./codes.js";
import { fieldStateItems } from "./field-states.js";
import { hueItems } from "./hues.js";
import { linkItems } from "./links.js";
import { selectionItems } from "./selections.js";
import { wordingItems } from "./wording.js";

export async function inspect() {
  /** What a check has dealt with, so that no second question is asked of it. @type {Set<Element>} */
  const compared = new Set();
  const selections = selectionItems("1.4.1", compared);
  const items = [
    ...linkItems(),
    ...fieldStateItems(compared),
    ...codeItems(compared),
    ...hueItems(compared),
    ...wordingItems(),
  ];
  return [...items, ...(await selections)];
}
