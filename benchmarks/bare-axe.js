// The faster peer of the benchmarks: one browser, two tabs at a time, and a new context for each page.
// Arguments: the folder of the playwright-core package, axe.min.js, a browser, then pages.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [playwright, axeFile, executablePath, ...pages] = process.argv.slice(2);
const { chromium } = await import(pathToFileURL(`${playwright}/index.mjs`).href);
const axe = readFileSync(axeFile, "utf8");
const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const count = `axe.run({runOnly: ${JSON.stringify(tags)}}).then((found) => found.violations.length)`;
const browser = await chromium.launch({ executablePath });

/** @param {string} file */
async function audit(file) {
  const context = await browser.newContext({ offline: true });
  try {
    const page = await context.newPage();
    await page.goto(pathToFileURL(file).href);
    await page.evaluate(axe);
    console.log(`${file}: ${await page.evaluate(count)} rules violated`);
  } catch (error) {
    // A page that redirects itself takes the script with it.
    console.log(`${file}: ${error}`);
  } finally {
    await context.close();
  }
}

async function tab() {
  for (let file; (file = pages.shift());) {
    await audit(file);
  }
}

await Promise.all([tab(), tab()]);
await browser.close();
