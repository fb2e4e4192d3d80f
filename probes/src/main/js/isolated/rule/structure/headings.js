// 1.3.1: text that only looks like a heading, and headings that are not.

import * as curbcut from "curbcut";

/** Markup that already says what prominent text is, or where it is no heading. */
const EXPLAINED = `button, label, legend, caption, th, dt, summary, figcaption, blockquote, q, cite,
  address, time, pre, code, output, [aria-hidden=true i],
  ${curbcut.withRole("alert status button tab menu listbox columnheader rowheader term img")}`;
/** The length from which a line is running text. */
const PROSE = 60;

/** Scripts without spaces say as much in fewer characters. @param {string} text */
const lengthOf = (text) =>
  text.length + 1.5 * (text.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/gu)?.length ?? 0);

/** @param {Line} line */
const lookOf = (line) => `${Math.round(line.size)} ${line.bold}`;

/** A few words, and neither a sentence nor a figure. @param {Line} line */
export function readsAsTitle({ text, fielded }) {
  const count = (/** @type {RegExp} */ pattern) => text.match(pattern)?.length ?? 0;
  return (
    !fielded &&
    text.length <= 90 &&
    count(/ /g) < 12 &&
    count(/\p{L}/gu) >= Math.max(2, 2 * count(/\d/g)) &&
    !/[.,;。]$|^["“‘«„「•]|\p{Sc}\s?\d|@|^\d[\d,.]*[+%kKM]? /u.test(text)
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
    if (naming.has(holder.id) || naming.has(block.id)) return [];
    if (curbcut.closest(holder, "table")?.querySelector(":scope > * > tr > th")) return [];
    const section = introduced(page, index);
    const length = section.reduce((sum, next) => sum + lengthOf(next.text), 0);
    // Text that goes on in lower case completes the line, as under a key figure.
    if (length < 20 || /^\p{Ll}+ /u.test(section[0].text)) return [];
    const box = curbcut.parent(block) ?? block;
    const before = page.lines[index - 1];
    const subtitle = Boolean(before && page.headingOf(before.holder));
    return { line, section, length, subtitle, box };
  });
}

/** @param {Outline} page */
export function visualHeadings(page) {
  const real = new Set(page.lines.filter((line) => page.headingOf(line.holder)).map(lookOf));
  const found = prominentLines(page);
  const alike = Map.groupBy(found, ({ line }) => lookOf(line));
  return found.flatMap(({ line, section, length, subtitle, box }) => {
    const peers = alike.get(lookOf(line)) ?? [];
    // Titles that divide one run of text, as against the first lines of so many cards. The names
    // of speakers divide it too, but come again.
    const beside = peers.filter((peer) => peer.box === box).map((peer) => peer.line.text);
    const dividing = beside.length > 1 && new Set(beside).size === beside.length;
    const ratio = line.size / Math.max(section[0].size, page.bodySize);
    const large = ratio >= 1.4 || (line.bold && ratio >= 1.12);
    const prose = section.some((next) => next.plain > 0 && lengthOf(next.text) >= PROSE);
    const banner = curbcut.closest(line.holder, "header, [role=banner i]");
    const masthead = banner
      ? !curbcut.closest(banner, "main, article, section")
      : real.size > 0 && line === page.lines[0];
    // Items and landmarks have structure of their own, so a title in them may need no more.
    const framed = curbcut.closest(line.holder, "li, a, nav, footer, fieldset, [role=listitem i]");
    const underHeading = subtitle && !dividing;
    if ((masthead && real.size > 0) || (!large && (framed || underHeading || !prose))) return [];
    const mimics = line.size > page.bodySize && real.has(lookOf(line));
    const inFlow =
      curbcut.is(box, "body, main, article, section") || (real.size === 0 && !curbcut.isScoped());
    const sure =
      !framed &&
      !masthead &&
      !underHeading &&
      getComputedStyle(line.holder).fontStyle === "normal" &&
      !/[!！]$/.test(line.text) &&
      (large ? dividing || (length >= 50 && (mimics || inFlow)) : line.bold && dividing);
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
        followed_by: curbcut.cut(section.map((next) => next.text).join(" "), 160),
      },
    );
  });
}

