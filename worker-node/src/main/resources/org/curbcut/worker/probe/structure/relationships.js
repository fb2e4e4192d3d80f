// Runs the rules of 1.3.1.

/* global outline, relationshipRules */
/* exported inspect */

function inspect() {
  return Object.values(relationshipRules).flatMap((rule) => rule(outline()));
}
