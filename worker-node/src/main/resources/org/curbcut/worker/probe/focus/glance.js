// Tells, without touching the page, whether there is anything to Tab to.

/* exported hasStops */

function hasStops() {
  return curbcut.walk().some((element) => curbcut.isTabbable(element) && curbcut.isLive(element));
}
