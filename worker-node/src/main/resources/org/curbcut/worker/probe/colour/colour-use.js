// The checks of probe_colour_use.

/* global linkItems, selectionItems, fieldStateItems, codeItems, wordingItems */
/* exported inspect */

function inspect() {
  const selections = selectionItems().filter((item) => item.criteria.includes("1.4.1"));
  // Wording comes last, since it is checked against what the others found.
  return [...linkItems(), ...selections, ...fieldStateItems(), ...codeItems(), ...wordingItems()];
}
