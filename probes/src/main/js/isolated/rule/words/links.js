// 2.4.4: whether each link's name, with its context, tells where it leads.

import * as curbcut from "curbcut";
import { contextOf, destinationOf, knowsVagueWords, vaguenessOf } from "./link-facts.js";
import { headingBefore, pageLanguage, wordsOf } from "./prose.js";

const CRITERION = "2.4.4";
const LINK_ROLE = /^(link|doc-(backlink|biblioref|glossref|noteref))$/;
const REGIONS = `nav, header, footer, aside, main, ${curbcut.withRole("navigation banner contentinfo main")}`;
const MAX_OF_A_KIND = 10;
const LINKS_PER_NOTE = 40;

/** @typedef {{element: Element, name: string, destination: string}} Link */

/** @param {Link[]} links */
const placesOf = (links) => [...new Set(links.map((link) => link.destination).filter(Boolean))];

/** @param {Link} link @param {Link[]} alike */
function factsOf({ element, name, destination }, alike) {
  const heading = headingBefore(element, 3);
  return {
    name: curbcut.cut(name),
    destination: curbcut.cut(destination, 120),
    context: Object.fromEntries(contextOf(element).map((c) => [c.source, c.text])),
    heading_before: heading && curbcut.cut(curbcut.text(heading)),
    links_alike: alike.length,
    follow: placesOf(alike)
      .slice(0, 3)
      .flatMap((place) => {
        const href = alike.find((link) => link.destination === place)?.element.getAttribute("href");
        return (href && URL.parse(href, document.baseURI)?.href) || [];
      }),
    their_destinations: placesOf(alike)
      .slice(0, 5)
      .map((place) => curbcut.cut(place, 120)),
  };
}

/** Reports the first links of a group; a candidate needs only one. @param {Reporter} report @param {Link[]} links @param {string} check @param {string} message */
const reportGroup = (report, links, check, message) =>
  links
    .slice(0, report === curbcut.violation ? MAX_OF_A_KIND : 1)
    .map((link) => report(link.element, CRITERION, check, message, factsOf(link, links)));

/** Links that share a vague name, and have no context. @param {Link[]} links @param {"empty" | "thin"} vagueness */
function judgeBare(links, vagueness) {
  const { element, name } = links[0];
  const says = `The link "${curbcut.cut(name)}" does not say where it leads`;
  const unknown = links.filter((link) => !link.destination).length;
  const repeated = placesOf(links).length + unknown > 1;
  const inNavigation = curbcut.closest(element, "nav, [role=navigation], [role=menubar]");
  // In a menu, "Info" or "Download" names a section of the site.
  if (vagueness === "thin" && inNavigation && !repeated) return [];
  const onlyPoints = /\b(here|this|link|hier|ici|aqu[ií]|qui)\b/i.test(name);
  const isFormat = /^(pdf|html|epub|docx?|xlsx?|csv|txt)$/i.test(name);
  const underHeading = headingBefore(element, 3) !== null;
  const inRow = curbcut.closest(element, "tr, [role=row]")?.querySelector("td + td, [role$=cell]");
  const plain =
    vagueness === "empty"
      ? onlyPoints || repeated || !underHeading
      : repeated || (isFormat && !underHeading);
  if (plain && !(inRow && curbcut.text(inRow.parentElement ?? inRow).length < 300)) {
    const others = repeated ? ` ${links.length} links have this name.` : "";
    const message = `${says}, and no sentence, list item, table header or description adds to it.`;
    return reportGroup(curbcut.violation, links, "vague-name", message + others);
  }
  const message = `${says}. Judge whether the heading, row or page around it makes that clear.`;
  return reportGroup(curbcut.candidate, links, "vague-name", message);
}

/** Links that share a name and a context, and lead to different places. @param {Link[]} links */
function judgeTwins(links) {
  const places = placesOf(links);
  const { element, name } = links[0];
  const message = `${links.length} links named "${curbcut.cut(name)}" have the same context and lead to ${places.length} different addresses.`;
  // Two addresses may be one page. Side by side and with different parameters, they are not.
  const records =
    new Set(places.map((place) => place.split("?")[0])).size === 1 &&
    places.every((place) => place.includes("?")) &&
    links.every((link) => link.element.parentNode === element.parentNode);
  const many = places.length > 2 && !curbcut.closest(element, "tr, [role=row], nav, footer");
  return /\p{L}{2}/u.test(name) && (records || many)
    ? reportGroup(curbcut.violation, links, "same-name", message)
    : reportGroup(
        curbcut.candidate,
        links,
        "same-name",
        `${message} Judge whether those serve the same purpose.`,
      );
}

/** Links that share a name. @param {Link[]} named @returns {Reported[]} */
function judgeName(named) {
  const vagueness = vaguenessOf(named[0].element);
  if (!vagueness && placesOf(named).length < 2) return [];
  const contexts = new Map(named.map((link) => [link, contextOf(link.element)]));
  const alike = Map.groupBy(named, (link) =>
    JSON.stringify(contexts.get(link)?.filter(({ source }) => source !== "sentence" || vagueness)),
  );
  /** @type {Link[]} */
  const unsure = [];
  const items = [...alike.values()].flatMap((links) => {
    const context = (contexts.get(links[0]) ?? []).filter((c) => c.source !== "column header");
    if (vagueness && context.length === 0) return judgeBare(links, vagueness);
    if (placesOf(links).length > 1) return judgeTwins(links);
    if (vagueness && context.every((c) => c.source === "paragraph")) unsure.push(...links);
    return [];
  });
  const message = `The link "${curbcut.cut(named[0].name)}" does not say where it leads. Judge whether its paragraph does.`;
  return [
    ...items,
    ...unsure
      .slice(0, MAX_OF_A_KIND)
      .flatMap((link) => reportGroup(curbcut.candidate, [link], "vague-name", message)),
  ];
}

