// 2.4.4: whether each link's name, with its context, tells where it leads.

import * as curbcut from "curbcut";
import { addressOf, arrivalOf, contextOf, destinationOf } from "./link-facts.js";
import { headingBefore, phraseOf, wordsOf } from "./prose.js";
import { askAbout } from "./question.js";
import { stockKind } from "./stock-names.js";

const CRITERION = "2.4.4";
const LINK_ROLE = /^(link|doc-(backlink|biblioref|glossref|noteref))$/;
const MENU = `nav, ${curbcut.withRole("navigation menu menubar")}`;
const SITE_REGION = `header, footer, ${MENU}, ${curbcut.withRole("banner contentinfo")}`;
/** A longer name is listed without its context, unless it is in doubt. */
const SHORT_NAME = 30;
const MOST_READ = 4;

/** @param {Link[]} links */
const placesOf = (links) => [...new Set(links.map((link) => link.destination).filter(Boolean))];

/** The outermost header, footer or menu around a link that is not part of the content. @param {Link} link */
function siteRegionOf({ element, destination }) {
  // A table of contents differs from page to page.
  if (/^#[^!/]/.test(destination) || curbcut.closest(element, "main, article, [role=main]")) {
    return undefined;
  }
  return curbcut.chain(element).findLast((holder) => curbcut.is(holder, SITE_REGION));
}

/** Whether the name is in the closed list, and nothing at all could add to it. @param {Link} link @param {Link[]} namesakes */
function saysNothing(link, namesakes) {
  const { element } = link;
  const kind = stockKind(link);
  if (!kind || contextOf(element).length > 0) return false;
  // A link that opens a menu leads nowhere, and a table's row may be read as context.
  if (curbcut.is(element, "[aria-haspopup], [aria-expanded]")) return false;
  const row = curbcut.closest(element, "tr, [role=row]");
  if (row && row.childElementCount > 1 && curbcut.text(row).length < 300) return false;
  if (kind === "pointer" || kind === "picture") return true;
  // In a menu, "More" may be the name of a section, and an arrow may turn the page.
  if (curbcut.closest(element, MENU)) return false;
  if (kind === "punctuation" && curbcut.closest(element, "li")) return false;
  // Auditors differ on a lone link that continues the heading above it.
  return namesakes.length > 1 || !headingBefore(element, 3);
}

/** @param {Link} link @param {boolean} inDoubt */
function settingOf({ element, name }, inDoubt) {
  if (!inDoubt && name.length > SHORT_NAME) return [];
  const context = contextOf(element).map(({ source, text }) => `${source}: ${text}`);
  if (!inDoubt) return context.slice(0, 1);
  const heading = context.length === 0 && headingBefore(element, 3);
  return heading ? [`only near the heading: ${curbcut.cut(curbcut.text(heading), 60)}`] : context;
}

/** Where a link leads, unless that only repeats its name. @param {Link} link */
function placeOf(link) {
  const arrival = arrivalOf(link);
  const place = arrival ? `in this page: ${arrival}` : curbcut.cut(link.destination, 60);
  const there = phraseOf(arrival || link.destination);
  const words = wordsOf(link.name);
  const repeats = words.length > 0 && words.every((word) => there.includes(word));
  return place && place !== "#" && !repeats ? ` → ${place}` : "";
}

/** @param {Link} link @param {Link[]} namesakes @returns {Listed} */
function listed(link, namesakes) {
  const inDoubt = stockKind(link) !== null || placesOf(namesakes.slice(0, 20)).length > 1;
  // Without their addresses, the links of many like rows often make one line.
  const place = namesakes.length > 3 ? "" : placeOf(link);
  const text = [`"${curbcut.cut(link.name, 100)}"${place}`, ...settingOf(link, inDoubt)];
  return { element: link.element, text: text.join(" | ") };
}

