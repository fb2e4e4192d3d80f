// Notices when a page may have asked for a file, and asks for those that the browser puts off.

import * as curbcut from "curbcut";

const ADDRESSES = ["src", "srcset", "poster", "data", "style"];
const LOADING = "[src], [srcset], [poster], object, link, style, use, image, [style*='url(' i]";
const PATIENCE = 2000;
const MAX_CHANGE = 2000;
const CSS_ADDRESS = /url\(\s*["']?([^"')]+)/g;

/** @type {Set<string>} */
const seen = new Set();
let stirred = false;
let grown = false;
let watching = false;
let change = "";
let underway = 0;
let wake = () => {};

/** @param {Element} element @returns {string[]} */
function addressesOf(element) {
  const read = (/** @type {string} */ name) => element.getAttribute(name) ?? "";
  const css = element.localName === "style" ? (element.textContent ?? "") : read("style");
  const inCss = [...css.replace(/\/\*[^]*?\*\//g, "").matchAll(CSS_ADDRESS)];
  const shown = curbcut.is(element, "img, source, video, audio, track, iframe");
  const candidates = read("srcset").split(",");
  return [
    ...(shown ? [read("src"), read("poster")] : []),
    ...(shown ? candidates.map((each) => each.trim().split(/\s/)[0]) : []),
    ...inCss.map(([, address]) => address),
  ];
}

function answered() {
  underway = Math.max(0, underway - 1);
  if (underway === 0) wake();
}

/** Waits for the page's requests for data, and our own. That is quicker than asking the browser. */
export async function answers() {
  if (underway === 0) return;
  await new Promise((done) => {
    wake = () => done(null);
    setTimeout(done, PATIENCE);
  });
  underway = 0;
  await curbcut.nextTask();
}

/** The browser loads a track, a hidden background or another width's picture only on need. @param {Element} element */
function askFor(element) {
  for (const address of addressesOf(element).filter((each) => /^[^#]/.test(each))) {
    const url = URL.parse(address, document.baseURI);
    if (!url || url.origin !== origin || !url.protocol.startsWith("http") || seen.has(url.href))
      continue;
    seen.add(url.href);
    stirred = true;
    underway++;
    void fetch(url, { method: "HEAD" })
      .catch(() => null)
      .then(answered);
  }
}

/** @param {MutationRecord} record */
function hear({ target, attributeName, addedNodes }) {
  if (change.length < MAX_CHANGE) {
    const value = target instanceof Element && attributeName && target.getAttribute(attributeName);
    change += `${attributeName ? value : target.textContent?.slice(0, 200)};`;
  }
  if (target instanceof Element && ADDRESSES.includes(attributeName ?? "")) askFor(target);
  if (target instanceof HTMLStyleElement) askFor(target);
  stirred ||= /href|^data$/.test(attributeName ?? "") && !(target instanceof HTMLAnchorElement);
  for (const node of addedNodes) {
    if (!(node instanceof Element)) continue;
    grown = true;
    stirred ||= curbcut.is(node, "object, embed");
    if (curbcut.is(node, "script[src], link[rel=stylesheet i][href], iframe[src]")) {
      stirred = true;
      underway++;
      ["load", "error"].forEach((type) => node.addEventListener(type, answered, { once: true }));
    }
    [node, ...node.querySelectorAll(LOADING)].forEach(askFor);
  }
}

export function watch() {
  if (watching) return;
  watching = true;
  curbcut.onMutations((records) => records.forEach(hear));
  curbcut.onEffect(({ kind }) => {
    stirred ||= kind === "request" || kind === "sound";
    if (kind === "request") underway++;
    if (kind === "response") answered();
    return kind === "confirm";
  });
  curbcut.all(LOADING).forEach(askFor);
}

/** Whether the page may have asked for a file since this was last called. */
export function takeStirred() {
  curbcut.observeAddedRoots();
  const was = stirred;
  stirred = false;
  return was;
}

/** Words for what has changed since this was last called, equal for equal changes. */
export function takeChange() {
  curbcut.mutationCount();
  const was = change;
  change = "";
  return was;
}

/** Whether elements have been added since this was last called. */
export function takeGrown() {
  curbcut.mutationCount();
  const was = grown;
  grown = false;
  return was;
}
