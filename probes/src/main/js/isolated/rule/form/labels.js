// 3.3.2: whether each field has a visible label, and is told the rules that it is held to.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

const ICONS = "svg, img, i, [class*=icon]";
const MARKED_REQUIRED = /\*|required|mandatory|optional|must (be )?(complete|fill|answer)/i;

/** @type {(kind: "violation" | "candidate" | "pass", field: FormField, check: string, message: string) => void} */
const reportLabel = (kind, field, check, message) =>
  forms.report(kind, field.element, "3.3.2", check, message, {
    name: field.name,
    text_nearby: curbcut.cut(field.hint, 200),
    section: field.section,
  });

/** Some labels show only once the placeholder has gone. @param {HTMLInputElement} element */
function floatsLabel(element) {
  if (element.value || !element.placeholder) return false;
  element.value = "1";
  forms.finishAnimations();
  const shown = [...(element.labels ?? [])].some((label) => curbcut.visibleText(label));
  element.value = "";
  return shown;
}

/** The fields on its line with nothing but punctuation between them. @param {FormField} field @param {FormStep} step */
function partsWith({ element }, step) {
  const { top, width } = element.getBoundingClientRect();
  if (width > 170) return [];
  const holder = element.parentElement?.parentElement ?? element;
  return step.fields.filter(
    (other) =>
      holder.contains(other.element) &&
      Math.abs(other.element.getBoundingClientRect().top - top) < 4,
  );
}

/** @param {FormField} field @param {FormStep} step @returns {["violation" | "candidate" | "pass", string]} */
function judgeLabel(field, step) {
  const { element, label, beside, typed } = field;
  const { placeholder } = element;
  if (/[\p{L}\d]/u.test(label))
    return ["pass", `The field has the visible label ${forms.quote(label)}.`];
  if (floatsLabel(element)) return ["pass", "The field's label appears when it is filled in."];
  const button = forms.submitter(step);
  const alone = forms.questions(step.fields).length === 1;
  const icon =
    element.parentElement?.querySelector(ICONS) ||
    getComputedStyle(element).backgroundImage !== "none" ||
    label !== "";
  if (step.search && typed && (button || icon))
    return ["pass", "A button or icon labels the search field."];
  const cell = element.closest("td");
  if (cell?.closest("table")?.querySelector(":scope > thead th, :scope > * > tr > th + th")) {
    return ["pass", "The headers of its table label the field."];
  }
  // An option is no part of a value: each needs its own label.
  const parts = element.type === "radio" ? [] : partsWith(field, step);
  const named =
    element.matches("[aria-label], [aria-labelledby], [title]") || element.labels?.length;
  const whole =
    parts.length > 1 &&
    (parts[0].label ||
      parts[0].beside?.text ||
      element.closest("fieldset")?.querySelector("legend")?.textContent);
  if (
    whole &&
    (!beside || parts.some((part) => part !== field && part.beside?.element === beside.element))
  ) {
    const dated =
      /date|birth|expir/i.test(whole) && !forms.WORDS.FORMAT.test(`${whole} ${parts[0].hint}`);
    if (!typed || element.maxLength === 1 || (named && !dated))
      return ["pass", `The field is a part of ${forms.quote(whole)}.`];
    return [
      placeholder || forms.WORDS.FORMAT.test(field.hint) ? "candidate" : "violation",
      `The field is one of ${parts.length} parts of ${forms.quote(whole)}, and no lasting label says which part goes in it.`,
    ];
  }
  const titled =
    beside && (beside.element.closest("h1, h2, h3, h4, legend") || beside.text.length > 60);
  const echoes =
    beside &&
    forms.terms(placeholder ?? "").some((term) => forms.terms(beside.text).includes(term));
  if (
    beside &&
    (alone
      ? !titled || echoes
      : !titled && (!placeholder || echoes || beside.element.closest("label")))
  ) {
    return ["pass", `The text ${forms.quote(beside.text)} stands where a label would.`];
  }
  if (beside && (alone || !placeholder || !titled)) {
    return [
      "candidate",
      `The field has no label of its own. Judge whether ${forms.quote(beside.text)}, beside it, says what to enter.`,
    ];
  }
  if (element instanceof HTMLSelectElement) {
    const shown = element.selectedOptions[0]?.text ?? "";
    if (/^\W*(select|choose|sort|filter|pick|all)\b\W+(?!one|an? option)\w/i.test(shown)) {
      return ["pass", `The list says what it is for: ${forms.quote(shown)}.`];
    }
    return [
      named || button ? "candidate" : "violation",
      `The list has no visible label; all that tells what it is for is the option ${forms.quote(shown)}.`,
    ];
  }
  const open = icon || step.search || !typed || (alone && button);
  const lack = placeholder
    ? `The field's only visible label is the placeholder ${forms.quote(placeholder)}, which goes as soon as anything is typed.`
    : "The field has no visible label, and no text stands beside it.";
  if (!typed && !icon && !element.closest("label, li, tr") && /checkbox|radio/.test(element.type))
    return ["violation", lack];
  return open
    ? ["candidate", `${lack} Judge whether an icon, a button or its place makes its purpose plain.`]
    : ["violation", lack];
}

