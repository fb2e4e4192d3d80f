// Learns what a page has put off until it is scrolled.

import { intercept, on } from "./channel.js";
import { listOf } from "./lists.js";

/** @type {Set<Element>} */
const observed = new Set();
let scrolls = false;

intercept(IntersectionObserver.prototype, "observe", ([element]) => observed.add(element));
intercept(EventTarget.prototype, "addEventListener", ([type], target) => {
  scrolls ||= type === "scroll" && (!target || target === window || target === document);
});

on("waiting-for-scroll", () => {
  const tops = listOf(observed).map((element) => element.getBoundingClientRect().top + scrollY);
  observed.clear();
  return { tops: tops.join(), scrolls: scrolls || Boolean(onscroll || document.onscroll) };
});
