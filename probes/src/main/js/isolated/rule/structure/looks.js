// 1.3.1: text whose look or place may say something that its markup does not.

import * as curbcut from "curbcut";

/** Markup that accounts for the look of a whole line. */
const OWN_LOOK = `th, caption, legend, dt, summary, figcaption, blockquote, button, code, samp,
  ${curbcut.withRole("columnheader rowheader term button tab menuitem option alert status")}`;
/** Markup that accounts for the look of words within a line. */
const PHRASE = `a[href], strong, em, mark, del, ins, s, code, kbd, samp, var, sub, sup, small,
  cite, dfn, abbr, q, rt, button, label, ${curbcut.WIDGET}`;
/** Markup that accounts for where a line stands. */
const OWN_PLACE = `li, dl, address, label, nav, pre, table:has(> * > tr > th),
  ${curbcut.withRole("listitem row grid treegrid navigation")}`;
/** What makes the text that it names by id into a label or a hint. */
const CITING = `fieldset, ${curbcut.WIDGET}, ${curbcut.COMPOSITE}, ${curbcut.withRole("group textbox")}`;
const BANNER = "[role=banner i], header:not(main *, article *, section *, aside *, dialog *)";
const SHORT = 80;

/** How an element's text differs from the page's ordinary text. @param {Outline} page */
function traitsOn(page) {
  const outer = getComputedStyle(document.body ?? document.documentElement);
  const ordinary = page.lines
    .filter((line) => line.size === page.bodySize && !page.headingOf(line.holder))
    .reduce(
      (most, line) => (most && most.plain >= line.plain ? most : line),
      /** @type {Line | null} */ (null),
    );
  // A lone line is no measure of itself.
  const { color, fontFamily } =
    ordinary && page.lines.length > 2 ? getComputedStyle(ordinary.block) : outer;
  const usual = page.lines.length > 2 ? page.bodySize : parseFloat(outer.fontSize);
  return curbcut.remembered((/** @type {Element} */ element) => {
    const style = getComputedStyle(element);
    const size = parseFloat(style.fontSize);
    return [
      size > usual * 1.1 && `${Math.round(size)}px`,
      Number(style.fontWeight) >= 500 && "bold",
      style.fontStyle !== "normal" && "italic",
      style.textDecorationLine.includes("underline") && "underlined",
      style.textDecorationLine.includes("line-through") && "struck out",
      style.textTransform === "uppercase" && "capitals",
      style.color !== color && "coloured",
      style.fontFamily !== fontFamily && "other font",
    ].filter((trait) => typeof trait === "string");
  });
}

/** How the box of one line is set apart from its neighbours. @param {Element} block */
function framing(block) {
  if (curbcut.isPage(block) || curbcut.is(block, "td, dd, li, fieldset, main, header, footer"))
    return [];
  const style = getComputedStyle(block);
  const indent = parseFloat(style.marginInlineStart) - parseFloat(style.marginInlineEnd);
  return [
    (curbcut.alphaOf(style.backgroundColor) > 0 ||
      style.backgroundImage !== "none" ||
      style.borderWidth !== "0px") &&
      "boxed",
    indent + parseFloat(style.paddingInlineStart) >= 24 && "indented",
  ].filter((trait) => typeof trait === "string");
}

/** @param {Line} line @param {Line | undefined} next */
const continues = (line, next) =>
  next !== undefined &&
  [line, next].every((each) => each.plain > 0 && !each.fielded && each.text.length <= SHORT) &&
  line.block.localName === next.block.localName &&
  curbcut.parent(line.block) === curbcut.parent(next.block);

/** What the place of a line suggests. @param {Outline} page @param {number} index */
function placing(page, index) {
  const [before, line, next, third] = [-1, 0, 1, 2].map((step) => page.lines[index + step]);
  if (line.plain === 0) return "";
  if (/\S(\s{3,}|\t)\S/.test(line.raw) && !curbcut.closest(line.holder, "code, samp"))
    return "spaced into columns";
  if (!next || next.plain === 0 || curbcut.closest(line.holder, OWN_PLACE)) return "";
  if (next.block === line.block && !line.fielded && !next.fielded)
    return before?.block === line.block ? "" : "first of lines parted only by breaks";
  if (continues(line, next) && continues(next, third))
    return before && continues(before, line) ? "" : "first of several short lines";
  const [own, other] = [page.rect(line), page.rect(next)];
  const beside = other.top < own.bottom - 4 && (other.left >= own.right || other.right <= own.left);
  return beside && !line.fielded && !next.fielded ? "beside the next text" : "";
}

/** @param {Outline} page @returns {Doubt[]} */
export function unexplainedLooks(page) {
  const traitsOf = traitsOn(page);
  const cited = new Set(
    page.elements
      .filter((e) => curbcut.is(e, `${page.FIELD}, ${CITING}`))
      .flatMap((e) =>
        ["aria-labelledby", "aria-describedby", "aria-errormessage"].flatMap(
          (name) => e.getAttribute(name)?.split(/\s+/) ?? [],
        ),
      ),
  );
  const isTied = (/** @type {Element} */ each) =>
    curbcut.chain(each).some((e) => cited.has(curbcut.read(e, "id")));
  // The banner's landmark accounts for the site's name, if the page has a main heading elsewhere.
  const siteName =
    page.elements.some((e) => curbcut.ax(e).states.level === "1" && page.headingOf(e)) &&
    page.lines.find((line) => curbcut.closest(line.holder, BANNER));
  /** @type {string | undefined} */
  let labelLook;
  return page.lines.flatMap((line, index) => {
    const { holder, block, text } = line;
    if (!/[\p{L}\p{N}]/u.test(text) || page.headingOf(holder) || line === siteName) return [];
    if (curbcut.closest(holder, "[aria-hidden=true i]"))
      return { element: holder, text, doubts: ["hidden from assistive technology"] };
    if (curbcut.closest(holder, OWN_LOOK) || isTied(holder)) return [];
    const traits = traitsOf(holder);
    const next = page.lines[index + 1];
    if (curbcut.closest(holder, "label")) {
      labelLook ??= traits.join();
      return labelLook === traits.join()
        ? []
        : { element: holder, text, doubts: [...traits, "unlike the first label"] };
    }
    if (line.plain === 0) {
      const leads =
        next?.plain > 0 &&
        !page.headingOf(next.holder) &&
        line.size > Math.max(next.size, page.bodySize) * 1.1;
      return leads ? { element: holder, text, next: next.text, doubts: ["large link"] } : [];
    }
    const holders = line.nodes.flatMap((node) => curbcut.parent(node) ?? []);
    const loose = holders.filter((each) => !curbcut.closest(each, PHRASE));
    const untied = curbcut.closest(holder, "form") && loose.some((each) => !isTied(each));
    const doubts = [
      ...traits,
      ...(line.capitals && !traits.includes("capitals") ? ["capitals"] : []),
      ...framing(block),
      placing(page, index),
      untied ? "in a form, tied to no field" : "",
    ].filter(Boolean);
    const words = loose.flatMap((element) => {
      const own = traitsOf(element).filter((trait) => !traits.includes(trait));
      const within = `${curbcut.cut(curbcut.text(element), 24)}" in "${text}`;
      return own.length > 0 ? { element, text: within, doubts: [...own, "within a line"] } : [];
    });
    return doubts.length > 0
      ? [{ element: holder, text, next: next?.text, doubts }, ...words]
      : words;
  });
}
