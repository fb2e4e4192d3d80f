// What a page has in common with the others of its site. Java: Outline.

import * as curbcut from "curbcut";

const MAX_CONTROLS = 400;
const MAX_WORDS = 400;
const BLOCKS = `nav, header, footer, aside, ${curbcut.withRole("navigation banner contentinfo menubar")}`;
const SEARCH = /search|\bfind\b|such|recherch|busca|cerca|zoek|pesquis|szukaj|поиск|検索|搜索/i;
const HELP =
  /\b(help|contact|support|faqs?|frequently asked|chat|call us|hilfe|kontakt|aide|ayuda|contacto)\b/i;

/** Where a link leads, also when a one-line script does the leading. @param {Element} link */
function address(link) {
  const href = link.getAttribute("href") ?? "";
  const scripted = /^\s*javascript:.*location(?:\.href)?\s*=\s*['"]([^'"]+)/i.exec(href)?.[1];
  if (!scripted && /^\s*(#|javascript:|$)/i.test(href)) return "";
  return URL.parse(scripted ?? href, document.baseURI)?.href ?? "";
}

const linksIn = curbcut.remembered((/** @type {Element} */ box) => {
  const links = [...box.querySelectorAll("a[href]")];
  const length = (/** @type {Element} */ element) => curbcut.squeeze(element.textContent).length;
  const isMenu =
    links.length >= 2 &&
    links.length <= 60 &&
    length(box) <= 1.5 * links.reduce((sum, link) => sum + length(link), 0) + 20;
  return { links: links.length, isMenu };
});

/** The menu that a control belongs to. @param {Element} control @param {Element | undefined} main */
function blockOf(control, main) {
  const landmark = curbcut.closest(control, BLOCKS);
  if (main && curbcut.contains(main, control) && !(landmark && curbcut.is(landmark, "nav")))
    return null;
  if (landmark) return landmark;
  // Without landmarks, a menu is the nearest box that holds several links and little else.
  for (let box = curbcut.parent(control), up = 0; box && up < 5; box = curbcut.parent(box), up++) {
    const { links, isMenu } = linksIn(box);
    if (links >= 2) return isMenu ? box : null;
  }
  return null;
}

/** @param {Element} field */
function isSearchField(field) {
  if (curbcut.is(field, "[type=search i]") || curbcut.closest(field, "search, [role=search i]"))
    return true;
  const words = ["name", "placeholder"].map((name) => field.getAttribute(name)).join(" ");
  return SEARCH.test(`${curbcut.ax(field).name} ${words}`) || field.getAttribute("name") === "q";
}

/** What a button does, as far as its markup tells. @param {Element} button @param {Element[]} searches */
function job(button, searches) {
  const form = button.closest("form");
  const submits = /** @type {HTMLButtonElement} */ (button).type === "submit";
  if (form && submits && searches.some((field) => form.contains(field))) return "search";
  const icon = button.querySelector("img, use, path");
  const marks = [
    button.getAttribute("onclick"),
    button.getAttribute("aria-controls"),
    ["src", "href", "d"].map((name) => icon?.getAttribute(name)).find(Boolean),
    // In the content, an id such as "open" means something else on each page.
    curbcut.closest(button, "main, [role=main i]") ? "" : button.id,
  ];
  return curbcut.cut(marks.find(Boolean) ?? "", 200);
}

export const outline = () => curbcut.whileStill(readOutline);

function readOutline() {
  const main = curbcut.all("main, [role=main i]").find(curbcut.isRendered);
  const heading = curbcut.all("h1", main).find(curbcut.isRendered);
  const searches = curbcut
    .all("input:is([type=search i], [type=text i], :not([type]))")
    .filter(isSearchField);
  const css = "a[href], area[href], button, [role=button i], input:is([type=submit], [type=image])";
  const landmark = main ?? heading;
  /** @param {Element} element */
  const place = (element) => {
    if (main && curbcut.contains(main, element)) return "in";
    if (!landmark) return "";
    const order = element.compareDocumentPosition(landmark);
    return order & Node.DOCUMENT_POSITION_FOLLOWING ? "before" : "after";
  };
  const found = curbcut.all(css).map((element) => ({ element, block: blockOf(element, main) }));
  // On a long page, its menus matter more than the links in its text.
  let spare = MAX_CONTROLS - found.filter(({ block }) => block).length;
  const kept = found.filter(({ block }) => block || spare-- > 0).slice(0, 2 * MAX_CONTROLS);
  const words = curbcut.text(main ?? document.body ?? document.documentElement).toLowerCase();
  return {
    title: curbcut.cut(curbcut.squeeze(document.title), 300),
    heading: heading ? curbcut.cut(curbcut.text(heading), 200) : "",
    words: [...new Set(words.match(/[\p{L}\p{N}]{3,}/gu))].slice(0, MAX_WORDS),
    search: searches.length > 0,
    whole: kept.length === found.length,
    root: curbcut.describe(document.documentElement),
    controls: kept.map(({ element, block }) => {
      const link = curbcut.is(element, "a, area");
      const rendered = curbcut.isRendered(element) || curbcut.is(element, "area");
      const name = rendered ? curbcut.ax(element).name : curbcut.squeeze(element.textContent);
      const url = link ? address(element) : "";
      return {
        element: curbcut.describe(element),
        name: curbcut.cut(name, 120),
        url,
        job: link ? "" : job(element, searches),
        menu: block ? curbcut.selector(block) : "",
        place: place(element),
        help: /^(tel|mailto):/.test(url) || (name.length <= 40 && HELP.test(name)),
      };
    }),
  };
}
