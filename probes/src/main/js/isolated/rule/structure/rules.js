export const relationshipRules = /** @type {Record<string, (page: Outline) => Reported[]>} */ ({});
