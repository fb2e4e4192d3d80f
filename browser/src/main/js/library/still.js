// Lets readings of style and layout be remembered while nothing can change them.

/** @type {Map<Function, Map<object, unknown>> | null} */
let memory = null;

/**
 * Runs work that only reads the page, so that `remembered` functions answer from memory. Memory
 * ends when the work returns or first awaits, since the page's own scripts may run then.
 * @template T
 * @param {() => T} work
 */
export function whileStill(work) {
  if (memory) return work();
  memory = new Map();
  try {
    return work();
  } finally {
    memory = null;
  }
}

/**
 * A function that is worked out once for each argument within `whileStill`.
 * @template {object} A
 * @template T
 * @param {(argument: A) => T} read
 * @returns {(argument: A) => T}
 */
export const remembered = (read) => (argument) => {
  if (!memory) return read(argument);
  let known = memory.get(read);
  if (!known) memory.set(read, (known = new Map()));
  let value = /** @type {T} */ (known.get(argument));
  if (value === undefined) known.set(argument, (value = read(argument)));
  return value;
};
