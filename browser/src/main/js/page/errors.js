// Notes whether a script has failed, as one does that needs another which did not load.

import { on } from "./channel.js";

let failed = false;
addEventListener("error", (event) => (failed ||= event instanceof ErrorEvent));
on("script-failed", () => failed);
