// The checks of probe_graphics.

import { fieldItems, sliderItems, toggleItems } from "./boundaries.js";
import { graphicItems, iconItems } from "./graphics.js";
import { selectionItems } from "./selections.js";

export async function inspect() {
  const measured = [fieldItems(), toggleItems(), sliderItems(), iconItems(), graphicItems()];
  const selections = selectionItems().filter((item) => item.criteria.includes("1.4.11"));
  return [...(await Promise.all(measured)).flat(), ...selections];
}
