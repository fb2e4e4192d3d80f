// Finds error messages, and the fields that each is about, so that those can be mended.

import * as curbcut from "curbcut";
import { messageOf, textsOnShow } from "./display.js";
import { FIELDS, isRed, looksWrong, questionsOf, referenced } from "./fields.js";
import { indexesOf, messageNote } from "./notes.js";
import { submitterOf } from "./steps.js";
import { ERROR, ERROR_CLASS, SUCCESS, termsOf } from "./words.js";

const ABOUT_THE_FORM = /\b(errors|fields|form|problems|below|above|highlighted|something)\b/i;

/** @param {Node} a @param {Node} b */
const precedes = (a, b) => Boolean(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);

/** The fields that a message stands at, or is tied to by markup. @param {FormMessage} message @param {FormStep} step */
function fieldsAt({ element, text }, step) {
  if (element === step.root) return [];
  const link = element.closest("a") ?? element.querySelector("a");
  const tied = step.fields.filter(
    (field) =>
      link?.hash === `#${field.element.id}` ||
      [
        ...(field.element.labels ?? []),
        ...["aria-describedby", "aria-errormessage", "aria-labelledby"].flatMap((name) =>
          referenced(field.element, name),
        ),
      ].some((target) => curbcut.contains(target, element)),
  );
  if (tied.length > 0 || ABOUT_THE_FORM.test(text)) return tied;
  let around = /** @type {FormField[]} */ ([]);
  for (let e = curbcut.parent(element); e && around.length === 0; e = curbcut.parent(e)) {
    const holder = e;
    around = step.fields.filter((field) => curbcut.contains(holder, field.element));
  }
  if (around.length < step.fields.length && questionsOf(around).length <= 3) return around;
  // With no wrapper to go by, a message belongs to the field just before it.
  const previous = around.findLast((field) => precedes(field.element, element));
  if (!previous) return [];
  const gap = element.getBoundingClientRect().top - previous.element.getBoundingClientRect().bottom;
  const button = submitterOf(step);
  return gap < 40 && !(button && precedes(button, element)) ? [previous] : [];
}

/** The fields whose names a message uses. @param {string} text @param {FormStep} step */
function fieldsNamed(text, step) {
  const said = termsOf(text);
  /** @param {string} name */
  const share = (name) => {
    const own = termsOf(name.replace(/\(.*?\)/g, ""));
    return own.filter((term) => said.includes(term)).length / (own.length || 1);
  };
  const shares = step.fields.map((field) =>
    Math.max(
      share(field.name),
      share(field.purpose) === 1 ? 0.9 : 0,
      field.typed ? 0 : share(field.section),
    ),
  );
  const least = Math.max(...shares) >= 0.9 ? 0.9 : 0.3;
  return step.fields.filter((_, index) => shares[index] >= least);
}

/** @param {FormField} field */
export const isMarked = ({ element, wasRed }) =>
  element.getAttribute("aria-invalid") === "true" || (!wasRed && looksWrong(element));

/**
 * Notes the errors on show, and returns what was said of each field at fault. Java: `Complaint`.
 * @param {FormStep} step @param {FormMessage[]} messages @param {FormOccasion} occasion
 */
export function noteErrors(step, messages, occasion) {
  const questions = questionsOf(step.fields);
  const marked = step.fields.filter(isMarked);
  /** @type {Map<FormField, string[]>} */
  const told = new Map();
  const errors = messages.map((message) => {
    const [at, named] = [fieldsAt(message, step), fieldsNamed(message.text, step)];
    const both = at.filter((field) => named.includes(field));
    let meant =
      [both, named, at, questions.length === 1 ? questions : []].find(
        (fields) => fields.length > 0,
      ) ?? [];
    if (
      both.length === 0 &&
      at.length === 1 &&
      named.length === 1 &&
      at[0].element.ariaInvalid === "true"
    )
      meant = at;
    for (const field of meant) told.set(field, [...(told.get(field) ?? []), message.text]);
    return {
      message: messageNote(message),
      at: indexesOf(at),
      named: indexesOf(named),
      meant: indexesOf(meant),
    };
  });
  if (errors.length + marked.length > 0) {
    step.trials.complaints.push({
      occasion,
      errors,
      marked: indexesOf(marked),
      questions: questions.length,
      values: Object.fromEntries(
        [...told.keys()].map(({ index, element }) => [index, element.value]),
      ),
    });
  }
  const faults = new Map(marked.map((field) => [field, " "]));
  for (const [field, texts] of told) faults.set(field, texts.join(". "));
  return faults;
}

/** @param {Element} element */
const dressedAsError = (element) =>
  [element, element.parentElement].some(
    (e) => e && ERROR_CLASS.test(`${e.getAttribute("class")} ${e.id}`) && !e.querySelector(FIELDS),
  );

/** @param {FormMessage} message */
export function isError({ element, text, red }) {
  if (text.length > 400 || element.closest("button")) return false;
  if (ERROR.test(text) || dressedAsError(element)) return true;
  const alarming = red || element.closest("[role~=alert]") || /^(enter|select|choose) /i.test(text);
  return Boolean(alarming) && !SUCCESS.test(text);
}

/** @param {FormStep} step @returns {FormMessage[]} */
export function standingErrors({ root, fields }) {
  const scope = curbcut.is(root, "form") ? (root.parentElement ?? root) : root;
  const described = fields
    .filter(({ element }) => element.getAttribute("aria-invalid") === "true")
    .flatMap(({ element }) =>
      ["aria-describedby", "aria-errormessage"].flatMap((name) => referenced(element, name)),
    );
  const holders = [...textsOnShow().keys()]
    .filter((node) => scope.contains(node))
    .flatMap((node) => node.parentElement ?? []);
  return [...new Set(holders)]
    .filter((e) => (e.closest("form") ?? root) === root && !e.querySelector(FIELDS))
    .filter((e) => {
      if (described.some((target) => target.contains(e))) return true;
      const dressed = dressedAsError(e) || e.closest("[class*=error-summary]");
      const loud = () => e.closest("[role~=alert]") || isRed(getComputedStyle(e).color);
      // Notes on required fields are often styled as errors.
      const text = curbcut.ownText(e);
      if (!/\p{L}/u.test(text) || /^\W*required\W*$|\*|(marked|denotes|indicates)/i.test(text))
        return false;
      const near = root.contains(e) || precedes(e, root);
      const wrong = /\b(errors?|invalid|incorrect|not valid|is required|problem|wrong)\b/i.test(
        text,
      );
      return near && (dressed ? root.contains(e) || wrong || e.closest("li") : wrong && loud());
    })
    .map(messageOf)
    .filter((message) => message.visible);
}
