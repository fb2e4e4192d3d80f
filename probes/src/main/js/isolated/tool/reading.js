// The in-page half of the tools that leave the page as it is.

import * as curbcut from "curbcut";

const USUAL_PROPERTIES = `display visibility opacity position color background-color
  background-image font-size font-weight text-decoration-line outline border cursor`.split(/\s+/);
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const OPAQUE = /^(script|style|noscript|template|iframe)$/;
const BULKY_ATTRIBUTES = /^(d|points|srcdoc|srcset|integrity)$/;

/**
 * Describes those of the elements that are in this frame.
 * @param {string[]} selectors
 * @param {(element: Element) => object} describe
 */
function each(selectors, describe) {
  return selectors.flatMap((selector) => {
    const element = curbcut.resolve(selector);
    return element ? { selector, ...describe(element) } : [];
  });
}

/** @param {string[]} selectors */
export function layout(selectors) {
  return each(selectors, (element) => {
    const { x, y, width, height } = curbcut.box(element);
    const [left, top, across, down] = [x, y, width, height].map(Math.round);
    const box = curbcut.isRendered(element) ? `${across}x${down} at ${left},${top}` : undefined;
    return { facts: { visible: curbcut.isVisible(element), box } };
  });
}

/** @param {string[]} names */
export function unknownProperties(names) {
  return names.filter((name) => !CSS.supports(name, "initial"));
}

/** @param {string[]} selectors @param {string[]} asked */
export function styles(selectors, asked) {
  const names = asked.length > 0 ? asked : USUAL_PROPERTIES;
  return each(selectors, (element) => {
    /** @type {Record<string, string>} */
    const facts = {};
    for (const pseudo of ["", "::before", "::after"]) {
      const style = getComputedStyle(element, pseudo);
      if (pseudo && /^(none|normal)$/.test(style.content)) continue;
      for (const name of pseudo ? ["content", ...names] : names) {
        facts[`${pseudo} ${name}`.trim()] = shorten(style.getPropertyValue(name), 300);
      }
    }
    return { facts };
  });
}

/** What each element's events pass through, named as listeners' targets are. @param {string[]} selectors */
export function eventPaths(selectors) {
  const prefix = curbcut.frame ? `${curbcut.frame.owner} >>> ` : "";
  return each(selectors, (element) => {
    const ancestors = [];
    for (let e = curbcut.parent(element); e; e = curbcut.parent(e)) {
      ancestors.push(curbcut.selector(e));
    }
    return { ancestors: [...ancestors, `${prefix}document`, `${prefix}window`] };
  });
}

/** Those of the selectors that lead to the root or below it. @param {string} root @param {string[]} selectors */
export function inside(root, selectors) {
  const outer = curbcut.resolve(root);
  if (!outer) return [];
  return selectors.filter((selector) => {
    // An element of a deeper frame is inside if the element that holds its frame is.
    for (const steps = selector.split(" >>> "); steps.length > 0; steps.pop()) {
      const element = curbcut.resolve(steps.join(" >>> "));
      if (element) return outer.contains(element) || curbcut.contains(outer, element);
    }
    return false;
  });
}

/** @param {string} selector */
export function subject(selector) {
  const element = curbcut.resolve(selector);
  return (
    element && {
      root: !curbcut.frame && (element === document.documentElement || element === document.body),
      visible: curbcut.isVisible(element),
      box: curbcut.box(element),
    }
  );
}

/** @param {string} text @param {number} limit */
function shorten(text, limit) {
  return text.length > limit ? `${text.slice(0, limit).toWellFormed()}…` : text;
}

/** @param {Attr} attribute */
function attributeText({ name, value }) {
  const limit = BULKY_ATTRIBUTES.test(name) || value.startsWith("data:") ? 40 : 1000;
  return value ? ` ${name}="${shorten(value, limit).replaceAll('"', "&quot;")}"` : ` ${name}`;
}

/**
 * Markup without comments and code. Stops soon after the limit.
 * @param {string} selector
 * @param {number} limit
 */
export function markup(selector, limit) {
  let text = "";
  /** Nodes to write, and end tags, last first. @type {(Node | string | null)[]} */
  const pending = [curbcut.resolve(selector)];
  /** @param {Node} node @returns {Node[]} */
  const content = (node) => [...Reflect.get(Node.prototype, "childNodes", node)].reverse();
  while (pending.length > 0 && text.length <= limit) {
    const next = pending.pop();
    if (typeof next === "string") {
      text += next;
    } else if (next instanceof Text) {
      text += next.data
        .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
        .replaceAll("<", "&lt;");
    } else if (next instanceof ShadowRoot) {
      text += `<template shadowrootmode="${next.mode}">`;
      pending.push("</template>");
      content(next).forEach((child) => pending.push(child));
    } else if (next instanceof Element) {
      const name = Reflect.get(Element.prototype, "localName", next);
      const attributes = [...Reflect.get(Element.prototype, "attributes", next)];
      text += `<${name}${attributes.map(attributeText).join("")}>`;
      if (!VOID.test(name)) pending.push(`</${name}>`);
      if (!OPAQUE.test(name)) content(next).forEach((child) => pending.push(child));
      pending.push(curbcut.shadowRoot(next));
    }
  }
  return text;
}

/** The whole document, with its shadow roots. */
export function serialized() {
  const root = document.documentElement;
  if (!root) return "";
  const shadowRoots = curbcut.walk().flatMap((element) => curbcut.shadowRoot(element) ?? []);
  const shell = /** @type {Element} */ (root.cloneNode()).outerHTML;
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
  const start = shell.slice(0, shell.lastIndexOf("<"));
  const markup =
    document.contentType === "text/html"
      ? start + root.getHTML({ shadowRoots }) + shell.slice(start.length)
      : root.outerHTML;
  return (doctype + markup).toWellFormed();
}

export function encoding() {
  return document.characterSet;
}

/** The absolute address of the link that the element is or lies in. @param {string} selector */
export function destination(selector) {
  const element = curbcut.resolve(selector);
  const link = element && curbcut.closest(element, "a[href], area[href]");
  return link && URL.parse(link.getAttribute("href") ?? "", document.baseURI)?.href;
}
