// How a page is built: its headings, its main content, its tables and its paragraphs.

import * as curbcut from "curbcut";

const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading i]";

/** @param {Element} element */
const levelOf = (element) =>
  Number(element.getAttribute("aria-level") ?? /\d/.exec(element.localName)?.[0] ?? 2);

/** The size of the type that an element's first words are in. @param {Element} element */
const sizeOf = (element) =>
  parseFloat(
    getComputedStyle(curbcut.walk(element).find((each) => curbcut.ownText(each).trim()) ?? element)
      .fontSize,
  );

const headings = () =>
  curbcut.all(HEADING).filter((each) => curbcut.isRendered(each) && curbcut.text(each));

export function declaredLanguage() {
  return /^[a-z]{2,3}(?![a-z])/.exec(document.documentElement.lang.toLowerCase())?.[0] ?? "";
}

/** @param {string} wanted */
export function freeId(wanted) {
  let id = wanted;
  for (let n = 2; document.getElementById(id); n++) id = `${wanted}-${n}`;
  return id;
}

/** @param {string[]} coming the text that is to become headings */
export function titleFacts(coming) {
  const title = document.querySelector("html > head > title, body > title");
  const all = headings();
  const inMain = all.find((each) => levelOf(each) === 1 && each.closest("main, [role=main i]"));
  const heading =
    inMain ??
    all.find((each) => levelOf(each) === 1) ??
    all[0] ??
    (coming.length > 0 ? curbcut.resolve(coming[0]) : null);
  return {
    title: title ? curbcut.selector(title) : "",
    old: title?.textContent ?? null,
    heading: heading ? curbcut.cut(curbcut.text(heading), 120) : "",
    top: heading ? levelOf(heading) === 1 : false,
  };
}

/**
 * One below the last heading in larger type, or level with the last in the same.
 * @param {string} selector @param {string[]} others all the text that is to become headings
 */
