// Looks for sets of like things, such as status dots, cells and series, that only hue tells apart.

import * as curbcut from "curbcut";
import {
  colourDistance,
  differOnlyInHue,
  hexOf,
  hueOf,
  layOver,
  parseColour,
} from "../../shared/colours.js";
import { pseudosOf } from "../../shared/styles.js";

const DOT_GLYPH = /^[●•■⬤◼▪◆⚫🔴🟢🟡🟠🔵🟥🟩🟨]$/u;
const DOT_SIZE = 32;

/** @typedef {{element: Element, colour: Rgba, text: string, form: string, dot: boolean}} Coded */

/** The colour that a dot or swatch shows; null if the element is none. @param {Element} element */
function dotColour(element) {
  const text = curbcut.ownText(element);
  const style = getComputedStyle(element);
  if (DOT_GLYPH.test(text)) {
    const emoji = ["🔴🟥red", "🟢🟩limegreen", "🟡🟨gold", "🟠orange", "🔵dodgerblue"].find((e) =>
      e.includes(text),
    );
    return parseColour(emoji?.replace(/\W/g, "") ?? style.color);
  }
  if (text || (element instanceof SVGElement && element.ownerSVGElement)) return null;
  const { width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) < 5 || Math.max(width, height) > DOT_SIZE) return null;
  if (element.localName === "svg") {
    const lone =
      element.querySelectorAll(":not(title)").length === 1 && element.querySelector("circle, rect");
    return lone ? parseColour(getComputedStyle(lone).fill) : null;
  }
  const bare =
    style.backgroundImage === "none" &&
    style.maskImage === "none" &&
    pseudosOf(element).length === 0;
  return bare && !curbcut.visibleText(element) && !element.querySelector("svg, img, i")
    ? parseColour(style.backgroundColor)
    : null;
}

/** What sort of thing an element is, for comparing it with others, and how it is coloured.
 * @param {Element} element @returns {[string, Coded][]}
 */
function codesOf(element) {
  const outer = curbcut.parent(element);
  if (!outer || curbcut.is(element, "input, hr, br, th, a[href]")) return [];
  const dot = dotColour(element);
  const cell = curbcut.closest(element, "td, [role=cell i], [role=gridcell i]");
  const listed =
    curbcut.is(element, "tr, li") || (outer.localName === "li" && element.childElementCount === 0);
  if (!dot?.[3] && !listed && !(cell === element || (cell === outer && curbcut.ownText(element))))
    return [];
  const style = getComputedStyle(element);
  const pseudos = pseudosOf(element);
  const form = [
    style.fontWeight,
    style.fontStyle,
    style.textDecorationLine,
    style.borderRadius,
    style.borderStyle,
    style.backgroundImage,
    style.clipPath,
    style.transform,
    pseudos.map((s) => s.content),
    element.querySelector("svg, img, i")?.outerHTML.slice(0, 200),
  ].join();
  const family = (element.getAttribute("class") ?? "").split(/[\s_-]/)[0];
  if (dot?.[3]) {
    const text = curbcut
      .visibleText(outer)
      .replace(/[^\p{L}\p{N} ]/gu, "")
      .trim();
    return [
      [
        `dot ${element.localName} ${outer.localName} ${Math.round(element.getBoundingClientRect().height)} ${family.length > 0}`,
        {
          element,
          colour: dot,
          text,
          form: form + curbcut.ownText(element).replace(/[🔴🟢🟡🟠🔵]/u, ""),
          dot: true,
        },
      ],
    ];
  }
  const holder = curbcut.closest(element, "table, ul, ol, [role=grid i], [role=table i]") ?? outer;
  const text = curbcut.squeeze(element.textContent ?? "");
  const sort = `${setNumber(holder)} ${element.localName}`;
  const bullet = pseudos.find((s) => s.content === '""' && parseColour(s.backgroundColor)[3] > 0);
  const stripe = parseFloat(style.borderLeftWidth) >= 3 ? style.borderLeftColor : "";
  return [
    [
      `fill ${sort}`,
      {
        element,
        colour: parseColour(bullet?.backgroundColor ?? (stripe || style.backgroundColor)),
        text,
        form,
        dot: false,
      },
    ],
    [`ink ${sort}`, { element, colour: parseColour(style.color), text, form, dot: false }],
  ];
}

/** @type {Map<Element, number>} */
const setNumbers = new Map();

/** @param {Element} holder */
function setNumber(holder) {
  if (!setNumbers.has(holder)) setNumbers.set(holder, setNumbers.size);
  return setNumbers.get(holder);
}

/** Whether a drawing uses these colours for like shapes, and does not name them itself.
 * @param {Coded[]} keys
 */
function isUnlabelledChart(keys) {
  return curbcut.all("svg").some((drawing) => {
    if (drawing.getBoundingClientRect().height < 80 || drawing.querySelector("pattern, marker"))
      return false;
    if (keys.some(({ text }) => curbcut.visibleText(drawing).includes(text.split(" ")[0])))
      return false;
    const series = [...drawing.querySelectorAll("path, rect, circle, polyline, polygon")].flatMap(
      (shape) => {
        const { fill, stroke, strokeDasharray } = getComputedStyle(shape);
        const key = keys.find(({ colour }) =>
          [fill, stroke].some((c) => colourDistance(parseColour(c), colour) < 8 && c !== "none"),
        );
        return key
          ? { key, form: `${shape.localName} ${shape.localName === "circle" || strokeDasharray}` }
          : [];
      },
    );
    const forms = [...Map.groupBy(series, ({ key }) => key).values()].map((shapes) =>
      [...new Set(shapes.map(({ form }) => form))].sort().join(),
    );
    return forms.length > 1 && new Set(forms).size === 1;
  });
}

