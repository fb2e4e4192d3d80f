// Rough counts from markup alone, for the baselines. They are hints, and use no probe's or axe's verdict.

import * as curbcut from "curbcut";

const FIELDS =
  "input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select, textarea";
const NAMED = "[aria-label], [aria-labelledby], [title]";
const OPERABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/** @param {Element} element */
const isNameless = (element) =>
  !element.matches(NAMED) &&
  !curbcut.text(element) &&
  !element.querySelector("[alt]:not([alt=''])");

/** @param {Element} element */
function isSmall(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && (width < 24 || height < 24) && getComputedStyle(element).display !== "inline";
}

/** The criteria, what is counted, its selector, and a further test. @type {[string, string, string, ((element: Element) => boolean)?][]} */
const COUNTS = [
  ["1.1.1", "Images with no alt attribute", ":is(img, area, input[type=image]):not([alt])"],
  ["1.1.1 1.4.5", "Images with an empty alt attribute", "img[alt='']"],
  ["1.2.1 1.2.3 1.2.5", "Audio and video elements", "audio, video"],
  ["1.2.2 1.2.4", "Videos with no caption track", "video:not(:has(track[kind=captions]))"],
  ["1.3.1 1.3.2", "Tables with no header cell", "table:not(:has(th))"],
  [
    "1.3.1 3.3.2 4.1.2",
    "Fields with no label",
    FIELDS,
    (e) => !e.matches(NAMED) && !(/** @type {HTMLInputElement} */ (e).labels?.length),
  ],
  ["1.3.1 2.4.1 2.4.6", "Pages with no heading", "body:not(:has(h1, h2, h3, h4, h5, h6))"],
  [
    "1.3.5",
    "Email and phone fields with no autocomplete",
    "input:is([type=email], [type=tel]):not([autocomplete])",
  ],
  ["1.4.2", "Players that start by themselves", ":is(audio, video)[autoplay]:not([muted])"],
  ["1.4.3", "Elements with a colour set in their markup", "[style*=color], font[color]"],
  [
    "1.4.4",
    "Viewport settings that limit zoom",
    "meta[name=viewport]:is([content*=user-scalable], [content*=maximum-scale])",
  ],
  ["2.1.1 4.1.2", "Click handlers on elements that take no focus", `[onclick]:not(${OPERABLE})`],
  ["2.1.2 2.1.4", "Key handlers in markup", "[onkeydown], [onkeypress], [onkeyup]"],
  ["2.2.1", "Timed refreshes", "meta[http-equiv=refresh i]"],
  [
    "2.2.2 2.3.1",
    "Animated elements",
    "*",
    (e) => e.localName === "marquee" || e.getAnimations().length > 0,
  ],
  [
    "2.4.1",
    "Pages with no main landmark and no link within the page",
    "body:not(:has(main, [role=main], a[href^='#']))",
  ],
  ["2.4.2", "Pages with no title", ":root", () => document.title === ""],
  [
    "2.4.3",
    "Positive tabindex values",
    "[tabindex]",
    (e) => Number(e.getAttribute("tabindex")) > 0,
  ],
  ["2.4.4 4.1.2", "Links with no text", "a[href]", isNameless],
  [
    "2.4.4",
    "Links with a stock phrase for text",
    "a[href]",
    (e) => /^(click here|here|(read |learn )?more)\W*$/i.test(curbcut.text(e)),
  ],
  ["2.4.6", "Empty headings", "h1, h2, h3, h4, h5, h6", isNameless],
  ["2.4.7 3.2.1", "Focus handlers in markup", "[onfocus]"],
  [
    "2.5.3",
    "Controls with both text and an aria-label",
    ":is(a, button)[aria-label]",
    (e) => curbcut.text(e) !== "",
  ],
  ["2.5.7", "Draggable elements", "[draggable=true]"],
  ["2.5.8", "Controls under 24 pixels", OPERABLE, isSmall],
  ["3.1.1", "Pages with no lang attribute", ":root:not([lang])"],
  ["3.2.2", "Change handlers in markup", "[onchange]"],
  ["4.1.2", "Buttons with no text", "button, [role=button]", isNameless],
  ["4.1.2", "Frames with no title", `iframe:not(${NAMED})`],
];

export function cues() {
  return COUNTS.flatMap(([criteria, what, css, test = () => true]) => {
    const found = curbcut.all(css).filter(test);
    return found.length === 0
      ? []
      : [curbcut.note(found[0], criteria.split(" "), "cue", `${what}: ${found.length}.`)];
  });
}
