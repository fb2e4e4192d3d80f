// Notes whether a script has failed, as one does that needs another which did not load.

import { on } from "./channel.js";

let failed = false;
// By its name, Semantics tells it from the page's own listeners.
addEventListener("error", function curbcutNoteFailure(event) {
  failed ||= event instanceof ErrorEvent;
});
on("script-failed", () => failed);
