// Describes a part of a page: what it holds, and how to know a copy of it.

import * as curbcut from "curbcut";
import { hasRuledMarkup } from "../../shared/markup.js";

const CSS_FOR = {
  HEADING: "h1, h2, h3, h4, h5, h6, [role~=heading i]",
  LINK: "a[href], area, [role~=link i]",
  CONTROL: `${curbcut.NATIVE}, ${curbcut.WIDGET}, [tabindex]:not([tabindex^='-'])`,
  FIELD: `input:not([type=hidden]), select, textarea, ${curbcut.withRole("textbox searchbox combobox")}`,
  GRAPHIC: `img, svg, canvas, object, embed, input[type=image], ${curbcut.withRole("img image meter progressbar")}`,
  MEDIA: `audio, video, ${curbcut.FRAMES}`,
  MOTION:
    "marquee, video, img[src*='.gif' i], img[src^='data:image/gif'], svg:has([repeatCount=indefinite])",
};

/** The shapes in a drawing go with the drawing. @param {Element} element */
export const isShape = (element) =>
  element instanceof SVGElement && element.ownerSVGElement !== null;

/** @param {Element} element @returns {string[]} */
function contentOf(element) {
  const kinds = Object.entries(CSS_FOR).flatMap(([kind, css]) =>
    curbcut.is(element, css) ? kind : [],
  );
  const style = getComputedStyle(element);
  const hasText = curbcut.ownText(element) !== "";
  if (hasText) kinds.push("TEXT");
  if (hasRuledMarkup(element)) kinds.push("MARKUP");
  if (style.cursor === "pointer" || curbcut.listenersOf(element).length > 0) kinds.push("CONTROL");
  if (style.animationIterationCount.includes("infinite")) kinds.push("MOTION");
  const isGlyph = () =>
    ["::before", "::after"].some((pseudo) =>
      /^(url|"[^"])/.test(getComputedStyle(element, pseudo).content),
    );
  if (style.backgroundImage.includes("url(") || (!hasText && isGlyph())) kinds.push("GRAPHIC");
  return kinds;
}

/** Java: `Content`. @param {Element[]} elements */
export const contentIn = (elements) => [
  ...new Set(elements.filter((e) => !isShape(e) || curbcut.ownText(e)).flatMap(contentOf)),
];

/** @param {Element} element */
const markOf = (element) => `${element.localName}.${element.getAttribute("class") ?? ""}`;

/** What a rule about looks or markup could tell apart. @param {Element} element */
function buildOf(element) {
  const { color, backgroundColor, fontSize } = getComputedStyle(element);
  const attributes = [...curbcut.read(element, "attributes")]
    .filter(({ name }) => name !== "style")
    .map(({ name, value }) => name + (/^(role|type|tabindex)$/.test(name) ? value : value && "="));
  const parts = curbcut
    .children(element)
    .flatMap((child) =>
      child instanceof Element && !isShape(child) && curbcut.isRendered(child) ? markOf(child) : [],
    );
  const speaks = (curbcut.is(element, CSS_FOR.CONTROL) ? curbcut.text : curbcut.ownText)(element);
  return [
    markOf(element),
    attributes,
    [...new Set(parts)],
    speaks !== "",
    color,
    backgroundColor,
    fontSize,
  ]
    .join()
    .toWellFormed();
}

/** The ways in which the elements of a part are built. @param {Element[]} elements */
export const buildsOf = (elements) =>
  [...new Set(elements.filter((e) => !isShape(e)).map(buildOf))].sort();

/** All that a part says, and the files and addresses that it names. @param {Element[]} elements */
export const wordsOf = (elements) =>
  elements
    .flatMap((element) => [
      element.localName,
      curbcut.ownText(element),
      ...["alt", "title", "role", "aria-label", "placeholder", "lang", "href", "src"].map((name) =>
        element.getAttribute(name)?.slice(0, 300),
      ),
    ])
    .filter(Boolean)
    .join("\n")
    .toWellFormed();
