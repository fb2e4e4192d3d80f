// 2.5.3: whether what a control shows is part of what it is called.

import * as curbcut from "curbcut";
import { holdsWords, labelBeside, UNSPACED, wordsOf } from "./prose.js";
import { askAbout } from "./question.js";

const CRITERION = "2.5.3";
const SHOWS_LABEL =
  /^(button|link|tab|menuitem\w*|option|treeitem|checkbox|radio|switch|DisclosureTriangle\w*)$/;
const IS_FIELD = /^(textbox|searchbox|combobox|listbox|spinbutton|slider|Date\w*|InputTime)$/;
const ICON_FONT = /icon|awesome|glyph|material.symbols|dings/i;
const MAX_PASSES = 25;

/** @typedef {{lines: string[], source: "content" | "label" | "beside" | "nearby" | "placeholder"}} Label */

/** The text that can be seen, less icons: a line for each block, and for each badge. @param {Element} root */
function linesOf(root) {
  /** @param {Element} element @returns {string} */
  const read = (element) => {
    if (curbcut.is(element, "script, style, title, desc, select, textarea, kbd")) return "";
    const style = getComputedStyle(element);
    const isLigature =
      /^\w+$/.test(curbcut.ownText(element)) &&
      (ICON_FONT.test(style.fontFamily.split(",")[0]) ||
        curbcut.is(element, "[class*=material-icons], [class*=material-symbols], mat-icon"));
    if (style.display === "none" || isLigature) return "";
    const shown =
      curbcut.ownText(element) !== "" &&
      parseFloat(style.fontSize) > 1 &&
      Math.abs(parseFloat(style.textIndent)) < 100 &&
      !/^rgba\(.*, 0\)$/.test(style.color) &&
      curbcut.isVisible(element);
    const text = curbcut
      .children(element)
      .map((child) => {
        if (child instanceof Element) return read(child);
        return child instanceof Text ? child.data.replace(shown ? /\s+/g : /[^]+/, " ") : "";
      })
      .join("");
    // Text for screen readers is positioned, and so a block, but it breaks no line that is seen.
    if (!/\S/.test(text) && style.position === "absolute") return " ";
    const flows = /^(inline|contents)$/.test(style.display) && !/^\s*\d+\+?\s*$/.test(text);
    return flows && element.localName !== "br" ? text : `\n${text}\n`;
  };
  return read(root)
    .split("\n")
    .map(curbcut.squeeze)
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
}

/** @param {Element} control @returns {Label} */
function labelOf(control) {
  if (control instanceof HTMLInputElement && /^(submit|reset|button)$/.test(control.type)) {
    return { lines: curbcut.isVisible(control) ? [control.value] : [], source: "content" };
  }
  const isField =
    curbcut.is(control, "input:not([type=image i]), select, textarea") ||
    IS_FIELD.test(curbcut.ax(control).role);
  if (!isField) return { lines: linesOf(control), source: "content" };
  const { labels } = /** @type {HTMLInputElement} */ (control);
  const tied = [...(labels ?? [])].flatMap(linesOf);
  if (tied.length > 0) return { lines: tied, source: "label" };
  if (!curbcut.isVisible(control)) return { lines: [], source: "label" };
  const referenced = (control.ariaLabelledByElements ?? []).filter((e) => e !== control);
  const beside = labelBeside(control);
  if (beside?.element.localName === "label") return { lines: [beside.text], source: "beside" };
  const shown = referenced.flatMap(linesOf);
  if (shown.length > 0) return { lines: shown.slice(0, 1), source: "label" };
  if (beside) return { lines: [beside.text], source: "nearby" };
  return { lines: [control.getAttribute("placeholder") ?? ""], source: "placeholder" };
}

