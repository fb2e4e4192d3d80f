// Notes whether the page's scripts ask for the width, which they may do only as they load.

import { intercept, on } from "./channel.js";

/** Java: `PageState.NARROW_WIDTH`. A box that is no wider tells a script nothing of the window. */
const NARROW = 320;

let asked = 0;

/** @param {object} owner @param {string} name */
function watch(owner, name) {
  const native = Object.getOwnPropertyDescriptor(owner, name)?.get;
  if (!native) return;
  Object.defineProperty(owner, name, {
    get() {
      const width = native.call(this ?? window);
      asked += Number(width > NARROW);
      return width;
    },
  });
}

watch(window, "innerWidth");
watch(window, "outerWidth");
watch(Screen.prototype, "width");
watch(Screen.prototype, "availWidth");
watch(VisualViewport.prototype, "width");
watch(Element.prototype, "clientWidth");
watch(HTMLElement.prototype, "offsetWidth");
intercept(
  window,
  "matchMedia",
  ([query]) => (asked += Number(/width|orientation|aspect/.test(query))),
);
intercept(Element.prototype, "getBoundingClientRect", (_, element) => {
  asked += Number(element === document.body || element === document.documentElement);
});
on("asked-for-width", () => asked > 0);
on("count-width-reads", () => asked);
