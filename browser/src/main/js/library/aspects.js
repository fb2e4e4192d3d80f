// Turns mutations into net changes, each with its aspect, so that a button that deletes a row is
// not taken for one that moves it. Handlers often write back what was there, which is no change.

/** Declarations, with each function of a transform apart: panning is not zooming. @param {string | null} css */
const declarations = (css) => {
  /** @type {Map<string, string>} */
  const found = new Map();
  for (const [, property, value] of (css ?? "").matchAll(/([\w-]+)\s*:\s*([^;]+)/g)) {
    if (property !== "transform") found.set(property, value.replace(/\s/g, ""));
    for (const [, name, numbers] of value.matchAll(
      /(translate|scale|rotate|matrix)\w*\((.*?)\)/g,
    )) {
      const atRest = numbers.split(",").every((n) => parseFloat(n) === (name === "scale" ? 1 : 0));
      if (!atRest) found.set(name, (found.get(name) ?? "") + numbers.replace(/\s/g, ""));
    }
  }
  return found;
};

/** @param {Element} element @param {string} attribute @param {string | null} old */
const attributeAspects = (element, attribute, old) => {
  const now = element.getAttribute(attribute);
  if (attribute === "class") return (now ?? "").trim() === (old ?? "").trim() ? [] : ["@class"];
  if (attribute !== "style") return now === old ? [] : [`@${attribute}`];
  const [before, after] = [old, now].map(declarations);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((property) => before.get(property) !== after.get(property))
    .map((property) => `style ${property}`);
};

/** The markup of those nodes that are not among the others. @param {Node[]} nodes @param {Node[]} others */
const markup = (nodes, others) => {
  const kept = new Set(others);
  return nodes
    .map((node) => (node instanceof Element && !kept.has(node) ? node.outerHTML : ""))
    .join("");
};

/** Compares a node's children with what they were before its mutations. @param {Node} parent @param {MutationRecord[]} own */
const contentAspects = (parent, own) => {
  /** @type {Node[]} */
  const after = [...parent.childNodes];
  let before = after;
  for (const { addedNodes, removedNodes, previousSibling } of own.toReversed()) {
    /** @type {Set<Node>} */
    const added = new Set(addedNodes);
    before = before.filter((node) => !added.has(node));
    before.splice(previousSibling ? before.indexOf(previousSibling) + 1 : 0, 0, ...removedNodes);
  }
  // Ripples and other ornaments are empty.
  const [was, is] = [before, after].map((nodes) =>
    nodes.flatMap((node) => {
      if (!(node instanceof Element)) return node.textContent?.trim() || [];
      const pictures = [node, ...node.querySelectorAll("img")].map((e) => e.getAttribute("src"));
      return (node.textContent + pictures.join("")).trim() || [];
    }),
  );
  if (was.join() === is.join())
    return markup(before, after) === markup(after, before) ? [] : ["ornament"];
  const hasElements = [...before, ...after].some((node) => node instanceof Element);
  if (!hasElements) return ["text"];
  if (was.length !== is.length) return [is.length < was.length ? "fewer" : "more"];
  // Counts and ranks change along with an order.
  const [old, now] = [was, is].map((texts) => texts.join("").match(/\p{L}/gu) ?? []);
  const shuffled = old.join() !== now.join() && old.sort().join() === now.sort().join();
  return [shuffled || was.sort().join() === is.sort().join() ? "order" : "text"];
};

/** @param {MutationRecord[]} records @returns {[Node, string][]} */
export const netChanges = (records) => {
  return [...Map.groupBy(records, (record) => record.target)].flatMap(([node, all]) =>
    [...Map.groupBy(all, (record) => record.attributeName ?? record.type).values()].flatMap(
      (own) => {
        const { type, attributeName, oldValue } = own[0];
        const aspects =
          type === "childList"
            ? contentAspects(node, own)
            : node instanceof Element
              ? attributeAspects(node, attributeName ?? "", oldValue)
              : ["text"].filter(() => node.nodeValue !== oldValue);
        return aspects.map((aspect) => /** @type {[Node, string]} */ ([node, aspect]));
      },
    ),
  );
};
