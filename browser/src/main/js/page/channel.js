// The page world's end of the channel to the library. See library/channel.js.

const { apply } = Reflect;
const { parse, stringify } = JSON;
const { addEventListener, dispatchEvent } = EventTarget.prototype;
const Message = CustomEvent;

/** Passes over a `toJSON` that the page has given to all arrays or objects. @this {any} @param {string} key */
function unconverted(key) {
  return this[key];
}

/** Sends news, and says whether a listener cancelled it. @param {string} type @param {unknown} detail */
export const tell = (type, detail) =>
  !apply(dispatchEvent, window, [
    new Message(`curbcut-${type}`, { detail: stringify(detail, unconverted), cancelable: true }),
  ]);

/** @param {string} question @param {(...values: any[]) => unknown} answer */
export const on = (question, answer) =>
  apply(addEventListener, window, [
    `curbcut-${question}`,
    (/** @type {CustomEvent} */ event) => tell("reply", answer(...parse(event.detail)) ?? null),
  ]);

/**
 * Calls a function before each call of a method, with the method's arguments, which it may change.
 * @param {any} owner @param {string} method @param {(values: any[], self: any) => unknown} before
 */
export function intercept(owner, method, before) {
  const native = owner[method];
  owner[method] = function (/** @type {unknown[]} */ ...values) {
    before(values, this);
    return apply(native, this, values);
  };
}
