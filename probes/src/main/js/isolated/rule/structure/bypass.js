// 2.4.1: whether a block of navigation comes before the content, and what leads past it.

import * as curbcut from "curbcut";
import { outline } from "./outline.js";
import {
  brokenSkipLink,
  faultOf,
  fragmentOf,
  NAVIGATION,
  skipLinks,
  targetOf,
} from "./skip-links.js";

const PERIPHERY = `nav, aside, footer, dialog, header:not(main *, article *, section *),
  ${curbcut.withRole("navigation banner complementary contentinfo dialog alertdialog search")}`;

/** The length from which text is content, and no caption or separator between links. */
const PROSE = 40;

/** A second header, which follows the menu and holds the title, opens the content. */
const TITLE_BLOCK = ":is(header, nav) ~ header:has(h1):not(:has(nav))";

/** @typedef {{links: Element[], start: number, end: number, late: boolean}} Block */

/** Whether it lies around the content rather than in it. @type {(element: Element) => boolean} */
const isPeripheral = curbcut.remembered((element) => {
  const [page, outer] = [outline(), curbcut.parent(element)];
  if (curbcut.is(element, `body, main, [role=main i], ${TITLE_BLOCK}`)) return false;
  return (
    curbcut.is(element, PERIPHERY) ||
    (getComputedStyle(element).position === "fixed" &&
      page.within(element).length < page.lines.length / 2) ||
    (outer !== null && isPeripheral(outer))
  );
});

/** The first run of links with no content among them, unless much content comes first. @param {Outline} page @param {Line[]} content @returns {Block | null} */
function leadingBlock(page, content) {
  const stops = content.filter((line) => line.plain >= PROSE || page.headingOf(line.holder));
  const links = page.elements.filter((e) => {
    const { role } = curbcut.ax(e);
    return /^(link|menuitem)$/.test(role) && !skipLinks(document).includes(e) && !page.headingOf(e);
  });
  const prose = new Set(stops.map((line) => line.holder));
  const loose = links.filter((link) => !prose.has(curbcut.parent(link) ?? link));
  let passed = 0;
  const runs = Map.groupBy(loose, (link) => {
    while (passed < stops.length && stops[passed].at < page.start(link)) passed++;
    return passed;
  });
  const run = [...runs.values()].find(
    (all) => all.length > 2 || all.some((link) => curbcut.closest(link, NAVIGATION)),
  );
  if (!run) return null;
  const start = page.start(run[0]);
  const length = (/** @type {Line[]} */ lines) => lines.reduce((sum, line) => sum + line.plain, 0);
  const before = length(content.filter((line) => line.at < start));
  const after = length(content.filter((line) => line.at > start));
  const late = before > 300;
  const begun = page.elements.some(
    (e) => /^(heading|main)$/.test(curbcut.ax(e).role) && page.start(e) < start && !isPeripheral(e),
  );
  if (after === 0 || (late && begun) || (before > 100 && before > after)) return null;
  // Links that open the content, such as a breadcrumb trail, need not be skipped with the menu.
  const marked = run.filter((link) => isPeripheral(link));
  const menu = marked.length > run.length / 2 ? marked : run;
  return { links: menu, start, end: page.end(menu[menu.length - 1]), late };
}

/**
 * A test of whether a place lies past most of the block, with little content before it.
 * @param {Outline} page @param {Block} block @param {Line[]} content
 */
function opensContent(page, block, content) {
  const middle = page.start(block.links[Math.ceil(block.links.length / 2) - 1]);
  const counted = new Set(content.filter((line) => line.at > block.end));
  /** By the index of a line, how much content lies between the block and it. */
  const before = [0];
  page.lines.forEach((line, i) => before.push(before[i] + (counted.has(line) ? line.plain : 0)));
  return (/** @type {number} */ place) => {
    const missed = before[page.indexAt(place)];
    const left = before[page.lines.length] - missed;
    return middle < place && left > 0 && missed <= Math.max(200, left / 4);
  };
}

