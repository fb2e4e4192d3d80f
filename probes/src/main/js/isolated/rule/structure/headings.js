// 1.3.1: text that only looks like a heading, and headings that are not.

import * as curbcut from "curbcut";

/** Markup that already says what prominent text is, or where it is no heading. */
const EXPLAINED = `button, label, legend, caption, th, dt, summary, figcaption, blockquote, q, cite,
  address, time, pre, code, output, [aria-hidden=true i],
  ${curbcut.withRole("alert status button tab menu listbox columnheader rowheader term img")}`;
const OTHER_PURPOSE =
  /\b(logo|brand|author|byline|user(name)?|date|price|amount|badge|stats?|value|quote|tagline|slogan|lead|lede|eyebrow|kicker|alert|error|warning)\b/;
/** Boxes whose bold first line is a person's name or a notice. */
const OTHER_BOX = /\b(cookies?|consent|comment|review|testimonial|toast|alert)\b/;
const SIGNAL_WORD = /^(note|important|warning|caution|tip)\W*$/i;
const HEADING_HINT = /\b((sub)?(heading|headline|title|head)|h[1-6])\b/;

/** @param {Line} line */
const lookOf = (line) => `${Math.round(line.size)} ${line.bold}`;

/** A few words, and neither a sentence nor a figure. @param {Line} line */
export function readsAsTitle({ text, fielded }) {
  const count = (/** @type {RegExp} */ pattern) => text.match(pattern)?.length ?? 0;
  return (
    !fielded &&
    text.length <= 90 &&
    count(/ /g) < 12 &&
    count(/\p{L}/gu) >= Math.max(3, 2 * count(/\d/g)) &&
    !/[.,;。]$|^["“‘«•]|\p{Sc}\s?\d|@|^\d[\d,.]*[+%kKM]? /u.test(text)
  );
}

/** @param {Line} line @param {Line} other */
const outranks = (line, other) =>
  line.size >= other.size * 1.15 ||
  (((line.bold && !other.bold) || (line.capitals && !other.capitals && !other.bold)) &&
    line.size >= other.size * 0.85);

/** The text under a line, up to the next that is as prominent. @param {Outline} page @param {number} index */
function introduced(page, index) {
  const line = page.lines[index];
  const following = page.lines.slice(index + 1, index + 9);
  const stop = following.findIndex((next) => !outranks(line, next) || page.headingOf(next.holder));
  const section = stop < 0 ? following : following.slice(0, stop);
  if (section.length === 0) return [];
  const [above, below] = [page.rect(line), page.rect(section[0])];
  const gap = below.top - above.bottom;
  const aligned = line.block.getBoundingClientRect();
  return gap > -4 && gap < 250 && below.left < aligned.right && below.right > aligned.left
    ? section
    : [];
}

/** Lines that stand alone over lesser text, with no markup to say why. @param {Outline} page */
function prominentLines(page) {
  const naming = new Set(
    page.elements.flatMap((e) => e.getAttribute("aria-labelledby")?.split(/\s+/) ?? []),
  );
  return page.lines.flatMap((line, index) => {
    const { holder, block } = line;
    if (!(line.bold || line.capitals || line.size >= page.bodySize * 1.15) || !readsAsTitle(line))
      return [];
    if (!line.bold && line.text.endsWith(":")) return [];
    if (page.headingOf(holder) || curbcut.closest(holder, EXPLAINED)) return [];
    const hints = `${page.hints(holder)} ${page.hints(block)}`;
    if (OTHER_PURPOSE.test(hints) || naming.has(holder.id) || naming.has(block.id)) return [];
    if (curbcut.closest(holder, "table")?.querySelector(":scope > * > tr > th")) return [];
    const section = introduced(page, index);
    const length = section.reduce((sum, next) => sum + next.text.length, 0);
    const hinted = HEADING_HINT.test(hints);
    // Text that goes on in lower case completes the line, as under a key figure.
    if (length < (hinted ? 8 : 20) || /^\p{Ll}+ /u.test(section[0].text)) return [];
    const box = curbcut.parent(block) ?? block;
    if (SIGNAL_WORD.test(line.text) || OTHER_BOX.test(`${hints} ${page.hints(box)}`)) return [];
    const before = page.lines[index - 1];
    const subtitle = Boolean(before && page.headingOf(before.holder));
    return { line, section, length, hinted, subtitle, box };
  });
}

/** @param {Outline} page */
export function visualHeadings(page) {
  const real = new Set(page.lines.filter((line) => page.headingOf(line.holder)).map(lookOf));
  const found = prominentLines(page);
  const alike = Map.groupBy(found, ({ line }) => lookOf(line));
  return found.flatMap(({ line, section, length, hinted, box }) => {
    const peers = alike.get(lookOf(line)) ?? [];
    const repeated = peers.length > 1;
    // Titles that divide one run of text, as against the first lines of so many cards.
    const dividing = peers.some((peer) => peer.box === box && peer.line !== line);
    const underHeadings = peers.every((peer) => peer.subtitle);
    const ratio = line.size / Math.max(section[0].size, page.bodySize);
    const large = ratio >= 1.4 || (line.bold && ratio >= 1.12);
    const prose = section.some((next) => next.plain >= 60);
    const banner = curbcut.closest(line.holder, "header, [role=banner i]");
    const masthead = banner && !curbcut.closest(banner, "main, article, section");
    // Items and landmarks have structure of their own, so a title in them may need no more.
    const framed = curbcut.closest(line.holder, "li, a, nav, footer, fieldset, [role=listitem i]");
    if ((masthead && real.size > 0) || (framed && !large && !hinted)) return [];
    if (underHeadings && !hinted && !(large && line.bold)) return [];
    const mimics = real.size === 0 || (line.size > page.bodySize && real.has(lookOf(line)));
    const signs = [large, hinted, repeated, dividing, prose, mimics];
    const score = signs.filter(Boolean).length + Number(large);
    if (score < 2 && !prose) return [];
    const sure =
      score >= 3 &&
      !framed &&
      !masthead &&
      !underHeadings &&
      (large || (prose && (line.bold || dividing))) &&
      (length >= 50 || (large && (hinted || dividing)));
    const seen =
      `"${line.text}" stands alone in ${line.bold ? "bold " : ""}${Math.round(line.size)}px ${line.capitals ? "capitals" : "type"}` +
      ` over ${Math.round(section[0].size)}px text, and is not marked up as a heading`;
    return (sure ? curbcut.violation : curbcut.candidate)(
      line.holder,
      "1.3.1",
      "visual-heading",
      sure ? `${seen}.` : `${seen}; whether it heads a section needs a look.`,
      {
        text: line.text,
        followed_by: curbcut.cut(section.map((next) => next.text).join(" "), 400),
      },
    );
  });
}

/** @param {Outline} page */
export function markedHeadings(page) {
  let previous = 0;
  return page.elements
    .filter((element) => curbcut.ax(element).role === "heading")
    .flatMap((heading, index) => {
      const { name, states } = curbcut.ax(heading);
      const [above, level] = [previous, Number(states.level ?? 2)];
      previous = level;
      /** @param {Reporter} report @param {string} message */
      const item = (report, message) => report(heading, "1.3.1", "heading", message, { level });
      const sentences = name.match(/\p{Ll}{3}[.!](\s|$)/gu)?.length ?? 0;
      if (name.length > 200 && sentences > 1) {
        return item(
          curbcut.violation,
          `A paragraph of ${sentences} sentences is marked up as a heading.`,
        );
      }
      if (name.length > 80 && sentences > 0) {
        return item(
          curbcut.candidate,
          "The heading is a long sentence; whether it heads a section or is only styled text needs judgement.",
        );
      }
      return above > 0 && level > above + 2
        ? item(
            curbcut.candidate,
            `Level ${level} follows level ${above}; whether the levels misstate the visible hierarchy needs a look.`,
          )
        : index < 25
          ? item(curbcut.pass, "It is marked up as a heading.")
          : [];
    });
}
