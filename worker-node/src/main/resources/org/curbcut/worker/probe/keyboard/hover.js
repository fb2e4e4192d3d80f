// Finds what a pointer might open by resting on it.

/* global controls */
/* exported hiddenDestinations, hoverTriggers, shownControls, isCurrent */

/** Where the links lead that are not shown now. */
function hiddenDestinations() {
  return curbcut
    .walk()
    .filter((element) => controls.is(element, "a[href]") && !curbcut.isRendered(element))
    .flatMap((link) => controls.destination(link) ?? []);
}

/**
 * For each hidden block of controls, the element before or around it, which a pointer might open
 * it from; then the elements that listen for the pointer, which might open any.
 * @param {string[]} listening
 * @param {string[]} stopNames
 */
function hoverTriggers(listening, stopNames) {
  /** @type {Set<Element>} */
  const stops = new Set(stopNames.flatMap((name) => controls.named(name) ?? []));
  const modal = controls.modal();
  /** @type {Set<Element>} */
  const triggers = new Set();
  for (const element of curbcut.walk(modal ?? undefined)) {
    if (!controls.is(element, `${controls.NATIVE}, ${controls.WIDGET}, [onclick]`)) continue;
    if (stops.has(element) || controls.is(element, "area") || curbcut.isRendered(element)) continue;
    const chain = [element, ...controls.ancestors(element)];
    const shown = chain.findIndex(curbcut.isRendered);
    if (shown < 1 || controls.is(chain[shown], "details, select")) continue;
    let before = chain[shown - 1].previousElementSibling;
    while (before && !curbcut.isVisible(before)) before = before.previousElementSibling;
    triggers.add(before ?? chain[shown]);
  }
  for (const element of listening.flatMap((name) => controls.named(name) ?? [])) {
    const covered = [...triggers].some((trigger) => curbcut.contains(element, trigger));
    if (!covered && (!modal || curbcut.contains(modal, element))) triggers.add(element);
  }
  return [...triggers]
    .filter(
      (element) =>
        !controls.isPage(element) && controls.isLive(element) && curbcut.isVisible(element),
    )
    .map((element) => {
      const above = curbcut.parent(element);
      const near = [...curbcut.walk(element), ...controls.ancestors(element).slice(0, 2)];
      if (above && !controls.isPage(above)) near.push(...curbcut.walk(above));
      const link = curbcut.walk(element).find((e) => stops.has(e)) ?? curbcut.closest(element, "a");
      const entry = controls
        .ancestors(element)
        .filter((e) => controls.is(e, controls.COMPOSITE))
        .flatMap((e) => curbcut.walk(e))
        .find((e) => stops.has(e));
      return {
        element: controls.describe(element),
        widget_stop: entry ? controls.name(entry) : null,
        stops: [...new Set(near)]
          .filter((e) => stops.has(e))
          .slice(0, 3)
          .map(controls.name),
        destination: link && controls.destination(link),
      };
    });
}

/** The controls that are rendered once the page has answered the last input. */
async function shownControls() {
  await controls.finish();
  return curbcut
    .walk()
    .filter((e) => controls.is(e, `${controls.NATIVE}, ${controls.WIDGET}, [onclick]`))
    .filter(controls.isLive)
    .map((element) => ({
      selector: controls.name(element),
      text: (element.textContent ?? "").trim().slice(0, 40).toWellFormed(),
      destination: controls.destination(element),
    }));
}

/** Whether keys now act on this member of a widget, or on a part of it. @param {string} name */
function isCurrent(name) {
  const member = controls.named(name);
  const active = curbcut.activeElement();
  const current = active?.ariaActiveDescendantElement ?? active;
  return Boolean(member && current && curbcut.contains(member, current));
}
