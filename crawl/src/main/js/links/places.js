// Tells a site's navigation from its content, by where links stand.

/** @typedef {HTMLAnchorElement | HTMLAreaElement} Link */

const MAIN = "main, [role=main]";
const NAV = "nav, [role=navigation], [role=menubar]";
const FRAME = "header, footer, [role=banner], [role=contentinfo]";
const RECORD =
  "tr, li, article, dialog, [role=row], [role=listitem], [role=article], [role=dialog], [role=toolbar]";
const RECORD_CLASS = /(^|[\s_-])(card|tile|toolbar|actions?|btn-group)($|[\s_-])/i;
const MENU_CLASS =
  /nav|side-?bar|top-?bar|masthead|(^|\s)((site|app|main|top|side)[_-]?)?(header|menu)($|\s)/i;
const FEWEST_IN_MENU = 3;

/** From the parent outwards, through slots and shadow roots, and short of the body. @param {Element} element */
function ancestors(element) {
  const found = [];
  for (let at = element; ;) {
    const parent = at.assignedSlot ?? at.parentNode;
    const next = parent instanceof ShadowRoot ? parent.host : parent;
    if (!(next instanceof Element) || next === document.body) return found;
    found.push(next);
    at = next;
  }
}

/** @param {Element} element */
const labelOf = (element) => `${element.id} ${element.getAttribute("class") ?? ""}`;

/** @param {Element} element */
const isRecord = (element) => element.matches(RECORD) || RECORD_CLASS.test(labelOf(element));

/** @param {Element} element */
const lengthOf = (element) => (element.textContent ?? "").replace(/\s+/g, "").length;

/** @template K, V @param {(key: K) => V} work @returns {(key: K) => V} */
function remembered(work) {
  const known = new Map();
  return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key);
}

/**
 * Gives the place of a link, as in Java's `Links.Place`, and a name for its block.
 * @param {Link[]} links all of the page
 */
export function placesOf(links) {
  const ancestorsOf = remembered(ancestors);
  const isRecordPart = remembered(isRecord);
  const main = document.querySelector(MAIN);
  const heading =
    main?.querySelector("h1, h2") ?? document.querySelector("h1") ?? document.querySelector("h2");
  const navs = [...document.querySelectorAll(NAV)];
  const onlyNavsInMain = navs.every((nav) => nav.closest(MAIN));

  /** @type {Map<Element, Link[]>} */
  const within = new Map();
  for (const link of links) {
    for (const around of ancestorsOf(link)) {
      if (!within.get(around)?.push(link)) within.set(around, [link]);
    }
  }

  const isMostlyLinks = remembered((/** @type {Element} */ block) => {
    const own = within.get(block) ?? [];
    return (
      own.length > 1 && 2 * own.reduce((sum, e) => sum + lengthOf(e), 0) >= lengthOf(block) - 40
    );
  });

  /** @param {Element} block */
  const precedesContent = (block) =>
    heading
      ? Boolean(block.compareDocumentPosition(heading) & Node.DOCUMENT_POSITION_FOLLOWING)
      : block.getBoundingClientRect().top + scrollY < 150;

  /** Where no landmark marks the content, it is what stands under the heading. @param {Element} block */
  const isUnderHeading = (block) =>
    !main && !precedesContent(block) && (heading?.parentElement?.contains(block) ?? true);

  /** The outermost landmark, or else the nearest element that has several links and little else. @param {Link} link */
  function blockOf(link) {
    const around = ancestorsOf(link);
    const landmark = around.findLast((e) => e.matches(`${NAV}, ${FRAME}`));
    if (landmark) return landmark;
    const near = around.slice(0, 6).filter(isMostlyLinks);
    const outer = near.findLast((e) => !e.contains(heading) && !e.querySelector(`${MAIN}, table`));
    return outer ?? near.find((e) => MENU_CLASS.test(labelOf(e)));
  }

  const placeOfBlock = remembered((/** @type {Element} */ block) => {
    const around = ancestorsOf(block);
    if ([block, ...around].some(isRecordPart)) return "content";
    const isNav = block.matches(NAV);
    if ([block, ...around].some((e) => e.matches(MAIN))) {
      if (!isNav) return "content";
      // Some sites put the whole page in the main landmark.
      return onlyNavsInMain && block === navs[0] && precedesContent(block)
        ? "likely_menu"
        : "block";
    }
    if (isNav) {
      const afterOwnHeading = isUnderHeading(block) && block !== navs[0];
      return afterOwnHeading ? "block" : "navigation";
    }
    if (block.matches(FRAME)) {
      // A later header is that of the content, and holds its toolbar.
      const ofContent =
        around.some((e) => e.matches("section, aside, form")) ||
        (block.localName === "header" && block !== document.querySelector("header"));
      return !ofContent ? "navigation" : block.contains(heading) ? "content" : "block";
    }
    if (block.matches("[role=menu]") || block.querySelector(":scope > [role=menu]:only-child"))
      return "block";
    const own = within.get(block) ?? [];
    const named = [block, ...around.slice(0, 2), ...block.children].some(
      (e) => e.matches("aside, [role=complementary]") || MENU_CLASS.test(labelOf(e)),
    );
    const leadsHome = own.some(
      (link) =>
        !link.getAttribute("href")?.startsWith("#") &&
        link.origin === location.origin &&
        !link.search &&
        ["/", location.pathname].includes(link.pathname),
    );
    if (isUnderHeading(block)) return !named ? "content" : leadsHome ? "likely_menu" : "block";
    return named || leadsHome || (precedesContent(block) && own.length >= FEWEST_IN_MENU)
      ? "likely_menu"
      : "block";
  });

  /** @param {Link} link */
  const kindOf = (link) =>
    `${ancestorsOf(link).map((e) => e.localName)} ${link.textContent?.trim() || link.ariaLabel || link.title}`;

  /** By tags and text, the links outside the content. @type {Map<string, Link[]>} */
  const alike = new Map();
  const blocks = new Map(links.map((link) => [link, blockOf(link)]));
  for (const [link, block] of blocks) {
    if (!block || placeOfBlock(block) === "content") continue;
    if (!alike.get(kindOf(link))?.push(link)) alike.set(kindOf(link), [link]);
  }

  /** Rows and cards each have the same link, for a record of their own. @param {Link} link */
  const isPerRecord = (link) =>
    alike
      .get(kindOf(link))
      ?.slice(0, 10)
      .some(
        (other) =>
          other.href !== link.href &&
          (blocks.get(other) !== blocks.get(link) || /[\d?]/.test(link.pathname + link.search)),
      );

  return (/** @type {Link} */ link) => {
    const block = blocks.get(link);
    const around = ancestorsOf(link);
    // A landmark may be laid out as a table, but one that stands in a row belongs to that row.
    const nearestNav = around.findIndex((e) => e.matches(NAV));
    const inRow = around.slice(nearestNav + 1).some((e) => e.matches("tr, [role=row], article"));
    const inToolbar = around.some(
      (e) => e.matches("[role=toolbar]") || (nearestNav < 0 && RECORD_CLASS.test(labelOf(e))),
    );
    const place =
      !block || inRow || inToolbar || isPerRecord(link) ? "content" : placeOfBlock(block);
    return {
      place,
      block:
        !block || place === "content"
          ? ""
          : [block, ...ancestorsOf(block)]
              .map((e) => `${e.localName}.${e === block ? (e.classList[0] ?? "") : ""}`)
              .join("<")
              .slice(0, 200)
              .toWellFormed(),
    };
  };
}
