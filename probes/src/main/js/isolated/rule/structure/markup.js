// Finds the elements that errors in the source belong to.

import * as curbcut from "curbcut";

/**
 * For each tag, its element if it can still be told which that is, else the root.
 * @param {{name: string, id: string, index: number, total: number}[]} tags
 */
export function locate(tags) {
  return tags.map(({ name, id, index, total }) => {
    const named = document.getElementsByTagName(name);
    const element = named.length === total ? named[index] : id && document.getElementById(id);
    return curbcut.describe(element || document.documentElement);
  });
}
