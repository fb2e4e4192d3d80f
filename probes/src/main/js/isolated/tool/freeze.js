// Copies the page as it now is into markup that needs no script. Each file that the copy uses is
// named by a marker, for which Frozen.java puts the file's content.

import * as curbcut from "curbcut";

const LEFT_OUT =
  "script, noscript, base, meta[http-equiv], meta[charset], picture > source, link:not([rel~=stylesheet i])";

export function freeze() {
  /** @type {string[]} */
  const files = [];
  const lost = { scripts: 0, frames: 0, canvases: 0 };
  const inert = document.implementation.createHTMLDocument("");

  /** @param {string} address @param {string} base */
  const marker = (address, base) => {
    const url = URL.parse(address, base);
    return !url?.protocol.startsWith("http") || address.startsWith("#")
      ? address
      : `curbcut-file-${files.push(url.href) - 1}-`;
  };
  /** @param {string} css @param {string} base */
  const styles = (css, base) =>
    css
      .replace(/@import\s+(["'].*?["'])/g, "@import url($1)")
      .replace(
        /url\(\s*(["']?)(?!data:)(.*?)\1\s*\)/g,
        (_, __, address) => `url("${marker(address, base)}")`,
      );
  /** @param {CSSStyleSheet} sheet */
  const rulesOf = (sheet) => [...sheet.cssRules].map((rule) => rule.cssText).join("\n");

  /** @param {Document | ShadowRoot} root @param {ParentNode} into */
  const adopt = (root, into) => {
    for (const sheet of root.adoptedStyleSheets) {
      into.append(
        Object.assign(inert.createElement("style"), {
          textContent: styles(rulesOf(sheet), root.baseURI),
        }),
      );
    }
  };

  /** What a script or the visitor has set, and the markup does not say. @param {any} from @param {Element} to */
  function keepState(from, to) {
    const tag = from.localName;
    if (tag === "style" && from.sheet) to.textContent = styles(rulesOf(from.sheet), from.baseURI);
    if (tag === "option") to.toggleAttribute("selected", from.selected);
    if (tag === "textarea") to.textContent = from.value;
    if (tag === "input" && /checkbox|radio/.test(from.type))
      to.toggleAttribute("checked", from.checked);
    else if (tag === "input" && from.value && from.type !== "password")
      to.setAttribute("value", from.value);
    if (tag === "img" && from.currentSrc)
      to.setAttribute("src", marker(from.currentSrc, from.baseURI));
    if (tag === "canvas") {
      lost.canvases++;
      try {
        to.setAttribute(
          "style",
          `${to.getAttribute("style") ?? ""};background:url(${from.toDataURL()}) 0 0/100% 100%`,
        );
      } catch {
        // A picture from another origin was drawn on it.
      }
    }
    if (tag === "iframe") {
      to.removeAttribute("src");
      if (from.contentDocument?.documentElement)
        to.setAttribute("srcdoc", whole(from.contentDocument));
      else lost.frames++;
    }
  }

  /** @param {Node} node @returns {Node[]} */
  function copy(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return [inert.importNode(node)];
    const from = /** @type {Element} */ (node);
    if (from.localName === "script") lost.scripts++;
    if (curbcut.is(from, LEFT_OUT)) return [];
    const to = inert.importNode(from);
    for (const { name, value } of [...to.attributes]) {
      const loads =
        /^(src|poster|background|data)$/.test(name) ||
        (/href$/.test(name) && /^(link|image)$/.test(to.localName));
      if (/^(on|srcset$|integrity$|nonce$)/.test(name)) to.removeAttribute(name);
      else if (/^\s*javascript:/i.test(value)) to.setAttribute(name, "#");
      else if (name === "style") to.setAttribute(name, styles(value, from.baseURI));
      else if (loads && to.localName !== "iframe")
        to.setAttribute(name, marker(value, from.baseURI));
    }
    if (from.shadowRoot) {
      const template = inert.createElement("template");
      template.setAttribute("shadowrootmode", "open");
      template.content.append(...[...from.shadowRoot.childNodes].flatMap(copy));
      adopt(from.shadowRoot, template.content);
      to.append(template);
    }
    to.append(...[...from.childNodes].flatMap(copy));
    keepState(from, to);
    return [to];
  }

  /** @param {Document} page */
  function whole(page) {
    const root = /** @type {Element} */ (copy(page.documentElement)[0]);
    adopt(page, root.querySelector("head") ?? root);
    return (page.compatMode === "BackCompat" ? "" : "<!doctype html>\n") + root.outerHTML;
  }

  return { html: whole(document).toWellFormed(), files, lost };
}
