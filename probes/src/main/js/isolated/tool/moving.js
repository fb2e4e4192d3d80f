// The in-page half of the tools that drag and scroll.

import * as curbcut from "curbcut";

/** @param {string} selector */
export function centre(selector) {
  const element = curbcut.resolve(selector);
  if (!element) return null;
  const { x, y, width, height } = curbcut.box(element);
  return { x: x + width / 2, y: y + height / 2 };
}

/** @param {Element} element */
function scrolls(element) {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
  return (
    /auto|scroll/.test(getComputedStyle(element).overflow) &&
    (scrollHeight > clientHeight || scrollWidth > clientWidth)
  );
}

/** Says where the scroller then stands. @param {string} selector @param {number} left @param {number} top */
export function scrollNear(selector, left, top) {
  const element = curbcut.resolve(selector);
  if (element && !curbcut.isPage(element)) {
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }
  const page = document.scrollingElement ?? document.documentElement;
  const scroller = (element && curbcut.chain(element).find(scrolls)) ?? page;
  scroller.scrollBy({ left, top, behavior: "instant" });
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = scroller;
  return (
    `${scroller === page ? "The page" : curbcut.selector(scroller)} stands at` +
    ` ${Math.round(scrollLeft)} of ${scrollWidth - clientWidth} pixels across and` +
    ` ${Math.round(scrollTop)} of ${scrollHeight - clientHeight} down.`
  );
}
