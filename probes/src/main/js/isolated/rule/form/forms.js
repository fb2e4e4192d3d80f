export const forms = /** @type {Forms} */ ({});