/** A link within the page whose words are nowhere at its target. @param {Element} link @param {string} name @param {Element} target */
function unrelated(link, name, target) {
  const stems = (/** @type {string} */ text) =>
    wordsOf(text).flatMap((word) => (word.length > 3 ? word.slice(0, 4) : []));
  const promised = stems(name);
  const skips = /\b(skip|jump|top|back|content|main)\b/i.test(name) || !curbcut.isVisible(link);
  if (skips || promised.length < 3) return [];
  const there = curbcut.squeeze(
    [target, target.nextElementSibling]
      .map((e) => (e ? curbcut.text(e).slice(0, 1500) : ""))
      .join(" "),
  );
  const found = new Set(stems(`${target.id} ${there.slice(0, 1500)}`));
  if (!there || promised.some((stem) => found.has(stem))) return [];
  const message = `No word of the link "${curbcut.cut(name)}" is at its target. Judge whether it leads where it says.`;
  const facts = { target_text: curbcut.cut(there, 400) };
  return [curbcut.candidate(link, CRITERION, "other-section", message, facts)];
}

/** Links within the page that are named after one section and lead to another. @param {Link[]} links */
function misdirected(links) {
  const key = (/** @type {string} */ text) => wordsOf(text).join(" ");
  const headings = new Set(curbcut.all("h1, h2, h3, h4, h5, h6").filter(curbcut.isRendered));
  const titles = new Set([...headings].map((heading) => key(curbcut.text(heading))));
  return links.flatMap(({ element, name }) => {
    const id = /^#(.+)/.exec(element.getAttribute("href") ?? "")?.[1];
    const target = id && document.getElementById(id);
    if (!target) return [];
    if (!headings.has(target) || !titles.has(key(name))) return unrelated(element, name, target);
    const reached = wordsOf(curbcut.text(target));
    if (wordsOf(name).some((word) => reached.includes(word))) return [];
    const message = `The link is named after the section "${curbcut.cut(name)}", but leads to "${curbcut.cut(curbcut.text(target))}".`;
    return curbcut.violation(element, CRITERION, "other-section", message);
  });
}

/** Every distinct link, on a line of its own, by region of the page. @param {Link[]} links */
function inventory(links) {
  const byRegion = Map.groupBy(
    links,
    (link) => curbcut.closest(link.element, REGIONS)?.localName ?? "body",
  );
  return [...byRegion].flatMap(([region, inside]) => {
    const distinct = [
      ...Map.groupBy(inside, (l) => `${curbcut.cut(l.name)} → ${curbcut.cut(l.destination, 60)}`),
    ];
    return Array.from({ length: Math.ceil(distinct.length / LINKS_PER_NOTE) }, (_, page) => {
      const some = distinct.slice(page * LINKS_PER_NOTE, (page + 1) * LINKS_PER_NOTE);
      const lines = some.map(([line, same]) => line + (same.length > 1 ? ` ×${same.length}` : ""));
      const message = `Links in ${region}, from this one on, with their destinations.`;
      return curbcut.note(some[0][1][0].element, CRITERION, "inventory", message, { links: lines });
    });
  });
}

export function inspect() {
  if (curbcut.frame?.concealed) return [];
  /** @type {Link[]} */
  const links = curbcut
    .all("a, area, [role]")
    .filter((element) => LINK_ROLE.test(curbcut.ax(element).role))
    .map((element) => ({
      element,
      // The glyphs of an icon font are not spoken.
      name: curbcut.squeeze(curbcut.ax(element).name.replace(/[\p{Co}\p{Cf}]/gu, "")),
      destination: destinationOf(element),
    }));
  const nameless = links.filter((link) => !link.name && !curbcut.ax(link.element).description);
  // A link that opens a menu leads nowhere.
  const named = links.filter(
    (link) => link.name && !curbcut.is(link.element, "[aria-haspopup], [aria-expanded]"),
  );
  const byName = Map.groupBy(named, (link) => wordsOf(link.name).join(" ") || link.name);
  const items = [
    ...nameless.map(({ element, destination }) =>
      curbcut.violation(element, CRITERION, "no-name", "The link has no accessible name.", {
        destination: curbcut.cut(destination, 120),
      }),
    ),
    ...[...byName.values()].flatMap(judgeName),
    ...misdirected(named),
  ];
  if (named.length > 0 && !knowsVagueWords(pageLanguage())) {
    const message =
      "Vague link names are not recognised in this page's language. Judge those in the inventory.";
    items.push(curbcut.candidate(named[0].element, CRITERION, "unknown-language", message));
  }
  if (links.length > 0 && items.length === 0) {
    const message = `Each of the ${links.length} links has a specific name, or context that adds to it.`;
    items.push(curbcut.pass(links[0].element, CRITERION, "link-purpose", message));
  }
  return [...items, ...inventory(links)];
}
