// The checks of probe_colour_use.

import { codeItems } from "./codes.js";
import { fieldStateItems } from "./field-states.js";
import { linkItems } from "./links.js";
import { selectionItems } from "./selections.js";
import { wordingItems } from "./wording.js";

export function inspect() {
  const selections = selectionItems().filter((item) => item.criteria.includes("1.4.1"));
  // Wording comes last, since it is checked against what the others found.
  return [...linkItems(), ...selections, ...fieldStateItems(), ...codeItems(), ...wordingItems()];
}