/** The same on each page that has these links, so nothing is said of the page's own address. @param {Link[]} links */
function askAboutRegion(links) {
  const lines = links.map(({ element, name, destination }) => {
    const host = /^[^/#?]+/.exec(destination)?.[0];
    const text = `"${curbcut.cut(name, 100)}"${host ? ` → ${curbcut.cut(host, 40)}` : ""}`;
    return { element, text, cited: false };
  });
  const question = "Does each link of this header, footer or menu tell where it leads?";
  return askAbout(CRITERION, "site-links", question, "links", lines);
}

/**
 * Facts that have `Destinations` read where pairs in the content lead. Loading a page is slow, and
 * three or more addresses seldom serve one purpose.
 * @param {Link[][]} groups
 */
function toRead(groups) {
  const links = groups
    .filter((twins) => placesOf(twins).length === 2 && !twins.some(siteRegionOf))
    .flatMap((twins) => [...Map.groupBy(twins, (link) => link.destination).values()])
    .flatMap(([{ element, destination }]) => {
      const url = /^[/?]/.test(destination) && addressOf(element);
      return url ? [{ destination, url: url.href }] : [];
    })
    .slice(0, MOST_READ);
  return links.length > 0
    ? { read: links.map((link) => link.destination), follow: links.map((link) => link.url) }
    : {};
}

/** Links that share a name and a context, and have different addresses. @param {Link[][]} byName @param {boolean} read */
function askAboutTwins(byName, read) {
  const wordsAround = (/** @type {Link} */ link) =>
    [...new Set(contextOf(link.element).flatMap(({ words }) => words))].sort().join(" ");
  const groups = byName
    .filter((namesakes) => placesOf(namesakes).length > 1)
    .flatMap((namesakes) => [...Map.groupBy(namesakes, wordsAround).values()])
    .filter((twins) => placesOf(twins).length > 1);
  const lines = groups.map((twins) => {
    const places = placesOf(twins).map((place) => curbcut.cut(place));
    const more = places.length > 4 ? ` and ${places.length - 4} more` : "";
    const head = `"${curbcut.cut(twins[0].name)}" → ${places.slice(0, 4).join(", ")}${more}`;
    return { element: twins[0].element, text: [head, ...settingOf(twins[0], true)].join(" | ") };
  });
  const question =
    "Each line is links with one name and one context, but different addresses. Do they serve one purpose?";
  const items = askAbout(CRITERION, "same-name", question, "links", lines);
  if (read && items[0]) Object.assign(items[0].facts, toRead(groups));
  return items;
}

/** Other browsers take a name from the title of what a link holds. @param {Link} link */
const holdsTitle = ({ element }) =>
  curbcut
    .all("[title]:not([title=''])", element)
    .some((e) => curbcut.isRendered(e) && !curbcut.closest(e, "[aria-hidden=true i], img"));

/** @param {Link} link */
function fail({ element, name, destination }) {
  const facts = { name: curbcut.cut(name), destination: curbcut.cut(destination, 120) };
  if (!name) {
    const message = "The link has no accessible name.";
    return curbcut.violation(element, CRITERION, "no-name", message, facts);
  }
  const message = `The link "${facts.name}" does not say where it leads, and no sentence, list item, table header or description adds to it.`;
  return curbcut.violation(element, CRITERION, "vague-name", message, facts);
}

export function inspect() {
  if (curbcut.frame?.concealed) return [];
  /** @type {Link[]} */
  const links = curbcut
    .subjects("a, area, [role]")
    .filter((element) => LINK_ROLE.test(curbcut.ax(element).role))
    .map((element) => {
      const { name, description } = curbcut.ax(element);
      // The glyphs of an icon font are not spoken.
      const spoken = curbcut.squeeze(name.replace(/[\p{Co}\p{Cf}]/gu, ""));
      return { element, name: spoken || description, destination: destinationOf(element) };
    });
  const byName = Map.groupBy(links, (link) => link.name.toLowerCase());
  const namesakes = (/** @type {Link} */ link) => byName.get(link.name.toLowerCase()) ?? [];
  const failing = new Set(
    links.filter((link) => (link.name ? saysNothing(link, namesakes(link)) : !holdsTitle(link))),
  );
  const open = links.filter((link) => !failing.has(link));
  // A stock name is judged by its context, which the list of a region leaves out.
  const byRegion = Map.groupBy(open, (link) => (stockKind(link) ? undefined : siteRegionOf(link)));
  const inContent = (byRegion.get(undefined) ?? []).map((link) => listed(link, namesakes(link)));
  const question = "Does each link's name, with its context, tell where it leads?";
  return [
    ...[...failing].map(fail),
    ...askAbout(CRITERION, "link-purpose", question, "links", inContent),
    ...askAboutTwins(
      [...byName.values()].map((named) => named.filter((link) => !failing.has(link))),
      failing.size === 0 && !curbcut.isScoped(),
    ),
    ...[...byRegion].flatMap(([region, inside]) => (region ? askAboutRegion(inside) : [])),
  ];
}
