// Java: Readings.

import * as curbcut from "curbcut";

/**
 * Calls a function that only reads the page, so that each style and text is worked out once.
 * @param {string} path of a module under isolated/, less its extension
 * @param {string} name
 * @param {unknown[]} values
 */
export async function read(path, name, values) {
  const module = await import(`../${path}.js`);
  return curbcut.whileStill(() => module[name](...values));
}
