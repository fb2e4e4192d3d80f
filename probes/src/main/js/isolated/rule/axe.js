// Drives axe-core frame by frame, so that it needs no messages that the page could forge or eat.

import * as curbcut from "curbcut";

/** @type {any} */
const axe = Reflect.get(window, "axe");

/** @param {string[]} tags */
const optionsFor = (tags) => ({
  runOnly: { type: "tag", values: tags },
  // Media that was not saved never loads, and axe would wait ten seconds for it.
  preload: { assets: ["media"], timeout: 2000 },
});
const KINDS = { violations: "VIOLATION", incomplete: "CANDIDATE", passes: "PASS" };
const MAX_PASSES_PER_RULE = 100;

/** The top document's result, which need not travel to Java and back. @type {unknown} */
let topPartial;

// Timers never fire in a frame whose sandbox forbids scripts, and axe waits on them.
if (!curbcut.SCRIPTED) {
  Reflect.set(window, "setTimeout", (/** @type {() => void} */ run, delay = 0) => {
    if (delay === 0) void Promise.resolve().then(run);
  });
}

/** The top document's elements travel as places in this list, since most are never reported. @type {Element[]} */
const mentioned = [];

// axe's own selectors take time in the square of an element's siblings.
axe.utils.nodeSerializer.update({
  toSpec(/** @type {any} */ node) {
    const element = node.element;
    const deferred = !curbcut.frame && !curbcut.is(element, "html, iframe, frame");
    return {
      // Results of different frames are matched by the ancestry of roots and frames.
      ...(curbcut.is(element, "html, iframe, frame") ? node.toJSON() : { ancestry: [], xpath: [] }),
      nodeIndexes: node.nodeIndexes,
      selector: [deferred ? String(mentioned.push(element) - 1) : curbcut.selector(element)],
      source: deferred ? "" : curbcut.html(element),
    };
  },
});

/**
 * @param {unknown} given what the parent frame's run gave for this one; null at the top
 * @param {string[]} tags
 */
export async function runPartial(given, tags) {
  const options = optionsFor(tags);
  const context = given ?? document;
  const frames = axe.utils.getFrameContexts(context, options).map((/** @type {any} */ frame) => ({
    owner: curbcut.selector(axe.utils.shadowSelect(frame.frameSelector)),
    context: frame.frameContext,
  }));
  const partial = await axe.runPartial(context, options);
  if (given) return { partial, frames };
  topPartial = partial;
  return { partial: {}, frames };
}

/** @param {unknown[]} partials @param {string[]} tags */
export async function finish(partials, tags) {
  const report = await axe.finishRun([topPartial, ...partials.slice(1)], optionsFor(tags));
  return curbcut.whileStill(() =>
    Object.entries(KINDS).flatMap(([group, kind]) =>
      report[group].flatMap((/** @type {any} */ rule) => items(rule, kind)),
    ),
  );
}

const described = curbcut.remembered(curbcut.identify);

/** @param {any} rule @param {string} kind */
function items(rule, kind) {
  const criteria = rule.tags.flatMap(
    (/** @type {string} */ tag) => /^wcag(\d)(\d)(\d+)$/.exec(tag)?.slice(1).join(".") ?? [],
  );
  if (criteria.length === 0) return [];
  const passed = kind === "PASS";
  return rule.nodes
    .slice(0, passed ? MAX_PASSES_PER_RULE : Infinity)
    .map((/** @type {any} */ node) => {
      const target = node.target.at(-1);
      const checks = [...node.any, ...node.all, ...node.none];
      const reasons = checks.map((check) => String(check.message).replace(/\.$/, "")).join("; ");
      return {
        kind,
        criteria,
        check: rule.id,
        basis: "measured",
        ...(/^\d+$/.test(target)
          ? described(mentioned[target])
          : { selector: target, html: node.html ?? "" }),
        impact: passed ? null : (node.impact ?? rule.impact),
        message: passed
          ? `Passes: ${rule.help}.`
          : `${rule.help}. ${reasons && `${reasons}.`}`.trim(),
        facts: passed ? {} : measurements(checks),
      };
    });
}

/** The plain values that checks recorded, such as a contrast ratio. @param {any[]} checks */
function measurements(checks) {
  return Object.fromEntries(
    checks
      .filter(({ data }) => data && typeof data === "object" && !Array.isArray(data))
      .flatMap(({ data }) => Object.entries(data))
      .filter(([key, value]) => key !== "messageKey" && typeof value !== "object")
      .map(([key, value]) => [key.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`), value]),
  );
}
