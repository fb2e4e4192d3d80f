// Text that a change of size or spacing has put on other text, under a box, or off its background.

import * as curbcut from "curbcut";
import { excerpt, makeGrid, overlapOf } from "../../shared/geometry.js";

/** Hit tests scroll, so they are rationed. What is left over is recorded as untested. */
const MAX_HIT_TESTS = 40;
const DIALOG = "dialog, [role=dialog], [role=alertdialog], [role=tooltip], [aria-hidden=true]";

/** @param {Layout.Panel} panel @param {Layout.Run} run */
const holds = (panel, run) => panel.first <= run.index && run.index < panel.end;

/** The parts of its lines that are not clipped. @param {Layout.Run} run @returns {Layout.Edges[]} */
const inked = (run) =>
  run.shown === 1
    ? run.lines
    : run.lines.map((line) => ({
        left: Math.max(line.left, run.x.from),
        right: Math.min(line.right, run.x.to),
        top: Math.max(line.top, run.y.from),
        bottom: Math.min(line.bottom, run.y.to),
      }));

/** @param {Layout.Edges} a @param {Layout.Edges} b @param {number} size */
function collide(a, b, size) {
  const { x, y } = overlapOf(a, b);
  return x > size * 0.6 && y > size * 0.25;
}

/** Long lines that fall between each other are ruined by ascenders and descenders alone. @type {typeof collide} */
function interleave(a, b, size) {
  const { x, y } = overlapOf(a, b);
  return collide(a, b, size) || (x > size * 3 && y > size * -0.08);
}

/** @typedef {{other: Layout.Run | null, panels: {panel: Layout.Panel, line: Layout.Edges}[]}} Contact */

/** @type {WeakMap<Layout.Survey, Map<Node, Contact>>} */
const knownContacts = new WeakMap();

/** What each run touches that it is not inside. @param {Layout.Survey} seen */
function contacts(seen) {
  const known = knownContacts.get(seen);
  if (known) return known;
  /** @type {Map<Node, Contact>} */
  const found = new Map();
  const contact = (/** @type {Layout.Run} */ run) => {
    const made = found.get(run.node) ?? { other: null, panels: [] };
    found.set(run.node, made);
    return made;
  };
  /** @type {Layout.Grid<Layout.Panel>} */
  const panels = makeGrid();
  for (const panel of seen.panels) {
    if (panel.end - panel.first < seen.runs.size) panels.add(panel.box, panel);
  }
  /** @type {Layout.Grid<{run: Layout.Run, line: Layout.Edges}>} */
  const lines = makeGrid();
  for (const run of seen.runs.values()) {
    if (run.shown === 0 || run.askew || run.node === run.element) continue;
    for (const line of inked(run)) {
      for (const near of lines.near(line)) {
        if (near.run === run || near.run.layer !== run.layer) continue;
        if (!interleave(line, near.line, Math.min(run.size, near.run.size))) continue;
        contact(run).other = near.run;
        contact(near.run).other = run;
        break;
      }
      lines.add(line, { run, line });
      for (const panel of panels.near(line)) {
        if (holds(panel, run) || !collide(line, panel.box, run.size)) continue;
        // No scrolling frees what lies under a bar that is fixed to the top of the window.
        const isBar = !run.pinned && panel.box.top <= 0 && panel.box.bottom < innerHeight * 0.9;
        if (panel.layer === run.layer || (isBar && run.layer === document.documentElement)) {
          contact(run).panels.push({ panel, line });
        }
      }
    }
  }
  knownContacts.set(seen, found);
  return found;
}

