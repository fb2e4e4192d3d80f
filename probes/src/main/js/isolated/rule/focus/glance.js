// Tells, without touching the page, whether there is anything to Tab to.

import * as curbcut from "curbcut";

export function hasStops() {
  return curbcut.walk().some((element) => curbcut.isTabbable(element) && curbcut.isLive(element));
}
