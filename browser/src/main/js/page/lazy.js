// Learns what a page has put off until it is scrolled, and whether it hides any shadow root.

import { intercept, on, tell } from "./channel.js";
import { listOf } from "./lists.js";

/** @type {Set<Element>} */
const observed = new Set();
let scrolls = false;
let closesRoots = false;

intercept(IntersectionObserver.prototype, "observe", ([element]) => observed.add(element));
intercept(EventTarget.prototype, "addEventListener", ([type], target) => {
  scrolls ||= type === "scroll" && (!target || target === window || target === document);
});
intercept(Element.prototype, "attachShadow", ([options]) => {
  closesRoots ||= options?.mode === "closed";
  tell("shadow-root", null);
});
for (const { prototype } of [Element, ShadowRoot]) {
  intercept(prototype, "setHTMLUnsafe", () => (closesRoots = true));
}

on("waiting-for-scroll", () => {
  const tops = listOf(observed).map((element) => element.getBoundingClientRect().top + scrollY);
  observed.clear();
  return { tops: tops.join(), scrolls: scrolls || Boolean(onscroll || document.onscroll) };
});
on("closes-roots", () => closesRoots);