/** Whether the panel is painted over the line. @param {Layout.Run} run @param {Layout.Panel} panel @param {Layout.Edges} line */
function isPaintedOver(run, panel, line) {
  const x = (Math.max(line.left, panel.box.left) + Math.min(line.right, panel.box.right)) / 2;
  const y = (Math.max(line.top, panel.box.top) + Math.min(line.bottom, panel.box.bottom)) / 2;
  const [left, top] = [scrollX, scrollY];
  if (panel.layer === run.layer && !run.pinned) {
    scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: "instant" });
  }
  const root = run.element.getRootNode();
  const stack = (root instanceof ShadowRoot ? root : document).elementsFromPoint(
    x + left - scrollX,
    y + top - scrollY,
  );
  scrollTo({ left, top, behavior: "instant" });
  const [above, below] = [stack.indexOf(panel.element), stack.indexOf(run.element)];
  const { opacity, backgroundColor } = getComputedStyle(panel.element);
  const solid = panel.element.localName === "img" || backgroundColor.startsWith("rgb(");
  return above >= 0 && above < below && solid && opacity === "1";
}

/** @param {Layout.Run} run */
function spills({ ground, lines, size, shown, layer }) {
  if (!ground || shown < 1 || ground.layer !== layer) return false;
  if (curbcut.is(ground.element, "html, body") || ground.element.scrollTop > 0) return false;
  return lines.some((line) => {
    const { x, y } = overlapOf(line, ground.box);
    return x < line.right - line.left - size || y < (line.bottom - line.top) / 2;
  });
}

/** Whether the text has nearly the colour of what lies behind its background. @param {Layout.Run} run */
function fadesOut(run) {
  const behind = run.ground?.ground ? run.ground.ground.colour : "rgb(255, 255, 255)";
  const [ink, paper] = [getComputedStyle(run.element).color, behind ?? ""].map(
    (colour) => /^rgba?\((\d+), (\d+), (\d+)/.exec(colour)?.slice(1) ?? [],
  );
  return ink.length > 0 && ink.every((value, i) => Math.abs(Number(value) - Number(paper[i])) < 40);
}

/** @param {Layout.Survey} before @param {Layout.Survey} now */
export function collisions(before, now) {
  const [earlier, later] = [contacts(before), contacts(now)];
  /** Text that was in the clear; things stacked on purpose touched from the start. @param {Layout.Run} run */
  const wasClear = (run) =>
    (before.runs.get(run.node)?.shown ?? 0) > 0 && !earlier.get(run.node)?.other;
  /** @param {Layout.Run} run @param {Layout.Panel | null} panel */
  const touched = (run, panel) =>
    earlier.get(run.node)?.panels.some((each) => each.panel.element === panel?.element);
  /** @type {Layout.Change[]} */
  const changes = [];
  let tests = 0;
  for (const run of now.runs.values()) {
    if (!wasClear(run)) continue;
    /** @param {string} type @param {Element} other @param {object} more */
    const add = (type, other, more) =>
      changes.push({
        type,
        element: run.element,
        text: excerpt(run.text),
        other: curbcut.nameOf(other),
        ...more,
      });
    const { other, panels } = later.get(run.node) ?? { other: null, panels: [] };
    if (other && wasClear(other) && !touched(run, other.ground) && !touched(other, run.ground)) {
      const [one, two] = [run, other].map((each) => curbcut.closest(each.element, DIALOG));
      const passing = one !== two || (one !== null && curbcut.is(one, "[aria-hidden=true]"));
      if (run.index < other.index || later.get(other.node)?.other !== run) {
        add("Overlapped", other.element, { other_text: excerpt(other.text), in_dialog: passing });
      }
      continue;
    }
    const fresh = panels.filter(({ panel }) => !touched(run, panel));
    const cover = fresh.find(
      ({ panel, line }) => ++tests > MAX_HIT_TESTS || isPaintedOver(run, panel, line),
    )?.panel;
    const was = before.runs.get(run.node);
    if (cover) {
      const dialog = curbcut.closest(cover.element, DIALOG);
      const passing = dialog !== null && !curbcut.contains(dialog, run.element);
      add("Covered", cover.element, { hit_tested: tests <= MAX_HIT_TESTS, in_dialog: passing });
    } else if (run.ground && was && spills(run) && !spills(was) && fadesOut(run)) {
      add("Spilled", run.ground.element, { touches_box: fresh.length > 0 });
    }
  }
  return changes;
}
