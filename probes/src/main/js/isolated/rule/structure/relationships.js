// Runs the rules of 1.3.1.

import "./headings.js";
import "./lists.js";
import "./grids.js";
import "./tables.js";
import "./strikes.js";
import "./fields.js";
import { outline } from "./outline.js";
import { relationshipRules } from "./rules.js";

export function inspect() {
  return Object.values(relationshipRules).flatMap((rule) => rule(outline()));
}
