// The checks of probe_graphics.

/* global fieldItems, toggleItems, sliderItems, iconItems, graphicItems, selectionItems */
/* exported inspect */

async function inspect() {
  const measured = [fieldItems(), toggleItems(), sliderItems(), iconItems(), graphicItems()];
  const selections = selectionItems().filter((item) => item.criteria.includes("1.4.11"));
  return [...(await Promise.all(measured)).flat(), ...selections];
}