/** @param {FormField} first @param {FormStep} step */
function checkQuestion(first, step) {
  const options = step.fields.filter(({ element }) => element.name === first.element.name);
  if (first.element.type !== "radio" || options.length < 2 || first.element.closest("td")) return;
  const group = curbcut.closest(first.element, "fieldset, [role~=radiogroup], [role~=group]");
  const titles = group
    ? [group.querySelector("legend") ?? [], forms.referenced(group, "aria-labelledby")].flat()
    : [];
  if (titles.some((title) => curbcut.visibleText(title))) return;
  const start = first.element.closest("label") ?? first.element;
  const previous = [...forms.texts().keys()].findLast(
    (node) =>
      start.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING &&
      node.parentElement?.closest("label")?.control !== first.element &&
      /[\p{L}\d]/u.test(curbcut.visibleText(node)),
  )?.parentElement;
  if (previous && !previous.closest("label")?.control && !previous.closest("h1, a, button")) return;
  const answers = options.map((option) => option.name);
  const bare = answers.every((answer) =>
    /^(yes|no|maybe|true|false|not sure|\d+|(option )?[a-e])$/i.test(answer),
  );
  reportLabel(
    bare && !previous?.closest("h1") ? "violation" : "candidate",
    first,
    "group-question",
    `No visible question comes before the options ${forms.quote(answers.join(", "))}.`,
  );
}

/** @param {FormField} field @param {FormStep} step */
function checkFormat(field, step) {
  const { element, purpose, hint } = field;
  if (!field.typed || step.signIn || forms.WORDS.FORMAT.test(hint)) return;
  if (element.pattern && !/^(email|card|security code|postcode|number|url)$/.test(purpose)) {
    const copy = /** @type {HTMLInputElement} */ (element.cloneNode());
    const plain = { phone: ["2025550173", "07700900173"], password: ["teaselquince"] }[purpose] ?? [
      "Teasel",
      "teasel",
      "7",
      "739",
    ];
    if (plain.some((value) => Object.assign(copy, { value }).validity.valid)) return;
    const elsewhere =
      element.title ||
      /format|for example|e\.g\.|at least/i.test(step.text) ||
      partsWith(field, step).length > 1;
    reportLabel(
      elsewhere ? "candidate" : forms.worded(),
      field,
      "format-stated",
      `The field takes only values that match ${element.pattern}, and no visible text at it says so.`,
    );
  } else if (
    /date/.test(purpose) &&
    element.type === "text" &&
    !element.readOnly &&
    !/^(day|month|year)$/i.test(field.name)
  ) {
    reportLabel(
      "candidate",
      field,
      "format-stated",
      "A date is to be typed, and no format is stated. Judge whether only one is accepted.",
    );
  }
}

/** @type {Partial<Forms>} */
const labelChecks = {
  checkLabels(step) {
    for (const field of step.fields) {
      const [kind, message] = judgeLabel(field, step);
      reportLabel(kind, field, "visible-label", message);
      checkFormat(field, step);
    }
    for (const field of forms.questions(step.fields)) checkQuestion(field, step);
  },
  checkRequired(step, enforced) {
    const typed = step.fields.filter((field) => field.typed && !field.element.readOnly);
    const needed = typed.filter((field) => field.required || enforced.includes(field));
    // Where every field is needed, a visitor who fills in the form is not caught out.
    if (step.signIn || needed.length === 0 || needed.length === typed.length) return;
    if (MARKED_REQUIRED.test(step.text + typed.map((field) => field.hint))) return;
    for (const field of needed) {
      reportLabel(
        typed.length - needed.length > 1 || needed.length > 1 ? forms.worded() : "candidate",
        field,
        "required-stated",
        `The field ${forms.quote(field.name)} must be filled in while others may be left empty, and no visible text or mark says which.`,
      );
    }
  },
};
Object.assign(forms, labelChecks);
