// 2.4.2: whether the page has a title, and one that tells what the page is about.

import * as curbcut from "curbcut";
import { textRuns, wordsOf } from "./prose.js";

const CRITERION = "2.4.2";
const PLACEHOLDER = new RegExp(
  "^(untitled( (document|page|site))?|no title|(new|blank|default|web|html|my|test|sample) ?(page|document|site|app)" +
    "|document|page|title|(page|document|site) title|(insert|enter|your|page) .*title( goes)? here|title goes here" +
    "|index|default|test|undefined|null|loading|object object|lorem ipsum.*|todo|placeholder" +
    "|(react|vue|vite|angular|svelte|ionic|webpack|streamlit|nuxt) app|create next app|vite (react|vue|svelte)( ts)?" +
    "|unbenanntes dokument|ohne titel|(document )?sans (titre|nom)|(documento )?(sin|sem) titulo|senza titolo|naamloos( document)?)( ?\\d+)?$",
);
const FILE_OR_TEMPLATE =
  /^\S+\.(html?|php|aspx?|jsp|docx?|pdf)$|^https?:\/\/\S+$|^(\{\{.*\}\}|\$\{.*\}|<%.*%>|%\w+%)$/i;
const SMALL_WORDS =
  /^(the|and|for|with|your|our|you|from|this|that|are|has|have|page|site|website|welcome|official|der|die|das|und|les|des|los|las|del|het|een|van)$/;
const SEPARATOR = /\s[-–—|·•:»>/]+\s|[|｜]|:\s/;
const CHROME = "nav, footer, aside, dialog, [role=navigation], [role=contentinfo], [role=dialog]";

/** The starts of the words that carry meaning, so that inflected forms match. @param {string} text */
const stems = (text) =>
  [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)]
    .flatMap(({ segment }) => wordsOf(segment))
    .filter((word) => (word.length > 2 || /[^a-z]/.test(word)) && !SMALL_WORDS.test(word))
    .map((word) => word.replace(/(?<=...)s$/, "").slice(0, 5));

/** The share of the stems that occur in a text. @param {string[]} wanted @param {string} text */
function share(wanted, text) {
  const words = wordsOf(text).join(" ");
  const occurs = (/** @type {string} */ stem) =>
    /^[a-z]/.test(stem) ? ` ${words}`.includes(` ${stem}`) : words.includes(stem);
  return wanted.length === 0 ? 0 : wanted.filter(occurs).length / wanted.length;
}

/** The heading of the content, rather than the site's name in a banner. */
function mainHeading() {
  const headings = curbcut
    .all("h1, h2, [role=heading]")
    .filter((heading) => curbcut.ax(heading).name && !curbcut.closest(heading, CHROME));
  const inMain = headings.filter((heading) => curbcut.closest(heading, "main, [role=main]"));
  const isTop = (/** @type {Element} */ heading) => curbcut.ax(heading).states.level === "1";
  const isBrand = (/** @type {Element} */ heading) =>
    curbcut.closest(heading, "body > header, [role=banner], a") || heading.querySelector("a, img");
  const found =
    inMain.find(isTop) ??
    headings.find((heading) => isTop(heading) && !isBrand(heading)) ??
    inMain[0] ??
    headings.find(isTop) ??
    headings[0];
  return found ? curbcut.ax(found).name : "";
}

/** What the banner and the copyright line call the site. */
function siteName() {
  const banner = curbcut.all("header, [role=banner]")[0];
  const first = banner?.querySelector("a:not([href^='#']), img, h1, [class*=logo], [class*=brand]");
  const owner = (document.body?.innerText ?? "").match(/(©|copyright).{0,60}/i)?.[0] ?? "";
  return `${first ? curbcut.ax(first).name || curbcut.text(first) : ""} ${owner}`;
}

/** Whether the page's own navigation says that it is not the home page. */
const isInnerPage = () =>
  curbcut
    .all("[aria-current=page], [aria-label*=breadcrumb i] li + li, [class*=breadcrumb] li + li")
    .some((e) =>
      e.previousElementSibling || e.parentElement?.previousElementSibling
        ? !/^home/i.test(curbcut.text(e))
        : false,
    );

/** @returns {[Reporter, string, string]} @param {string} title @param {string} heading */
function judge(title, heading) {
  const words = wordsOf(title).join(" ");
  if (!words) {
    const message = title
      ? `The title "${title}" has no words.`
      : "The page has no title, or an empty one.";
    return [curbcut.violation, "missing-title", message];
  }
  const named = `The title "${curbcut.cut(title)}"`;
  const isHeading = words === wordsOf(heading).join(" ");
  if (PLACEHOLDER.test(words) || FILE_OR_TEMPLATE.test(title)) {
    const message = `${named} is a placeholder, a tool's default or a file name.`;
    return isHeading
      ? [curbcut.candidate, "placeholder", `${message} Judge whether it is the topic all the same.`]
      : [curbcut.violation, "placeholder", message];
  }
  const wanted = stems(title);
  const site = siteName();
  // The parts of the title that are more than the site's name.
  const topics = title
    .split(SEPARATOR)
    .map(stems)
    .filter((part) => share(part, site) < 1 && part.length > 0);
  const ofHeading = stems(heading);
  const specific = ofHeading.filter((stem) => share([stem], site) === 0);
  if (
    isHeading ||
    share(specific.length > 0 ? specific : ofHeading, title) >= 0.5 ||
    topics.some((topic) => share(topic, heading) > 0.5)
  ) {
    return [curbcut.pass, "topic", `${named} reflects the heading "${curbcut.cut(heading)}".`];
  }
  if (topics.length === 0 && wanted.length > 0 && heading) {
    const message = `${named} names only the site, while the page is headed "${curbcut.cut(heading)}".`;
    return isInnerPage()
      ? [curbcut.violation, "site-name", message]
      : [curbcut.candidate, "site-name", `${message} Judge whether this is the home page.`];
  }
  const names = curbcut.all("[alt], [aria-label]").map((element) => curbcut.ax(element).name);
  const text = [...textRuns().map((run) => run.text), ...names].join(" ");
  const found = share(wanted, text);
  if (!heading && wanted.length > 1 && found > 0.6 && text.length < 1000) {
    return [curbcut.pass, "topic", `${named} reflects the page's text.`];
  }
  if (found === 0 && wanted.length > 2 && text.length > 40 && !curbcut.all("iframe, frame")[0]) {
    return [curbcut.violation, "topic", `${named} shares no word with anything on the page.`];
  }
  const message = `${named} does not repeat the main heading. Judge whether it describes the page.`;
  return [curbcut.candidate, "topic", message];
}

export function inspect() {
  const root = document.documentElement;
  if (curbcut.frame || !(root instanceof HTMLHtmlElement)) return [];
  // Not document.title, which an element named "title" may hide.
  const title = curbcut.squeeze(Reflect.get(Document.prototype, "title", document));
  const heading = mainHeading();
  const [report, check, message] = judge(title, heading);
  const facts = { title: curbcut.cut(title, 200), main_heading: curbcut.cut(heading, 200) };
  return [report(root, CRITERION, check, message, facts)];
}