/** The words that are seen in its row or beside it. @param {Coded} coded */
const wordsAround = ({ element, dot, text }) =>
  (dot || !text
    ? curbcut.visibleText(curbcut.closest(element, "tr, li") ?? curbcut.parent(element) ?? element)
    : text
  ).toLowerCase();

/** What its markup says that it stands for. @param {Coded} coded */
const meaningOf = ({ element }) =>
  (element.getAttribute("aria-label") ?? element.getAttribute("title") ?? "").trim().toLowerCase();

/** Whether each hue comes with a word that no other has. @param {Coded[][]} byHue */
function hasOwnWords(byHue) {
  const words = byHue.map((members) =>
    members.map((coded) => new Set(wordsAround(coded).match(/\p{L}+/gu))),
  );
  const lacking = words.filter(
    (own) =>
      ![...own[0]].some((word) =>
        words.every((those) => those.every((set) => set.has(word) === (those === own))),
      ),
  );
  // One may be told by the lack of a word, as "available" is from "not available".
  return (
    lacking.length === 0 || (lacking.length === 1 && lacking[0][0].size > 0 && byHue.length > 1)
  );
}

/** @param {Coded[]} set @returns {Reported[]} */
function itemsOfSet(set) {
  const byHue = Map.groupBy(set, ({ colour }) => (colour[3] > 0 ? hueOf(colour) : ""));
  const hues = [...byHue.keys()].filter(Boolean);
  // One hue among greys is commonly an accent, and is left to the wider question of hues.js.
  if (hues.length < 2) return [];
  const groups = hues.map((hue) => byHue.get(hue) ?? []);
  const tinted = groups.flat();
  const firsts = groups.map((members) => members[0]);
  const [{ element, dot }] = firsts;
  if (!curbcut.isVisible(element) || curbcut.closest(element, "pre")) return [];
  const facts = {
    count: set.length,
    colours: firsts
      .map(({ colour, text }) => `${hexOf(colour)} ${curbcut.cut(text, 24)}`.trim())
      .join("; "),
  };
  /** @param {Reporter} report @param {string} message */
  const item = (report, message, on = [element]) =>
    on.map((each) => report(each, "1.4.1", "colour-code", message, facts));
  const white = [255, 255, 255, 1];
  const confusable = firsts.some((a) =>
    firsts.some(
      (b) =>
        a.form === b.form && differOnlyInHue(layOver(a.colour, white), layOver(b.colour, white)),
    ),
  );
  if (!confusable)
    return item(curbcut.pass, "Shape, type or lightness tells them apart, as well as hue.");
  const legend = dot && set.length === byHue.size && set.every(({ text }) => /\p{L}/u.test(text));
  if (legend && isUnlabelledChart(set)) {
    return item(
      curbcut.violation,
      `Only the colours of this legend (${hues.join(", ")}) say which part of the chart is which.`,
    );
  }
  const named = tinted.every(meaningOf) && new Set(firsts.map(meaningOf)).size === hues.length;
  const spelt = (/** @type {Coded} */ coded) => wordsAround(coded).includes(meaningOf(coded));
  const signed = tinted.some(({ text }) => /^[^\p{L}\p{N}]{0,2}[-+−▲▼↑↓✓✔✗✘(]/u.test(text));
  const worded = hasOwnWords(groups);
  // With one of each hue, any name would do as its word.
  const repeated = groups.filter((members) => members.length > 1).length >= 2;
  if (signed || (named && tinted.every(spelt)) || (worded && repeated)) {
    return item(curbcut.pass, "Their words or signs differ as their colours do.");
  }
  const wordless = tinted.every(({ text }) => dot || text === "");
  const inCell = curbcut.closest(element, "td, [role=cell i], [role=gridcell i]") !== null;
  const hidesMeaning = named
    ? !tinted.some(spelt)
    : inCell && !worded && tinted.every(({ text }) => !text);
  // The colour of a swatch is what it stands for.
  const marks = tinted.map((each) => each.element.getAttribute("class")).join();
  const swatch =
    curbcut.closest(element, "a, button, label, [role=radio i]") || /swatch|colou?r/i.test(marks);
  const measured = `${tinted.length} ${dot ? "dots or swatches" : "like items"} differ only in hue (${hues.join(", ")})`;
  return wordless && hidesMeaning && !swatch
    ? item(
        curbcut.violation,
        `${measured}, and no visible words or shapes say what each means.`,
        tinted.map((each) => each.element).filter(curbcut.isVisible),
      )
    : item(
        curbcut.candidate,
        `${measured}; whether that means something that nothing else shows needs a look.`,
      );
}

/** @param {Set<Element>} compared gains the members of each set that is reported on */
export function codeItems(compared) {
  const sets = Map.groupBy(
    curbcut.subjects().filter(curbcut.isRendered).flatMap(codesOf),
    ([sort]) => sort,
  );
  return [...sets.values()].flatMap((entries) => {
    const set = entries.map(([, coded]) => coded);
    const items = itemsOfSet(set);
    if (items.length > 0) set.forEach(({ element }) => compared.add(element));
    return items;
  });
}
