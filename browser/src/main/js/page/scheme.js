// Notes whether the page's scripts ask for the colour scheme, which they may do only as they load.

import { intercept, on } from "./channel.js";

let asked = false;
intercept(window, "matchMedia", ([query]) => (asked ||= /prefers-color-scheme/.test(query)));
on("asked-for-scheme", () => asked);
