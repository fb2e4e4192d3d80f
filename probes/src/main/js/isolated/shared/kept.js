// Modules start afresh in each state of a page. What is kept here lasts as long as the document.

/** @template T @param {string} name @param {() => T} make @returns {T} */
export function keptWithDocument(name, make) {
  const key = Symbol.for(`curbcut-kept-${name}`);
  if (!(key in globalThis)) Reflect.set(globalThis, key, make());
  return Reflect.get(globalThis, key);
}
