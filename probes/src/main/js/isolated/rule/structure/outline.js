// Reads a frame, or the part of it that is in scope, into lines of text.

import * as curbcut from "curbcut";

const FIELD = `input:not([type=hidden i], [type=submit i], [type=button i], [type=reset i],
  [type=image i]), select, textarea`;
const OPAQUE = "script, style, noscript, template, select, textarea, svg, math, video, audio";

/** @typedef {{node: Text, data: string, style: CSSStyleDeclaration, linked: boolean}} Run */

/** @param {Run[]} inked */
function holderOf(inked) {
  let holder = curbcut.parent(inked[0].node);
  const last = inked[inked.length - 1].node;
  while (holder && !curbcut.contains(holder, last)) holder = curbcut.parent(holder);
  return holder ?? document.documentElement;
}

function readLines() {
  /** @type {Line[]} */
  const lines = [];
  /** @type {Map<Element, {start: number, end: number}>} */
  const places = new Map();
  let place = 0;
  const blank = () => ({
    runs: /** @type {Run[]} */ ([]),
    picture: /** @type {Element | null} */ (null),
    fielded: false,
    at: 0,
  });
  let open = blank();

  /** @param {Element} block */
  const close = (block) => {
    const { runs, ...rest } = open;
    open = blank();
    const inked = runs.filter((run) => /\S/.test(run.data));
    if (inked.length === 0) return;
    const holder = holderOf(inked);
    if (!curbcut.isVisible(holder)) return;
    const raw = runs.map((run) => run.data).join("");
    lines.push({
      ...rest,
      text: curbcut.squeeze(raw),
      raw,
      nodes: inked.map((run) => run.node),
      block,
      holder,
      size: inked.reduce((least, run) => Math.min(least, parseFloat(run.style.fontSize)), Infinity),
      bold: inked.every((run) => Number(run.style.fontWeight) >= 600),
      capitals:
        inked[0].style.textTransform === "uppercase" ||
        /^[^\p{Ll}]*\p{Lu}{4}[^\p{Ll}]*$/u.test(raw.slice(0, 200)),
      plain: inked.reduce((sum, run) => sum + (run.linked ? 0 : run.data.trim().length), 0),
    });
  };

  /** @param {Run} run @param {Element} block */
  const add = (run, block) => {
    const mode = run.style.getPropertyValue("white-space-collapse");
    const spaced = open.runs.findLast(({ data }) => data)?.data.endsWith(" ");
    const collapsed = () =>
      run.data.replace(/[ \t\r\n]+/g, (_, at) => (spaced && at === 0 ? "" : " "));
    const parts = mode === "collapse" ? [collapsed()] : run.data.split("\n");
    parts.forEach((data, i) => {
      if (i > 0) close(block);
      if (!open.at && /\S/.test(data)) open.at = ++place;
      open.runs.push({ ...run, data });
    });
  };

  /** @param {Element} element @param {Element} outer @param {boolean} inLink */
  const visit = (element, outer, inLink) => {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const breaks = element.localName === "br" || !/^(inline|contents|ruby)/.test(style.display);
    const block = breaks ? element : outer;
    if (breaks) close(outer);
    const span = { start: ++place, end: place };
    places.set(element, span);
    if (curbcut.is(element, FIELD)) open.fielded = true;
    if (element.localName === "img" && !open.at) open.picture = element;
    const linked = inLink || curbcut.is(element, "a[href], button, [role=link], [role=button]");
    for (const node of curbcut.is(element, OPAQUE) ? [] : curbcut.children(element)) {
      if (node instanceof Element) visit(node, block, linked);
      else if (node instanceof Text && style.visibility === "visible") {
        add({ node, data: node.data, style, linked }, block);
      }
    }
    if (breaks) close(block);
    span.end = ++place;
  };
  for (const root of document.documentElement ? curbcut.scopeRoots() : []) {
    visit(root, root, false);
    close(root);
  }
  return { lines, places };
}

/** @param {Line[]} lines */
function commonestSize(lines) {
  const totals = [...Map.groupBy(lines, (line) => line.size)].map(([size, group]) => ({
    size,
    length: group.reduce((sum, line) => sum + line.plain, 0),
  }));
  return totals.sort((a, b) => b.length - a.length)[0]?.size ?? 16;
}

/** The nearest background, of a cell, its row or the group of rows. @param {Element} cell */
function backgroundOf(cell) {
  /** @type {Element | null} */
  let element = cell;
  for (let depth = 0; element && depth < 4; depth++, element = curbcut.parent(element)) {
    const colour = getComputedStyle(element).backgroundColor;
    if (colour !== "rgba(0, 0, 0, 0)") return colour;
  }
  return "";
}

/** Whether it is set as programs and their output are: on a panel, or with its words coloured. @param {Element} element */
export const looksLikeListing = (element) =>
  element.querySelector("span, code, samp") !== null ||
  curbcut
    .chain(element)
    .slice(0, 3)
    .some(
      (e) =>
        !curbcut.isPage(e) &&
        e.childElementCount < 3 &&
        curbcut.alphaOf(getComputedStyle(e).backgroundColor) > 0,
    );

/** @returns {Outline} */
function makeOutline() {
  const { lines, places } = readLines();
  /** @type {Outline} */
  const page = {
    FIELD,
    lines,
    elements: [...places.keys()].filter(curbcut.isRendered),
    bodySize:
      curbcut.isScoped() && lines.length < 4
        ? parseFloat(getComputedStyle(document.body ?? document.documentElement).fontSize)
        : commonestSize(lines.filter((line) => line.block.localName !== "pre")),
    start: (element) => places.get(element)?.start ?? NaN,
    end: (element) => places.get(element)?.end ?? NaN,
    indexAt(place) {
      let [low, high] = [0, lines.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (lines[middle].at < place) low = middle + 1;
        else high = middle;
      }
      return low;
    },
    within: (element) =>
      lines.slice(page.indexAt(page.start(element)), page.indexAt(page.end(element))),
    rect({ nodes }) {
      const range = new Range();
      range.selectNodeContents(nodes[0]);
      const last = nodes[nodes.length - 1];
      if (last.getRootNode() === nodes[0].getRootNode()) range.setEnd(last, last.length);
      return range.getBoundingClientRect();
    },
    headingOf(element) {
      const heading = curbcut.closest(element, "h1, h2, h3, h4, h5, h6, [role~=heading i]");
      return heading && curbcut.ax(heading).role === "heading" ? heading : null;
    },
    standOut(cells, others) {
      const filled = (/** @type {Element[]} */ all) => all.filter((e) => page.within(e).length > 0);
      const bold = (/** @type {Element} */ cell) => page.within(cell).every((line) => line.bold);
      const [heads, rest] = [filled(cells), filled(others)];
      if (heads.length < 2 || rest.length === 0) return false;
      if (heads.every(bold) && rest.filter(bold).length <= rest.length / 2) return true;
      // A stripe comes again further down, which takes two more rows to see.
      const backgrounds = new Set(rest.map(backgroundOf));
      return (
        rest.length > heads.length && heads.every((cell) => !backgrounds.has(backgroundOf(cell)))
      );
    },
  };
  return page;
}

/** @type {Outline | undefined} */
let made;
export const outline = () => (made ??= makeOutline());
