// Holds a frame still, and repaints its text for each of the Exposures. Layout never changes.

import * as curbcut from "curbcut";

const EVERYTHING = "*, ::before, ::after, ::placeholder, ::file-selector-button";
const DRAWN = "text, tspan, textPath";
const OWN_COLOUR = "rgb(from currentcolor r g b / 1)";
const MAX_SCREENS = 60;

/** The fill and stroke width for each exposure. */
const INKS = {
  bare: ["transparent", "0"],
  marked: ["#f0b", "0"],
  solid: [`var(--curbcut-ink, ${OWN_COLOUR})`, "2px"],
};

// Constructed sheets are not subject to the page's content security policy.
const still = new CSSStyleSheet();
const inked = new CSSStyleSheet();

/** Scrolls through the page if something below the fold waits for that to load or fade in. */
export async function wake() {
  const waiting = curbcut
    .walk()
    .some(
      (e) =>
        (e.matches("img[loading=lazy i], iframe[loading=lazy i], img[data-src]") ||
          getComputedStyle(e).opacity === "0") &&
        e.getBoundingClientRect().top > innerHeight,
    );
  if (!waiting) return false;
  for (
    let i = 1;
    i <= MAX_SCREENS && i * innerHeight < document.documentElement.scrollHeight;
    i++
  ) {
    scrollTo({ top: i * innerHeight, behavior: "instant" });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  }
  scrollTo({ top: 0, behavior: "instant" });
  return true;
}

export function freeze() {
  still.replaceSync(`@layer { * { --curbcut-ink: initial }
    ${EVERYTHING} { transition: none !important; caret-color: transparent !important }
    [data-curbcut-lifted], [data-curbcut-lifted]::backdrop { opacity: 0 !important } }`);
  const all = curbcut.walk();
  for (const root of [document, ...all.flatMap((e) => curbcut.shadowRoot(e) ?? [])]) {
    for (const animation of root.getAnimations()) {
      const ends = Number.isFinite(animation.effect?.getComputedTiming().endTime);
      if (ends && animation.playbackRate !== 0) animation.finish();
      else animation.pause();
    }
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, still, inked];
  }
  // All reading comes before any writing, or each element would cost a style recalculation.
  all.flatMap(preparations).forEach((prepare) => prepare());
}

/** @param {Element} element */
function preparations(element) {
  const style = getComputedStyle(element);
  const inline = /** @type {HTMLElement} */ (element).style;
  const drawn = element instanceof SVGTextContentElement;
  const fill = drawn ? style.fill : style.webkitTextFillColor;
  const steps = [];
  if (drawn || fill !== style.color || fill === "rgba(0, 0, 0, 0)") {
    // Translucent ink is made opaque, since fill and stroke would add up; Exposures undoes that.
    const ink = /^(url|none|rgba\(.*, 0\))/.test(fill) ? fill : `rgb(from ${fill} r g b / 1)`;
    steps.push(() => inline?.setProperty("--curbcut-ink", ink));
  }
  if (style.backgroundClip.includes("text")) {
    steps.push(() => element.setAttribute("data-curbcut-clipped", ""));
  }
  if (style.contentVisibility === "auto") {
    steps.push(() => inline?.setProperty("content-visibility", "visible", "important"));
  }
  if (element instanceof HTMLMediaElement) steps.push(() => element.pause());
  if (element.localName === "marquee")
    steps.push(() => Reflect.get(element, "stop")?.call(element));
  return steps;
}

/** @param {keyof INKS | "normal"} exposure */
export function paint(exposure) {
  if (exposure === "normal") return inked.replaceSync("");
  const [ink, width] = INKS[exposure];
  // Important declarations in a layer outrank the page's own, whatever their specificity.
  inked.replaceSync(`@layer {
    ${EVERYTHING} {
      -webkit-text-fill-color: ${ink} !important;
      -webkit-text-stroke: ${width} ${ink} !important;
      text-decoration-color: transparent !important;
    }
    ${DRAWN} {
      fill: ${ink} !important;
      fill-opacity: 1 !important;
      stroke: ${ink} !important;
      stroke-width: ${width} !important;
      vector-effect: non-scaling-stroke !important;
    }
    ${exposure === "solid" ? "" : "[data-curbcut-clipped] { background: none !important }"}
  }`);
}

/** Whether a large layer stays put as the page scrolls, which a whole-page screenshot misplaces. */
export function hasFixedBackdrop() {
  return curbcut.walk().some((element) =>
    [null, "::before", "::after"].some((pseudo) => {
      const style = getComputedStyle(element, pseudo);
      if (pseudo && style.content === "none") return false;
      if (style.backgroundAttachment.includes("fixed") && style.backgroundImage !== "none")
        return true;
      return (
        /fixed|sticky/.test(style.position) &&
        parseFloat(style.width) * parseFloat(style.height) > (innerWidth * innerHeight) / 2 &&
        curbcut.isVisible(element)
      );
    }),
  );
}
