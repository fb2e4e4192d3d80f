// 2.4.6: whether headings and labels say what they are about.

import * as curbcut from "curbcut";
import { fieldLabels } from "../structure/fields.js";
import { visualHeadings } from "../structure/headings.js";
import { outline } from "../structure/outline.js";
import { codedColumns, faintTitles, seenUnder } from "./unmarked-titles.js";

const FILLER =
  /^(lorem ipsum.*|untitled( (section|page|document|field|question|form))?( \d+)?|(new |sub ?)?(heading|header|headline|label|field|input|text ?box|text field|button|checkbox|dropdown) ?\d+|(sub ?)?heading|placeholder|(your |insert |add |enter )?(title|heading|headline|label|text) (goes )?here|(section|default|sample) (title|heading|label)|undefined|null|object object|asdf\w*|x{3,})$/;
const UNRENDERED = /^(\{\{.*\}\}|\$\{.*\}|[a-z]+([._][a-z]+){2,})$/;
const VAGUE_LABEL =
  /^(field|input|info|data|text|label|box|entry|enter( text| value| here)?|type here|fill (this )?in|stuff)$/;
const VAGUE =
  /^((section|part|item|option|question|title|block|info) ?\w?\d*|more( info(rmation)?)?|information|details|stuff|things|misc(ellaneous)?|other|content|text|value|click( here| me)?|here|button|go|ok|select|choose|number|read (this|more)|\d+)$/;
/** Headings that name a customary part of a page, whose words its content seldom repeats. */
const CUSTOMARY =
  /^((main |site |primary |footer )?(navigation|menu)( menu)?|(table of )?contents|search|footer|(quick|useful|related) (links|articles)|follow us|faqs?|frequently asked questions|introduction|overview|summary|conclusion|references|about( us)?|contact( us)?|get in touch)$/;
const STOP_WORDS = new Set(
  "the and for you your our are with this that from have has not all can how what why who when will its was enter please more about".split(
    " ",
  ),
);

/** What a field is for, as its label says and as its type or autocomplete does. */
const PURPOSES = [
  { purpose: "an email address", label: /\be ?mail\b/, markup: /\bemail\b/ },
  {
    purpose: "a phone number",
    label: /\b((tele)?phone|mobile|cell|fax|tel|contact number)\b/,
    markup: /\btel\b/,
  },
  { purpose: "a password", label: /\b(pass(word|code|phrase)|pin)\b/, markup: /-password\b/ },
  { purpose: "a date", label: /\b(date|birth(day)?|dob|day|when)\b/, markup: /\b(date|bday)\b/ },
  {
    purpose: "a name",
    label: /\b((first|last|full|given|family|your) name|surname)\b|^name$/,
    markup: /(^| |given-|family-|cc-)name\b/,
  },
  { purpose: "a postal code", label: /\b(zip|post(al)? ?code)\b/, markup: /\bpostal-code\b/ },
  {
    purpose: "a street address",
    label: /\bstreet\b|^address\b/,
    markup: /\b(street-address|address-line\d)\b/,
  },
  { purpose: "a city", label: /\b(city|town)\b/, markup: /\baddress-level2\b/ },
];

/** @typedef {{element: Element, report: Reporter, message: string, facts: Record<string, unknown>}} Entry */

/** @param {string} text */
const wordsOf = (text) => curbcut.squeeze(text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " "));

/** @param {string} text */
const stemsOf = (text) =>
  wordsOf(text)
    .split(" ")
    .filter((word) => word.length > 2 && !STOP_WORDS.has(word))
    .map((word) => word.replace(/(?<=...)(ing|ed|es|e|s)$/, "").slice(0, 5));

/** Whether at least this share of the text's words come again in its context. @param {string} text @param {string} context @param {number} share */
function echoes(text, context, share) {
  const [stems, known] = [stemsOf(text), new Set(stemsOf(context))];
  return stems.length > 0 && stems.filter((stem) => known.has(stem)).length >= stems.length * share;
}