export function headingLevel(selector, others) {
  const own = curbcut.resolve(selector);
  const real = headings();
  const coming = others.map((other) => curbcut.resolve(other));
  const after = curbcut
    .walk(document.body)
    .filter((each) => own && own.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
  /** @param {Element[]} elements */
  const length = (elements) =>
    elements
      .filter(curbcut.isVisible)
      .reduce((sum, each) => sum + curbcut.ownText(each).trim().length, 0);
  // A page's main heading comes before most of its text.
  const late = 2 * length(after) < length(curbcut.walk(document.body));
  const top = late || real.some((each) => levelOf(each) === 1) ? 2 : 1;
  const largest = Math.max(
    ...curbcut
      .walk(document.body)
      .filter((each) => curbcut.ownText(each).trim() && curbcut.isVisible(each))
      .map(sizeOf),
  );
  /** @type {{size: number, level: number}[]} */
  const earlier = [];
  for (const each of curbcut
    .walk()
    .filter((element) => real.includes(element) || coming.includes(element))) {
    const size = sizeOf(each);
    const above = earlier.findLast((other) => other.size >= size);
    const level = real.includes(each)
      ? levelOf(each)
      : above
        ? Math.min(6, Math.max(2, above.level + (above.size > size ? 1 : 0)))
        : size < largest
          ? 2
          : top;
    if (each === own) return level;
    earlier.push({ size, level });
  }
  return 2;
}

export function skippedLevels() {
  /** @type {{given: number, level: number}[]} */
  const open = [];
  return headings().flatMap((heading) => {
    const given = levelOf(heading);
    while ((open.at(-1)?.given ?? 0) >= Math.max(1, given)) open.pop();
    const level = open.length > 0 ? (open.at(-1)?.level ?? 0) + 1 : given;
    open.push({ given, level });
    return level === given ? [] : [{ selector: curbcut.selector(heading), level }];
  });
}

/** The length of the text that is not in links. @param {Element} element */
const proseIn = (element) =>
  curbcut
    .walk(element)
    .filter((each) => !each.closest("a, select, nav") && curbcut.isRendered(each))
    .reduce((sum, each) => sum + curbcut.ownText(each).trim().length, 0);

/** The largest rendered elements beside the main one and its ancestors, in document order. @param {Element} content @returns {Element[]} */
function blocksAround(content) {
  const parent = content.parentElement;
  if (!parent || content === document.body) return [];
  return [...blocksAround(parent), ...[...parent.children].filter((each) => each !== content)]
    .filter(
      (each) => curbcut.isVisible(each) && (curbcut.text(each) || each.querySelector("a[href]")),
    )
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

/** By role, the blocks that plainly are a landmark that the page lacks. @param {Element} content @param {Element} start */
function missingLandmarks(content, start) {
  const box = content.getBoundingClientRect();
  const blocks = blocksAround(content);
  /** @param {Element} each */
  const isMenu = (each) => proseIn(each) < 10 && each.querySelectorAll("a[href]").length > 2;
  const menu = [start.closest("div"), ...blocks].find((each) => each && isMenu(each));
  const [first, last] = [blocks[0], blocks.at(-1)];
  const isHead =
    first &&
    first !== menu &&
    first.getBoundingClientRect().bottom <= box.top + 1 &&
    proseIn(first) < 300 &&
    first.querySelector("img, svg");
  const isFoot =
    last &&
    last !== menu &&
    last !== first &&
    last.getBoundingClientRect().top >= box.bottom - 1 &&
    /©|copyright|foot/i.test(`${last.id} ${last.getAttribute("class")} ${curbcut.text(last)}`);
  const sidebar = blocks.find((each) => {
    const { top, bottom, width } = each.getBoundingClientRect();
    return (
      each !== menu &&
      !each.contains(menu ?? null) &&
      top < box.bottom &&
      bottom > box.top &&
      2 * width < box.width &&
      proseIn(each) > 0
    );
  });
  /** @type {[string, string, Element | null | undefined][]} */
  const found = [
    ["navigation", "nav", menu],
    ["complementary", "aside", sidebar],
    ["banner", "header", isHead ? first : null],
    ["contentinfo", "footer", isFoot ? last : null],
  ];
  return Object.fromEntries(
    found.flatMap(([role, tag, block]) =>
      block?.matches(":is(div, td, table):not([role], :has(th, caption))") &&
      !document.querySelector(`${tag}, [role=${role} i]`)
        ? [[role, curbcut.selector(block)]]
        : [],
    ),
  );
}

/** Where the content starts after a block of navigation. @param {string} selector */
export function bypassFacts(selector) {
  const start = /** @type {Element} */ (curbcut.resolve(selector));
  /** @type {Element[]} */
  const later = [];
  for (let at = start; at.parentElement && at !== document.body; at = at.parentElement) {
    for (let next = at.nextElementSibling; next; next = next.nextElementSibling) {
      if (!next.matches("footer, aside, [role=contentinfo i]") && proseIn(next) > 0)
        later.push(next);
    }
  }
  const weights = later.map(proseIn);
  const most = later[weights.indexOf(Math.max(...weights))];
  const main = document.querySelector("main, [role=main i]");
  const heading = later.find((each) => each.matches(HEADING) || each.querySelector(HEADING));
  // A sibling before the largest block is content too, unless it is small.
  const before = weights.slice(0, later.indexOf(most)).reduce((a, b) => a + b, 0);
  const leads =
    most && before < 0.1 * proseIn(most) && later.indexOf(heading ?? most) >= later.indexOf(most);
  const content = main ?? (leads ? most : later[0]);
  if (!content) return {};
  const landmarks = missingLandmarks(content, start);
  const rivals = later.filter((each) => !Object.values(landmarks).includes(curbcut.selector(each)));
  const share = proseIn(content) / rivals.reduce((sum, each) => sum + proseIn(each), 0);
  const fragment = /^#([\w-]+)$/.exec(start.getAttribute("href") ?? "")?.[1] ?? "";
  return {
    content: curbcut.selector(content),
    identified: document.getElementById(content.id) === content,
    whole: !main && share >= 0.5 && content.matches(":is(div, section, td):not([role])"),
    dangling: document.getElementById(fragment) ? "" : fragment,
    landmarks,
  };
}

/** Whether it holds nothing that a button's role would hide. @param {string} selector */
export function isLeaf(selector) {
  const element = /** @type {Element} */ (curbcut.resolve(selector));
  return (
    !element.matches(`td, th, tr, body, ${HEADING}`) &&
    !element.querySelector(
      `a[href], button, input, select, textarea, table, ul, ol, [tabindex], ${HEADING}`,
    )
  );
}

/** @param {string} selector */
function rowsOf(selector) {
  const table = curbcut.resolve(selector);
  return table instanceof HTMLTableElement ? [...table.rows] : [];
}

/** @param {string} selector */
export function titleCells(selector) {
  return [...(rowsOf(selector)[0]?.cells ?? [])]
    .filter((cell) => cell.localName === "td" && curbcut.text(cell))
    .map((cell) => ({ selector: curbcut.selector(cell), role: "columnheader" }));
}

/** Whether a table has no merged cell, and only its first row is set off as titles. @param {string} selector */
export function isPlainGrid(selector) {
  const rows = rowsOf(selector);
  /** @param {HTMLTableRowElement} row */
  const styleOf = (row) => {
    const last = row.cells[row.cells.length - 1] ?? row;
    const words = curbcut.walk(last).find((each) => curbcut.ownText(each).trim()) ?? last;
    return [
      getComputedStyle(row).backgroundColor,
      getComputedStyle(last).backgroundColor,
      getComputedStyle(words).fontWeight,
    ].join();
  };
  return rows.every(
    (row, i) =>
      (i === 0 || styleOf(row) !== styleOf(rows[0])) &&
      [...row.cells].every((cell) => cell.colSpan === 1 && cell.rowSpan === 1),
  );
}

/** Paragraphs of text alone, in the page's language and its own voice. */
export function plainParagraphs() {
  return curbcut
    .all("p, li, dd")
    .filter(
      (each) =>
        each.childNodes.length === 1 && each.children.length === 0 && curbcut.isVisible(each),
    )
    .filter((each) => !each.closest("blockquote, q, pre, body [lang], [contenteditable]"))
    .map((each) => ({
      selector: curbcut.selector(each),
      text: (each.textContent ?? "").replace(/[ \t\r\n]+/g, " ").trim(),
    }))
    .filter(({ text }) => text.length > 100 && text.length < 3000);
}
