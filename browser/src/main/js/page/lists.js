// Lists with the browser's own array methods, since a page may replace those of its arrays.

const { apply } = Reflect;
const { from } = Array;

class List extends Array {}
Object.defineProperties(List.prototype, {
  ...Object.getOwnPropertyDescriptors(/** @type {object} */ (Array.prototype)),
  constructor: { value: List },
});
Object.setPrototypeOf(List.prototype, null);

/** @type {<T>(members: Iterable<T> | ArrayLike<T>) => T[]} */
export const listOf = (members) => apply(from, List, [members]);