/** @param {string} name */
const isFiller = (name) =>
  FILLER.test(wordsOf(name)) || (UNRENDERED.test(name) && /[{_]/.test(name) && /[{.]/.test(name));

/** @param {Element} element */
const isEnglish = (element) =>
  /^(en|$)/i.test(curbcut.closest(element, "[lang]")?.getAttribute("lang") ?? "");

/** @param {Outline} page @returns {Entry[]} */
function headings(page) {
  const all = page.elements.filter((e) => curbcut.ax(e).role === "heading");
  const levelOf = (/** @type {Element} */ e) => Number(curbcut.ax(e).states.level ?? 2);
  /** @type {Element[]} */
  const open = [];
  /** @type {Map<string, string>} */
  const contents = new Map();
  return all.map((element, i) => {
    const { name } = curbcut.ax(element);
    const level = levelOf(element);
    while (open.length > 0 && levelOf(open[open.length - 1]) >= level) open.pop();
    const next = all.slice(i + 1, i + 60).find((other) => levelOf(other) <= level);
    const from = page.indexAt(page.end(element));
    const to = Math.min(from + 40, page.indexAt(next ? page.start(next) : Infinity));
    const section = page.lines
      .slice(from, to)
      .map((line) => line.text)
      .join(" ");
    const words = wordsOf(name);
    const key = [...open.map(page.start), level, words].join();
    const twin = contents.get(key);
    contents.set(key, section);
    open.push(element);
    /** @param {Reporter} report @param {string} message */
    const entry = (report, message) => ({
      element,
      report,
      message,
      facts: { text: curbcut.cut(name, 120), level, followed_by: curbcut.cut(section, 400) },
    });
    if (!name.trim()) {
      return element.getBoundingClientRect().height > 0 || section
        ? entry(curbcut.violation, "The heading is empty, so it describes nothing.")
        : entry(curbcut.note, "The heading is empty and has nothing under it yet.");
    }
    // A style guide shows its headings by name.
    const specimen =
      words === `heading ${level}` &&
      all.filter((e) => wordsOf(curbcut.ax(e).name) === `heading ${levelOf(e)}`).length > 2;
    if (isFiller(name) && !specimen && words !== "untitled")
      return entry(curbcut.violation, `The heading "${curbcut.cut(name)}" is placeholder text.`);
    if (words === "untitled" && section.length > 80)
      return entry(curbcut.violation, `The heading "${name}" gives its section no topic.`);
    if (twin !== undefined && twin !== section)
      return entry(
        curbcut.candidate,
        "An earlier section at this level has the same heading and other content; whether they can be told apart needs judgement.",
      );
    if (!words || VAGUE.test(words) || isFiller(name))
      return entry(
        curbcut.candidate,
        `The heading "${name}" names no topic; whether its context makes it clear needs judgement.`,
      );
    const fits =
      CUSTOMARY.test(words) ||
      echoes(name, level === 1 ? `${section} ${document.title}` : section, 0.5);
    return fits && isEnglish(element)
      ? entry(curbcut.pass, "The heading is customary, or its words come again in its section.")
      : entry(curbcut.note, "Whether the heading describes its section is not measured.");
  });
}

/** The visible things that tell a field from another with its label. @param {Outline} page @param {Element} field */
function settingOf(page, field) {
  const index = page.indexAt(page.start(field));
  const title = page.lines
    .slice(Math.max(0, index - 60), index)
    .findLast(
      ({ holder, bold, size, fielded }) =>
        !fielded &&
        !curbcut.closest(holder, "label") &&
        (bold ||
          size > page.bodySize ||
          page.headingOf(holder) ||
          curbcut.closest(holder, "legend")),
    );
  const item = curbcut.closest(
    field,
    "tr, li, article, form, dialog, [role=row i], [role=group i], [role=radiogroup i]",
  );
  const { description } = curbcut.ax(field);
  return {
    title: title?.text ?? "",
    key: [
      title?.text,
      item && page.start(item),
      description,
      field.getAttribute("placeholder"),
    ].join(),
  };
}

/** Whether only labels lie between two fields. @param {Outline} page @param {Element} first @param {Element} second */
const adjoin = (page, first, second) =>
  page.lines
    .slice(page.indexAt(page.end(first)), page.indexAt(page.start(second)))
    .every((line) => line.fielded || curbcut.closest(line.holder, "label"));

/** @param {Outline} page @returns {Entry[]} */
function labels(page) {
  const fields = page.elements.filter(
    (e) =>
      curbcut.is(
        e,
        `${page.FIELD}, ${curbcut.withRole("textbox combobox checkbox radio switch slider")}`,
      ) && curbcut.ax(e).name.trim(),
  );
  /** @type {Map<string, Element>} */
  const earlier = new Map();
  return fields.map((element) => {
    const { name, role } = curbcut.ax(element);
    const words = wordsOf(name).replace(/ (required|optional)$/, "");
    const attributes = (/** @type {string[]} */ ...names) =>
      names
        .map((key) => element.getAttribute(key) ?? "")
        .join(" ")
        .trim();
    const markup = attributes("type", "autocomplete").toLowerCase();
    const { title, key } = settingOf(page, element);
    const choice = /^(radio|checkbox|switch)$/.test(role);
    const twinKey = [words, key, choice ? attributes("name") : ""].join();
    const twin = earlier.get(twinKey);
    earlier.set(twinKey, element);
    /** @param {Reporter} report @param {string} message */
    const entry = (report, message) => ({
      element,
      report,
      message,
      facts: {
        text: curbcut.cut(name, 120),
        role,
        markup: curbcut.cut(attributes("type", "autocomplete", "name")),
        under: curbcut.cut(title),
      },
    });
    const label = `The label "${curbcut.cut(name)}"`;
    if (isFiller(name) || (!choice && VAGUE_LABEL.test(words) && words !== "text"))
      return entry(curbcut.violation, `${label} does not say what the field is for.`);
    const said = PURPOSES.filter((p) => p.label.test(words));
    const meant = PURPOSES.filter((p) => p.markup.test(markup));
    const agrees = said.some((p) => meant.includes(p));
    if (!choice && said.length > 0 && meant.length > 0 && !agrees) {
      const seen = `${label} asks for ${said[0].purpose}, but the field is made for ${meant[0].purpose}`;
      // A wrong autocomplete token, or type=tel for a keypad, is no fault of the label.
      const own = wordsOf(`${attributes("name")} ${page.hints(element)}`);
      return meant[0].label.test(own) && !said[0].label.test(own)
        ? entry(curbcut.violation, `${seen}.`)
        : entry(curbcut.candidate, `${seen}; which of them is wrong needs judgement.`);
    }
    if (
      twin &&
      attributes("name", "id", "value") !==
        ["name", "id", "value"]
          .map((a) => twin.getAttribute(a) ?? "")
          .join(" ")
          .trim()
    ) {
      const seen = `${label} is also that of another field, and no visible heading or legend tells them apart`;
      const repeats =
        attributes("name").replace(/\d+/g, "") === twin.getAttribute("name")?.replace(/\d+/g, "");
      return adjoin(page, twin, element) && !repeats
        ? entry(curbcut.violation, `${seen}.`)
        : entry(curbcut.candidate, `${seen}; whether other text does needs a look.`);
    }
    if (!words || (VAGUE.test(words) && !(choice && /^(other|\d+)$/.test(words))))
      return entry(
        curbcut.candidate,
        `${label} is vague; whether its context makes it clear needs judgement.`,
      );
    const own = `${attributes("name", "type", "autocomplete", "value")} ${page.hints(element)}`;
    const fits =
      agrees ||
      (choice
        ? words.includes(" ") || title !== ""
        : echoes(name, own, 0.3) ||
          (said.length > 0 && stemsOf(own).some((stem) => wordsOf(name).includes(stem.slice(1)))));
    return fits && isEnglish(element)
      ? entry(curbcut.pass, "The label agrees with what the field's markup says that it is for.")
      : entry(curbcut.note, "Whether the label describes the field is not measured.");
  });
}

/** @param {Outline} page @returns {Entry[]} */
function buttons(page) {
  const named = page.elements.filter(
    (e) => curbcut.ax(e).role === "button" && curbcut.ax(e).name.trim(),
  );
  return [...Map.groupBy(named, (e) => curbcut.ax(e).name)].map(([name, [element]]) => {
    const words = wordsOf(name);
    const facts = { text: curbcut.cut(name), role: "button" };
    if (isFiller(name) || words === "button")
      return {
        element,
        facts,
        report: curbcut.violation,
        message: `The label "${curbcut.cut(name)}" does not say what the button does.`,
      };
    return isEnglish(element) && (!VAGUE.test(words) || /^(\d+|ok|go)$/.test(words))
      ? {
          element,
          facts,
          report: curbcut.pass,
          message: "The button's label is not a vague or placeholder word.",
        }
      : {
          element,
          facts,
          report: curbcut.note,
          message: "Whether the label says what the button does is not measured.",
        };
  });
}

/** Headings and labels count even where only their looks make them so. @param {Reported[]} found @returns {Entry[]} */
function unmarked(found) {
  return found.flatMap(({ kind, selector, facts }) => {
    const element = kind !== "PASS" && facts.text ? curbcut.named(selector) : null;
    if (!element) return [];
    const text = String(facts.text);
    return kind === "VIOLATION" && isFiller(text)
      ? { element, facts, report: curbcut.violation, message: `"${text}" is placeholder text.` }
      : {
          element,
          facts,
          report: curbcut.note,
          message: "It lacks markup, and whether it describes its subject is not measured.",
        };
  });
}

/** @param {Outline} page @param {Entry[]} known those that 1.3.1 takes for headings @returns {Entry[]} */
function titles(page, known) {
  const marked = new Map(known.map((entry) => [entry.element, entry]));
  const faint = new Set(faintTitles(page));
  const lines = page.lines.filter((line) => faint.has(line) || marked.has(line.holder));
  const isTitle = new Set(lines);
  return lines.map((line) => {
    const { holder: element, text } = line;
    const under = seenUnder(page, page.indexAt(line.at));
    const end = under.findIndex((next) => isTitle.has(next) && next.size >= line.size);
    const section = (end > 0 ? under.slice(0, end) : under).map((next) => next.text).join(" ");
    const facts = { text, followed_by: curbcut.cut(section, 500) };
    const entry = marked.get(element);
    if (entry) return { ...entry, facts };
    return isEnglish(element) && !/^\[.*\]$/.test(text) && echoes(text, section, 0.6)
      ? { element, facts, report: curbcut.pass, message: "Its words come again under it." }
      : {
          element,
          facts,
          report: curbcut.note,
          message: "It looks like a title, and whether it describes its subject is not measured.",
        };
  });
}

/** @param {Outline} page @returns {Entry[]} */
const columns = (page) =>
  codedColumns(page).map(({ table, facts }) => ({
    element: table,
    facts,
    report: curbcut.candidate,
    message:
      "Columns are headed by codes; whether a visitor can tell what they hold needs judgement.",
  }));

/** Notes are the inventory; one candidate asks for all of them to be read. @param {string} check @param {Entry[]} entries */
function itemsOf(check, entries) {
  const unmeasured = entries.filter((entry) => entry.report === curbcut.note);
  const passes = entries.filter((entry) => entry.report === curbcut.pass).slice(0, 25);
  const items = entries
    .filter((entry) => entry.report !== curbcut.pass || passes.includes(entry))
    .map(({ element, report, message, facts }) => report(element, "2.4.6", check, message, facts));
  if (unmeasured.length === 0) return items;
  const message = `Whether each ${check} listed as a note describes its subject needs judgement; there are ${unmeasured.length}.`;
  const { element } = unmeasured[0];
  const form = check === "label" ? curbcut.closest(element, "form") : null;
  const around = form ? { form_text: curbcut.cut(curbcut.text(form), 800) } : {};
  return [curbcut.candidate(element, "2.4.6", check, message, around), ...items];
}

export function inspect() {
  const page = outline();
  return [
    ...itemsOf("heading", [
      ...headings(page),
      ...titles(page, unmarked(visualHeadings(page))),
      ...columns(page),
    ]),
    ...itemsOf("label", [...labels(page), ...buttons(page), ...unmarked(fieldLabels(page))]),
  ];
}
