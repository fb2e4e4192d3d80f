// Runs the rules of 1.3.1.

import { choiceGroups, fieldLabels } from "./fields.js";
import { boxTables, spacedTables } from "./grids.js";
import { markedHeadings, visualHeadings } from "./headings.js";
import { announcedLists, visualLists } from "./lists.js";
import { outline } from "./outline.js";
import { struckPrices } from "./strikes.js";
import { tableHeaders } from "./tables.js";

const RULES = [
  visualHeadings,
  markedHeadings,
  visualLists,
  announcedLists,
  boxTables,
  spacedTables,
  tableHeaders,
  struckPrices,
  fieldLabels,
  choiceGroups,
];

export const inspect = () => RULES.flatMap((rule) => rule(outline()));
