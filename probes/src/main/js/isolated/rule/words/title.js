// 2.4.2: whether the page has a title, and one that tells what the page is about.

import * as curbcut from "curbcut";
import { HEADINGS, phraseOf, wholly } from "./prose.js";

const CRITERION = "2.4.2";
/** What editors and project generators put in a new page, and what a failed script leaves. */
const DEFAULT = wholly(
  "(untitled( (document|page|site))?|no title|new (page|document)|document|(page |document )?title)( ?\\d+)?",
  "(insert|enter|your) (your )?(page )?title here|(page )?title goes here|lorem ipsum.*",
  "(react|vue|vite|angular|svelte|ionic|webpack|nuxt) app|create next app|vite (react|vue|svelte)( ts)?",
  "undefined|null|object object",
  "unbenanntes dokument|ohne titel|(document )?sans (titre|nom)|(documento )?(sin|sem) titulo",
  "(documento )?senza titolo|naamloos( document)?|无标题文档|無題ドキュメント|документ без названия",
);
const FILE_OR_TEMPLATE =
  /^\S+\.(html?|php|aspx?|jsp|docx?|pdf)$|^https?:\/\/\S+$|^(\{\{.*\}\}|\$\{.*\}|<%.*%>|%\w+%)$/i;
const BESIDE_CONTENT = `nav, footer, aside, dialog, ${curbcut.withRole("navigation contentinfo dialog")}`;

/** What a judge needs to tell the page's subject, and whether it is a site's first page. */
function subject() {
  const content = curbcut.all("main, [role=main]").find(curbcut.isRendered) ?? document.body;
  /** @param {string} css @param {number} most */
  const names = (css, most) =>
    curbcut
      .all(css)
      .map((element) => curbcut.cut(curbcut.ax(element).name))
      .filter(Boolean)
      .slice(0, most);
  return {
    first_headings: names(`:is(${HEADINGS}):not(:is(${BESIDE_CONTENT}) *)`, 6),
    current_in_menu: names("[aria-current]:not([aria-current=false])", 3),
    content_starts: content ? curbcut.cut(curbcut.text(content), 500) : "",
  };
}

export function inspect() {
  const root = document.documentElement;
  if (curbcut.frame || !(root instanceof HTMLHtmlElement)) return [];
  // Not document.title, which an element named "title" may hide.
  const title = curbcut.cut(
    curbcut.squeeze(Reflect.get(Document.prototype, "title", document)),
    200,
  );
  const phrase = phraseOf(title);
  if (!phrase && !/\p{So}/u.test(title)) {
    const message = title
      ? `The title "${title}" has no words.`
      : "The page has no title, or an empty one.";
    return [curbcut.violation(root, CRITERION, "missing-title", message, { title })];
  }
  const facts = subject();
  // A page may be about "null", or about a file.
  const isSubject = facts.first_headings.some((heading) => phraseOf(heading) === phrase);
  if ((DEFAULT.test(phrase) || FILE_OR_TEMPLATE.test(title)) && !isSubject) {
    const message = `The title "${title}" is a placeholder, a tool's default or a file name.`;
    return [curbcut.violation(root, CRITERION, "placeholder", message, { title })];
  }
  const question = `Does the title "${title}" tell what this page is about, or what it is for?`;
  return [curbcut.candidate(root, CRITERION, "topic", question, { title, ...facts })];
}