/** Whether a lesser heading has only links under it, as in a sidebar. @param {Outline} page @param {Element} heading */
function headsMenu(page, heading) {
  const index = page.indexAt(page.end(heading));
  const under = page.lines.slice(index, index + 3);
  return curbcut.ax(heading).states.level !== "1" && under.every((line) => line.plain === 0);
}

/** @param {Outline} page @param {Block} block @param {Line[]} content */
function mechanisms(page, block, content) {
  const opensAt = opensContent(page, block, content);
  const opens = (/** @type {Element} */ e) => opensAt(page.start(e));
  // A skip link is of little use after most of the block.
  const latest = block.links[Math.floor(Math.max(2, block.links.length / 2))];
  const early = page.elements.filter((e) => page.start(e) <= block.end && curbcut.isTabbable(e));
  const skip = early.find((link) => {
    const target = targetOf(link);
    return target && !(latest && page.start(latest) < page.start(link)) && opens(target);
  });
  const collapse = early.find((control) => {
    const panel = curbcut.is(control, "summary")
      ? control.parentElement
      : control.hasAttribute("aria-expanded") &&
        document.getElementById(control.getAttribute("aria-controls") ?? "");
    return (
      panel &&
      curbcut.walk(panel).length > block.links.length * 0.7 &&
      block.links.filter((link) => curbcut.contains(panel, link)).length > block.links.length * 0.7
    );
  });
  const withRole = (/** @type {string} */ name) =>
    page.elements.filter((e) => curbcut.ax(e).role === name && !isPeripheral(e));
  const heading = withRole("heading")
    .slice(0, 20)
    .find((e) => !headsMenu(page, e) && opens(e));
  return { skip, landmark: withRole("main").find(opens), heading, collapse };
}

/** What might lead past the block, though it could not be measured. @param {Outline} page @param {Block} block */
function doubtAbout(page, block) {
  const control = page.elements.find((e) => {
    const { role } = curbcut.ax(e);
    if (page.start(e) > block.end || !/^(link|button)$/.test(role) || !curbcut.isTabbable(e))
      return false;
    if (skipLinks(document).includes(e))
      return e.hasAttribute("onclick") || !faultOf(page, e, block.start);
    const submits = (e instanceof HTMLButtonElement || e instanceof HTMLInputElement) && e.form;
    const scripted = role === "button" ? !submits : curbcut.destination(e) === null;
    return scripted && page.start(e) < block.start;
  });
  if (control)
    return `whether "${curbcut.cut(curbcut.ax(control).name)}" leads past it or hides it needs a trial`;
  const heading = page.elements.find(
    (e) =>
      /^(heading|main)$/.test(curbcut.ax(e).role) && page.start(e) > block.end && !isPeripheral(e),
  );
  if (heading)
    return "whether a later heading or landmark marks where the main content starts needs a look";
  if (block.late) return "whether the text before it is the content or a banner needs a look";
  return block.links.length < 4
    ? "whether other pages repeat so small a block needs judgement"
    : "";
}

/** How the content after a block begins, and the controls before it that could lead there. @param {Outline} page @param {Line[]} content @param {number} start @param {number} end */
function openingAfter(page, content, start, end) {
  const line = content.find(({ at, plain }) => at > end && plain > 0);
  const controls = page.elements.filter((e) => page.start(e) < start && curbcut.isTabbable(e));
  return {
    ...(line && {
      content_starts: curbcut.cut(line.text, 80),
      starts_with_heading: Boolean(page.headingOf(line.holder)),
    }),
    controls_before: controls.slice(0, 5).map((control) => {
      const { role, name } = curbcut.ax(control);
      return `${role} "${curbcut.cut(name, 30)}"`;
    }),
  };
}

