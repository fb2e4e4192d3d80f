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

const STATUS_WORD =
  /\b(on ?line|off ?line|(un)?available|busy|away|open|closed|(in)?active|pass|fail|error|warning|success|pending|(un)?paid|overdue|late|delay|cancel|on time|ok|down|up|operational|degraded|outage|high|medium|low|critical|done|complete|approved|rejected|booked|sold|free|full|stock|yes|no)(ed|led|ure)?\b/i;
const STATUS_NAME =
  /status|state|indicator|presence|priority|severity|health|avail|online|offline/i;
const DOT_GLYPH = /^[●•■⬤◼▪◆⚫🔴🟢🟡🟠🔵🟥🟩🟨]$/u;
const DOT_SIZE = 32;

/** @type {Set<string>} */
export const bareHues = new Set();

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
    curbcut.is(element, "tr, li, button") ||
    (curbcut.is(outer, "li, [class*=grid i], [class*=calendar i]") &&
      element.childElementCount === 0);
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

/** @param {Coded[]} set @returns {Reported[]} */
function codeItem(set) {
  const byHue = Map.groupBy(set, ({ colour }) => (colour[3] > 0 ? hueOf(colour) : ""));
  const hues = [...byHue.keys()].filter(Boolean);
  const { dot } = set[0];
  // One blue among greys is the site's accent: a selection, a stripe or a link.
  if (byHue.size < 2 || (!dot && hues.length === 1 && /blue|purple/.test(hues[0]))) return [];
  const firsts = [...byHue.values()].map((members) => members[0]);
  const lead = firsts.find(({ colour }) => hueOf(colour)) ?? set[0];
  const { element } = lead;
  if (
    !curbcut.isVisible(element) ||
    curbcut.closest(element, "nav, pre, [role=tablist i], [class*=carousel i]")
  )
    return [];
  if (!dot && element.localName === "button" && set.length < 6) return [];
  const white = [255, 255, 255, 1];
  const coded = hues.length > 1 ? firsts.filter(({ colour }) => hueOf(colour)) : firsts;
  const confusable = coded.some((a) =>
    coded.some(
      (b) =>
        a.form === b.form && differOnlyInHue(layOver(a.colour, white), layOver(b.colour, white)),
    ),
  );
  const tinted = set.filter(({ colour }) => dot || hueOf(colour));
  const texts = [...byHue]
    .filter(([hue]) => dot || hue)
    .map(([, members]) => new Set(members.map(({ text }) => text)));
  const shared = texts.some((a, i) =>
    texts.some((b, k) => i < k && [...a].some((text) => b.has(text))),
  );
  const named = texts.every((own) => own.size === 1 && /\p{L}/u.test([...own][0]));
  const facts = {
    count: set.length,
    colours: coded
      .map(({ colour, text }) => `${hexOf(colour)} ${curbcut.cut(text, 24)}`.trim())
      .join("; "),
  };
  /** @param {Reporter} report @param {string} message */
  const item = (report, message) => [report(element, "1.4.1", "colour-code", message, facts)];
  if (!confusable)
    return item(curbcut.pass, "Shape, type or lightness tells them apart, as well as hue.");
  const legend = dot && named && !shared && set.length === byHue.size;
  if (legend && isUnlabelledChart(set)) {
    return item(
      curbcut.violation,
      `Only the colours of this legend (${hues.join(", ")}) say which part of the chart is which.`,
    );
  }
  const signed = tinted.some(({ text }) => /^[^\p{L}\p{N}]{0,2}[-+−▲▼↑↓✓✔✗✘(]/u.test(text));
  if (
    !shared &&
    !legend &&
    (signed ||
      (named && !dot) ||
      tinted.every(({ text }) => STATUS_WORD.test(text)) ||
      (named && set.length > byHue.size))
  ) {
    return item(curbcut.pass, "Their words or signs say what their colours do.");
  }
  if (legend && set.every(({ text }) => STATUS_WORD.test(text)))
    return item(curbcut.pass, "Each has its meaning in words beside it.");
  if (!legend) hues.forEach((hue) => bareHues.add(hue));
  const names = tinted
    .map(({ element: e }) => ["class", "title", "aria-label"].map((name) => e.getAttribute(name)))
    .join();
  const inCell = curbcut.closest(element, "td, [role=cell i], [role=gridcell i]") !== null;
  const wordless = tinted.every(({ text }) => text === "");
  const row = curbcut.closest(element, "tr, li");
  const explained =
    (!wordless && tinted.some(({ text }) => STATUS_WORD.test(text))) ||
    (dot && row !== null && STATUS_WORD.test(curbcut.visibleText(row)));
  const english = /^(en|$)/i.test(document.documentElement.lang);
  const status =
    hues.length > 1 &&
    !explained &&
    ((wordless && inCell) || (dot && !legend && english && STATUS_NAME.test(names)));
  const measured = `${set.length} ${dot ? "dots or swatches" : "like items"} differ only in hue (${hues.join(", ")})`;
  return status && !/swatch|colou?r/i.test(names)
    ? item(curbcut.violation, `${measured}, and no visible words or shapes say what each means.`)
    : item(
        curbcut.candidate,
        `${measured}; whether that means something that nothing else shows needs a look.`,
      );
}

/** Charts whose colours cannot be traced to a legend. */
function chartItems() {
  return curbcut.all("canvas, img, svg:not(svg svg)").flatMap((chart) => {
    if (chart.getBoundingClientRect().height < 80 || !curbcut.isVisible(chart)) return [];
    const names = ["alt", "aria-label", "class", "id", "src"].map((name) =>
      chart.getAttribute(name)?.replace(/^data:.*/s, ""),
    );
    const named = /chart|graph\b|diagram|plot\b|\bmap\b/i.test(
      `${names} ${chart.querySelector("title")?.textContent}`,
    );
    const shapes = [...chart.querySelectorAll("path, rect, circle, polyline, polygon, line")].map(
      (e) => getComputedStyle(e),
    );
    const hues = new Set(
      shapes
        .flatMap((s) => [s.fill, s.stroke])
        .map((c) => hueOf(parseColour(c)))
        .filter(Boolean),
    );
    const charted =
      chart.localName === "svg"
        ? hues.size > 1 && (named || chart.querySelector("text"))
        : named || chart.localName === "canvas";
    const message =
      "It may be a chart or map; whether its parts can be told apart without colour needs a look.";
    return charted ? curbcut.candidate(chart, "1.4.1", "colour-code", message) : [];
  });
}

export function codeItems() {
  const sets = Map.groupBy(
    curbcut.walk().filter(curbcut.isRendered).flatMap(codesOf),
    ([sort]) => sort,
  );
  return [
    ...[...sets.values()].flatMap((set) => codeItem(set.map(([, coded]) => coded))),
    ...chartItems(),
  ];
}
