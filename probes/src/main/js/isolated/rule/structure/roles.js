// 1.3.1: markup that may claim a structure which is not there, or lose one that is.

import * as curbcut from "curbcut";
import { pseudosOf } from "../../shared/styles.js";

const STRUCTURAL = "h1, h2, h3, h4, h5, h6, ul, ol, dl, th, fieldset, blockquote";
const REFERENCES = ["aria-labelledby", "aria-describedby", "aria-owns", "headers"];

/** @param {Element} element */
function brokenReference(element) {
  const root = /** @type {Document | ShadowRoot} */ (Node.prototype.getRootNode.call(element));
  const name = REFERENCES.find((each) =>
    (element.getAttribute(each)?.match(/\S+/g) ?? []).some((id) => !root.getElementById(id)),
  );
  return name && `${name} names an id that does not exist`;
}

/** @param {Element} element */
function generatedWords(element) {
  const words = pseudosOf(element)
    .flatMap(({ content }) => content.replace(/url\(".*?"\)/g, "").match(/"[^"]*"/g) ?? [])
    .filter((text) => /[\p{L}\p{N}*]/u.test(text));
  return words.length > 0 && `CSS adds ${curbcut.cut(words.join(" "), 60)}`;
}

/** @param {Outline} page @param {Element} element */
function misuse(page, element) {
  const { role, name } = curbcut.ax(element);
  const is = (/** @type {string} */ css) => curbcut.is(element, css);
  const holds = (/** @type {string} */ css) => curbcut.all(css, element).length > 0;
  if (is(STRUCTURAL) && is(curbcut.withRole("none presentation")) && !holds("[role]:not(:scope)"))
    return "its role removes its structure";
  if (is("blockquote")) return "marked up as a quotation";
  if (is("fieldset, [role=radiogroup i]")) {
    if (!holds(`${page.FIELD}, ${curbcut.WIDGET}`)) return "a group without fields";
    return !name && "a group without a name";
  }
  if (is("legend")) return !is("fieldset > legend:first-of-type") && "names no group";
  if (element instanceof HTMLLabelElement)
    return !element.control && !element.id && "a label of no field";
  if (is("dl")) return !(holds("dt") && holds("dd")) && "lacks terms or descriptions";
  if (is("ul, ol") && role === "list" && !curbcut.closest(element, "nav, li"))
    return (
      element.childElementCount < 2 &&
      (!holds("li") || getComputedStyle(element).listStyleType === "none") &&
      "a list of fewer than two items"
    );
  if (is(curbcut.withRole("table grid treegrid")) && !is("table"))
    return !holds("[role$=header i]") && "a table without headers";
  return (
    is("[onclick]") &&
    !curbcut.isPage(element) &&
    !curbcut.closest(element, `${curbcut.NATIVE}, ${curbcut.WIDGET}`) &&
    "answers a click, and has no role of a link or button"
  );
}

/** Fields that only their place tells from another of the same name. @param {Outline} page */
function namesakes(page) {
  const fields = page.elements.filter(
    (e) => curbcut.is(e, page.FIELD) && curbcut.ax(e).name && !curbcut.closest(e, "tr"),
  );
  const groups = Map.groupBy(fields, (e) => curbcut.closest(e, "fieldset, [role$=group i], form"));
  return [...groups.values()]
    .flatMap((group) => [...Map.groupBy(group, (e) => curbcut.ax(e).name)])
    .filter(([, alike]) => alike.length > 1)
    .map(([text, alike]) => ({
      element: alike[1],
      text,
      doubts: ["has the name of another field in its group"],
    }));
}

/** @param {Outline} page @returns {Doubt[]} */
export const doubtfulMarkup = (page) => [
  ...page.elements.flatMap((element) => {
    const doubts = [
      misuse(page, element),
      brokenReference(element),
      generatedWords(element),
    ].filter((doubt) => typeof doubt === "string");
    return doubts.length > 0 && curbcut.isVisible(element)
      ? { element, text: page.within(element)[0]?.text ?? curbcut.ax(element).name, doubts }
      : [];
  }),
  ...namesakes(page),
];
