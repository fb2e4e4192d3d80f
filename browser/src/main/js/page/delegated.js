// Frameworks listen at the root and keep each element's handlers to themselves. This announces
// them on the elements that they belong to. See `delegatedTypes` in library/kinds.js.

import { on } from "./channel.js";
import { listOf } from "./lists.js";
import { rootOf } from "./roots.js";

/** @param {Element} element @param {string} type */
const announce = (element, type) =>
  element.dispatchEvent(
    new CustomEvent("curbcut-handler", { detail: type.toLowerCase(), composed: true }),
  );

/** @param {any} element */
function announceOwn(element) {
  for (const key of Object.keys(element)) {
    if (/^__react(Props|EventHandlers)/.test(key)) {
      for (const [prop, handler] of Object.entries(element[key] ?? {})) {
        const type = /^on([A-Z]\w+?)(Capture)?$/.exec(prop)?.[1];
        if (type && handler) announce(element, type.replace("Double", "dbl"));
      }
    } else if (/^(__|\$\$)(click|dblclick|contextmenu|key|mouse|pointer|touch)/.test(key)) {
      // Svelte and Solid.
      announce(element, key.slice(2));
    }
  }
  rootOf(element)?.querySelectorAll("*").forEach(announceOwn);
}

on("announce-handlers", () => {
  document.querySelectorAll("*").forEach(announceOwn);
  const jQuery = Reflect.get(window, "jQuery");
  for (const root of listOf([document, document.body]).filter(Boolean)) {
    for (const [type, handlers] of Object.entries(jQuery?._data?.(root, "events") ?? {})) {
      for (const { selector } of handlers) {
        for (const element of selector ? jQuery(selector).get() : []) announce(element, type);
      }
    }
  }
});
