// Runs in the page's own world, after page.js and before the page's scripts.

dispatchEvent(new CustomEvent("curbcut-hold", { detail: "[]" }));
