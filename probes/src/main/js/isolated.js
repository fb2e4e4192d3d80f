// The entry of this module's bundle. A file is evaluated when Java first calls into it.

/** @param {string} name a path under isolated/, less its extension */
export const load = (name) => import(`./isolated/${name}.js`);