/** Content with no menu before it may still follow a repeated sidebar. @param {Outline} page @param {Line[]} content */
function withoutMenu(page, content) {
  const first = content.find((line) => line.plain >= PROSE);
  const aside = page.elements.find((e) =>
    curbcut.is(e, `aside, [role=complementary i], ${NAVIGATION}`),
  );
  if (!first || !aside || page.end(aside) > first.at) return [];
  const way = page.elements.find((e) => {
    const landing = /^(heading|main)$/.test(curbcut.ax(e).role)
      ? e
      : curbcut.isTabbable(e) && targetOf(e);
    return landing && page.start(landing) > page.end(aside) && page.start(landing) < first.at;
  });
  return way
    ? [
        curbcut.pass(
          way,
          "2.4.1",
          "bypass",
          "It leads past the block that comes before the content.",
        ),
      ]
    : [
        curbcut.candidate(
          aside,
          "2.4.1",
          "bypass",
          "Nothing leads past this block before the content; whether other pages repeat it needs judgement.",
          openingAfter(page, content, page.start(aside), page.end(aside)),
        ),
      ];
}

/** @param {Outline} page */
const unnamedFrames = (page) =>
  page.elements
    .filter((e) => curbcut.is(e, "frame, iframe") && curbcut.isVisible(e))
    .filter((frame) => !curbcut.ax(frame).ignored && !curbcut.ax(frame).name)
    .map((frame) =>
      curbcut.candidate(
        frame,
        "2.4.1",
        "unnamed-frame",
        "The frame has no title to skip it by; whether it holds repeated content needs a look.",
      ),
    );

export function inspect() {
  if (curbcut.frame) return [];
  const page = outline();
  return [...unnamedFrames(page), ...leadingLinks(page)];
}

/** @param {Outline} page */
function leadingLinks(page) {
  const content = page.lines.filter((line) => !isPeripheral(line.holder));
  const block = leadingBlock(page, content);
  if (!block) return [...brokenSkipLink(page, 0), ...withoutMenu(page, content)];
  const [first] = block.links;
  const main = curbcut.closest(first, "main, [role=main i]");
  const heading = content.find((line) => line.at < block.start && page.headingOf(line.holder));
  // Links under the content's own heading are part of the content.
  if (main && heading && curbcut.contains(main, heading.holder)) return brokenSkipLink(page, 0);

  const ways = mechanisms(page, block, content);
  const [kind, way] = Object.entries(ways).find(([, element]) => element) ?? [];
  const broken = skipLinks(document).find(
    (link) => fragmentOf(link) && faultOf(page, link, block.start),
  );
  const fault = broken ? ` The skip link ${faultOf(page, broken, block.start)}.` : "";
  const facts = {
    links: block.links.length,
    first_links: block.links.slice(0, 5).map((link) => curbcut.cut(curbcut.ax(link).name, 30)),
  };
  const seen = `Navigation with ${block.links.length} link${block.links.length > 1 ? "s" : ""} comes before the content`;
  if (way) {
    return [
      ...(ways.skip ? [] : brokenSkipLink(page, block.start)),
      curbcut.pass(way, "2.4.1", "bypass", `${seen}, and this leads past it.`, {
        ...facts,
        mechanism: kind,
      }),
    ];
  }
  const element = broken ?? curbcut.closest(first, NAVIGATION) ?? first;
  const top = (/** @type {Element} */ link) => link.getBoundingClientRect().top;
  const menuLike =
    isPeripheral(first) || block.links.slice(1, 4).every((link) => top(link) === top(first));
  const doubt =
    doubtAbout(page, block) ||
    (heading && !menuLike && !broken
      ? "whether it belongs to the heading above it needs a look"
      : "");
  const lack = `${seen}, with no working skip link, main landmark or heading at its start`;
  return doubt
    ? [
        curbcut.candidate(element, "2.4.1", "bypass", `${lack}; ${doubt}.${fault}`, {
          ...facts,
          ...openingAfter(page, content, block.start, block.end),
        }),
      ]
    : [curbcut.violation(element, "2.4.1", "bypass", `${lack}.${fault}`, facts)];
}