/** The words that someone would say. @param {string} text */
const spoken = (text) => wordsOf(text.replace(/(\d)(st|nd|rd|th)\b/g, "$1").replace(/['’]/g, ""));

/** @param {string} name @param {string} label */
function contains(name, label) {
  if (UNSPACED.test(label)) return spoken(name).join("").includes(spoken(label).join(""));
  /** @type {((text: string) => string)[]} */
  const readings = [(text) => text, (text) => text.replace(/\([^)]*\)/g, " ")];
  const joined = (/** @type {string} */ text) => text.replace(/(\p{L})[-‐‑](?=\p{L})/gu, "$1");
  return readings.some(
    (read) =>
      holdsWords(spoken(read(name)), spoken(read(label))) ||
      holdsWords(spoken(joined(read(name))), spoken(joined(read(label)))),
  );
}

/** Why a mismatch may be no failure; null if it is one. @param {Element} control @param {Label} label @param {string} name */
function doubt(control, { lines, source }, name) {
  const text = lines.join(" ");
  // With no name at all, the field fails whichever text is its label.
  if (source === "nearby" && (name || !/[:：]\W*$/.test(text)))
    return "whether that text is its label";
  if (source === "placeholder") return "whether the placeholder serves as its label";
  if (lines.some((line) => /\p{L}{2}/u.test(line) && contains(name, line))) {
    return "which part of the text is its label";
  }
  const pieces = text.split(/[&+]|\b(?:required|optional)\b/i).filter((t) => spoken(t).length > 0);
  if (pieces.length > 0 && pieces.every((piece) => contains(name, piece))) {
    return "whether the name only spells out a sign, or leaves out a remark";
  }
  if (text.includes(" and ") && contains(name.replace(/[&+]/g, " and "), text)) {
    return "whether the name only has a sign for a word";
  }
  const words = spoken(text);
  const shortened = new RegExp(`(^| )${words.join("\\p{L}* ")}`, "u");
  const mayBeShort = /\p{L}\.|^\p{L}{2,4}$/u.test(text) && shortened.test(spoken(name).join(" "));
  if (mayBeShort || /^(?!OK|GO|NO)\p{Lu}{2}$/u.test(text)) {
    return "whether the text is an abbreviation or a symbol";
  }
  if (source !== "content") return null;
  if (!/\p{L}/u.test(text) && control.querySelector("svg, img, i, [class*=icon], [class*=badge]")) {
    return "whether the number is a label or only a count";
  }
  const showsState = "[aria-haspopup=listbox], [role=switch]";
  return curbcut.is(control, showsState) ? "whether the text is its label or its value" : null;
}

/** A picture may show words that only a look can read. @param {Element} control @param {string} name */
function judgePicture(control, name) {
  const image = curbcut.is(control, "input[type=image i]") ? control : control.querySelector("img");
  if (!image || !name || !curbcut.isVisible(image)) return [];
  const { width, height } = image.getBoundingClientRect();
  const alt = image.getAttribute("alt") ?? "";
  const renamed = spoken(alt).length > 0 && !contains(name, alt);
  if (width < 1.3 * height || !(renamed || curbcut.ax(control).role === "button")) return [];
  const message = `The control is named "${curbcut.cut(name)}" and shows a picture. Judge whether the picture has other words.`;
  return [curbcut.candidate(control, CRITERION, "pictured-label", message, { name, alt })];
}

export function inspect() {
  let passes = 0;
  /** @type {Listed[]} */
  const doubtful = [];
  const items = curbcut.subjects(`${curbcut.NATIVE}, [role]`).flatMap((control) => {
    const { role, name, name_source: from } = curbcut.ax(control);
    if (!SHOWS_LABEL.test(role) && !IS_FIELD.test(role)) return [];
    // With nothing inside it, text that gives the name is the name.
    if (from === "contents" && !control.firstElementChild && passes >= MAX_PASSES) return [];
    const label = labelOf(control);
    const text = label.lines.join(" ");
    // A lone letter, such as the X that closes a dialog, is a symbol.
    if (spoken(text).length === 0 || /^\W*[a-z]\W*$/i.test(text)) {
      return label.source === "content" ? judgePicture(control, name) : [];
    }
    const worded = label.lines.filter((line) => /\p{L}/u.test(line));
    const heading = control.querySelector("h1, h2, h3, h4, h5, h6, [role=heading]");
    // A card is known by its heading, a field by its label's first line, and neither by a badge.
    const main = heading
      ? linesOf(heading)
      : label.source === "label"
        ? worded.slice(0, 1)
        : worded;
    const facts = { label: curbcut.cut(text), name: curbcut.cut(name, 160), name_from: from };
    if (contains(name, text) || (main.length > 0 && contains(name, main.join(" ")))) {
      const message = `The name contains the visible label "${facts.label}".`;
      return passes++ < MAX_PASSES ? [curbcut.pass(control, CRITERION, "label", message)] : [];
    }
    const open = doubt(control, label, name);
    if (open) {
      const line = `${role} shows "${facts.label}", is named "${facts.name}": ${open}`;
      doubtful.push({ element: control, text: line });
      return [];
    }
    const message = name
      ? `The control shows "${facts.label}", but its accessible name "${facts.name}" does not contain those words in that order.`
      : `The control shows "${facts.label}", but has no accessible name.`;
    return [curbcut.violation(control, CRITERION, "label", message, facts)];
  });
  const question = "These controls show text that is not in their names. Is that text their label?";
  return [...items, ...askAbout(CRITERION, "doubtful-label", question, "controls", doubtful)];
}