/** @param {string} text */
const sentencesIn = (text) => text.match(/\p{Ll}{3}[.!](\s|$)|。/gu)?.length ?? 0;

/** @param {Outline} page */
const headingsOf = (page) => page.elements.filter((e) => curbcut.ax(e).role === "heading");

/** @param {Element} heading */
export const levelOf = (heading) => Number(curbcut.ax(heading).states.level ?? 2);

/** Whether a long sentence is set like running text, or has nothing after it. @param {Outline} page @param {Element} heading */
function isLoneSentence(page, heading) {
  const { name } = curbcut.ax(heading);
  if (lengthOf(name) <= 100 || !/\p{Ll}{3}\.$|。$/u.test(name)) return false;
  // The title of a story or of a panel may be a sentence.
  if (curbcut.closest(heading, "a, summary") || heading.querySelector("a, button")) return false;
  const [own] = page.within(heading);
  if (!own || levelOf(heading) === 1 || curbcut.isScoped()) return false;
  const next = page.lines[page.indexAt(page.end(heading))];
  return next
    ? own.size <= page.bodySize && !own.bold && !own.capitals
    : page.elements.at(-1) === heading;
}

/** @param {Outline} page */
export const paragraphHeadings = (page) =>
  headingsOf(page).flatMap((heading) => {
    const { name } = curbcut.ax(heading);
    const isPassage = lengthOf(name) > 200 && sentencesIn(name) > 1;
    if (!isPassage && !isLoneSentence(page, heading)) return [];
    const what = isPassage ? `A paragraph of ${sentencesIn(name)} sentences` : "A long sentence";
    const message = `${what} is marked up as a heading.`;
    return curbcut.violation(heading, "1.3.1", "paragraph-as-heading", message);
  });

/** Headings that announce a section of the page, and have nothing in them. @param {Outline} page */
export const emptyHeadings = (page) =>
  headingsOf(page)
    .filter((heading) => !curbcut.ax(heading).name && heading.childElementCount === 0)
    // One with no text under it may be waiting for a script to fill it.
    .filter((heading) => {
      const next = page.lines[page.indexAt(page.end(heading))];
      return next && !page.headingOf(next.holder) && heading.parentElement?.contains(next.holder);
    })
    .map((heading) =>
      curbcut.violation(
        heading,
        "1.3.1",
        "empty-heading",
        "An empty element is marked up as a heading, so it announces a section that nobody sees.",
      ),
    );

/**
 * Each heading, with what keeps it from plainly being what its markup says.
 * @param {Outline} page @returns {Map<Element, string[]>}
 */
export function headingDoubts(page) {
  /** The headings whose sections are open. @type {{level: number, size: number}[]} */
  let open = [];
  const whole = !curbcut.isScoped() && !curbcut.frame;
  return new Map(
    headingsOf(page).map((heading, index) => {
      const { name } = curbcut.ax(heading);
      const level = levelOf(heading);
      const [own] = page.within(heading);
      const next = page.lines[page.indexAt(page.end(heading))];
      const following = next && page.headingOf(next.holder);
      open = open.filter((outer) => outer.level < level);
      const outer = open.at(-1);
      open.push({ level, size: own?.size ?? Infinity });
      const doubts = [
        !name && "empty",
        (lengthOf(name) > 100 || sentencesIn(name) > 0) && "a sentence",
        (outer || whole) && level > (outer?.level ?? 0) + 1 && "skips a level",
        own && outer && own.size > outer.size * 1.1 && "larger than the heading that it is under",
        own && next && !following && !outranks(own, next) && "does not stand out",
        (following ? levelOf(following) <= level : whole && !next && index > 0) &&
          "no text under it",
      ];
      return [heading, doubts.filter((doubt) => typeof doubt === "string")];
    }),
  );
}
