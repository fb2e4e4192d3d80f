// 3.3.1 and 3.3.3: whether error messages say where the fault is, what it is, and how to mend it.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

/** Calling one of these invalid describes the fault: the value does not have the known form. */
const KNOWN_FORMS = /^(email|phone|postcode|card|url|date|birth date|expiry|security code)$/;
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
          forms.referenced(field.element, name),
        ),
      ].some((target) => curbcut.contains(target, element)),
  );
  if (tied.length > 0 || ABOUT_THE_FORM.test(text)) return tied;
  let around = /** @type {FormField[]} */ ([]);
  for (let e = curbcut.parent(element); e && around.length === 0; e = curbcut.parent(e)) {
    const holder = e;
    around = step.fields.filter((field) => curbcut.contains(holder, field.element));
  }
  if (around.length < step.fields.length && forms.questions(around).length <= 3) return around;
  // With no wrapper to go by, a message belongs to the field just before it.
  const previous = around.findLast((field) => precedes(field.element, element));
  if (!previous) return [];
  const gap = element.getBoundingClientRect().top - previous.element.getBoundingClientRect().bottom;
  const button = forms.submitter(step);
  return gap < 40 && !(button && precedes(button, element)) ? [previous] : [];
}

/** The fields whose names a message uses. @param {string} text @param {FormStep} step */
function fieldsNamed(text, step) {
  const said = forms.terms(text);
  /** @param {string} name */
  const share = (name) => {
    const own = forms.terms(name.replace(/\(.*?\)/g, ""));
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

/** @param {FormField} field @param {FormMessage} message @param {FormStep} step @param {string} when */
function judgeWording(field, message, step, when) {
  const { element, purpose, hint } = field;
  const { FORMAT, MISSING } = forms.WORDS;
  const { text } = message;
  const said = `${when}, the page says ${forms.quote(text)} of ${forms.quote(field.name)}.`;
  /** @type {(kind: "violation" | "candidate" | "pass", criterion: string, check: string, verdict: string) => void} */
  const say = (kind, criterion, check, verdict) =>
    forms.report(kind, element, criterion, check, `${said} ${verdict}`, {
      value: element.value,
      hint: curbcut.cut(hint, 200),
    });
  const own = forms.terms(`${field.name} ${purpose} address number`);
  const uncoded = text.replace(/\b(error|code|err)\W*\w*\d+|\((e|err)?[-_]?\d{3,5}\)/gi, "");
  const particular = forms.terms(uncoded).filter((term) => !own.includes(term));
  const empty = !field.typed || element.value === "";
  const asks = MISSING.test(text.replace(/\b(entered|provided|typed)\b/gi, ""));
  const vague = particular.length === 0 && !(empty && asks);
  const known = KNOWN_FORMS.test(purpose);

  if (curbcut.closest(message.element, "[aria-hidden=true]")) {
    say(
      "violation",
      "3.3.1",
      "error-described",
      "The message is hidden from assistive technology.",
    );
  } else if (!message.visible) {
    say(
      "candidate",
      "3.3.1",
      "error-described",
      "The message cannot be seen. Judge whether other text shows the error.",
    );
  } else if (!/\p{L}/u.test(uncoded) || /^\W*error\W*$/i.test(uncoded)) {
    say(
      "violation",
      "3.3.1",
      "error-described",
      "That marks the field without describing the error.",
    );
  } else if (vague && !known) {
    say(
      empty ? "violation" : "candidate",
      "3.3.1",
      "error-described",
      empty
        ? "The field is empty, and the message does not say so or what else is wrong."
        : "Judge whether that describes the error.",
    );
  } else {
    say("pass", "3.3.1", "error-described", "That identifies the field and describes the error.");
  }

  const advises =
    particular.length > 0 && FORMAT.test(particular.join(" ") + text.replace(/\d/g, ""));
  if (step.signIn && !empty) {
    say("pass", "3.3.3", "error-suggestion", "A sign-in need not say more.");
  } else if (advises || (empty && asks)) {
    say("pass", "3.3.3", "error-suggestion", "That says how to mend it.");
  } else if (
    vague &&
    !FORMAT.test(hint.replace(text, "")) &&
    !(asks && /^(email|card|url)$/.test(purpose))
  ) {
    say(
      "violation",
      "3.3.3",
      "error-suggestion",
      "Neither that nor any text at the field says what would be accepted.",
    );
  } else {
    say(
      "candidate",
      "3.3.3",
      "error-suggestion",
      "Judge whether that is enough to mend the value.",
    );
  }

  const strict =
    /\b(dd|mm|yyyy)\b|format|at least \d|must (contain|include|start|begin)|exactly \d/i;
  if (
    !empty &&
    advises &&
    strict.test(text) &&
    !FORMAT.test(hint) &&
    !/^(email|card|url|security code)$/.test(purpose)
  ) {
    const custom =
      /^(phone|postcode|name|first name|last name)$/.test(purpose) ||
      /format|for example|e\.g\.|at least/i.test(step.text);
    say(
      custom ? "candidate" : "violation",
      "3.3.2",
      "format-stated",
      "No text at the field gave that rule beforehand.",
    );
  }
}

/** @type {Forms["checkErrors"]} */
function checkErrors(step, messages, when) {
  /** @type {Map<FormField, FormMessage[]>} */
  const told = new Map();
  const loose = [];
  const questions = forms.questions(step.fields);
  for (const message of messages) {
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
    const twins =
      at.length === 0 &&
      named.filter((a) => a.typed && named.some((b) => a !== b && a.name === b.name));
    if (
      twins &&
      twins.length > 0 &&
      !twins.some((f) => forms.terms(f.section).some((t) => forms.terms(message.text).includes(t)))
    ) {
      forms.report(
        "violation",
        message.element,
        "3.3.1",
        "error-identified",
        `${when}, the page says ${forms.quote(message.text)}, but several fields are called ${forms.quote(twins[0].name)} and it does not say which.`,
      );
    }
    if (meant.length === 0) loose.push(message);
    for (const field of meant) told.set(field, [...(told.get(field) ?? []), message]);
  }
  for (const field of forms.questions([...told.keys()])) {
    // The fullest of what can be seen and heard speaks for the field.
    const worth = (/** @type {FormMessage} */ m) =>
      m.text.length + (m.visible && !m.element.closest("[aria-hidden=true]") ? 1000 : 0);
    const [best] = (told.get(field) ?? []).toSorted((a, b) => worth(b) - worth(a));
    judgeWording(field, best, step, when);
  }

  const marked = step.fields.filter(
    ({ element, wasRed }) =>
      element.getAttribute("aria-invalid") === "true" || (!wasRed && forms.looksWrong(element)),
  );
  const particular = loose.find(
    (message) =>
      forms.terms(message.text).some((term) => !/\d/.test(term)) ||
      /\ball (the )?fields/i.test(message.text),
  );
  const names = new Set([...told.keys()].map((field) => field.element.name || field.element));
  const untold = forms
    .questions(marked)
    .filter((field) => !names.has(field.element.name || field.element));
  for (const { element, name } of untold) {
    forms.report(
      particular ? "candidate" : "violation",
      element,
      ["3.3.1", "3.3.3"],
      "error-in-text",
      `${when}, ${forms.quote(name)} is marked as wrong by its colour or state, and no text was found that says what is wrong with it.`,
      { messages: messages.map((message) => curbcut.cut(message.text)) },
    );
  }
  if (told.size === 0 && loose.length > 0) {
    const { element, text } = particular ?? loose[0];
    forms.report(
      particular ? "candidate" : "violation",
      element,
      ["3.3.1", "3.3.3"],
      "error-identified",
      `${when}, the page says ${forms.quote(text)}, which names none of its ${questions.length} fields and stands at none.`,
    );
  }
  const faults = new Map(marked.map((field) => [field, " "]));
  for (const [field, said] of told)
    faults.set(field, said.map((message) => message.text).join(". "));
  return faults;
}

/** @param {Element} element */
const dressedAsError = (element) =>
  [element, element.parentElement].some(
    (e) =>
      e &&
      forms.WORDS.ERROR_CLASS.test(`${e.getAttribute("class")} ${e.id}`) &&
      !e.querySelector(forms.FIELDS),
  );

/** @type {Partial<Forms>} */
const errorChecks = {
  checkErrors,
  isError({ element, text, red }) {
    if (text.length > 400 || element.closest("button")) return false;
    if (forms.WORDS.ERROR.test(text) || dressedAsError(element)) return true;
    const alarming =
      red || element.closest("[role~=alert]") || /^(enter|select|choose) /i.test(text);
    return Boolean(alarming) && !forms.WORDS.SUCCESS.test(text);
  },
  standingErrors({ root, fields }) {
    const scope = curbcut.is(root, "form") ? (root.parentElement ?? root) : root;
    const described = fields
      .filter(({ element }) => element.getAttribute("aria-invalid") === "true")
      .flatMap(({ element }) =>
        ["aria-describedby", "aria-errormessage"].flatMap((name) =>
          forms.referenced(element, name),
        ),
      );
    const holders = [...forms.texts().keys()].flatMap((node) => node.parentElement ?? []);
    return [...new Set(holders)]
      .filter(
        (e) =>
          scope.contains(e) &&
          (e.closest("form") ?? root) === root &&
          !e.querySelector(forms.FIELDS),
      )
      .filter((e) => {
        if (described.some((target) => target.contains(e))) return true;
        const dressed = dressedAsError(e) || e.closest("[class*=error-summary]");
        const loud = () => e.closest("[role~=alert]") || forms.isRed(getComputedStyle(e).color);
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
      .map(forms.message)
      .filter((message) => message.visible);
  },
  checkBrowserErrors(fields) {
    for (const { element, name, hint } of fields) {
      const { patternMismatch, customError, typeMismatch } = element.validity;
      const text = element.validationMessage;
      const said = `The browser refuses ${forms.quote(name)} with ${forms.quote(text)}.`;
      forms.report("pass", element, "3.3.1", "browser-validation", said);
      const advice = customError ? text : element.title;
      const particular = forms.terms(advice).some((term) => !forms.terms(name).includes(term));
      const asks = element.value === "" && forms.WORDS.MISSING.test(text);
      if (
        !(customError || (patternMismatch && !typeMismatch)) ||
        particular ||
        asks ||
        forms.WORDS.FORMAT.test(hint)
      ) {
        forms.report("pass", element, "3.3.3", "browser-validation", said);
      } else {
        forms.report(
          forms.worded(),
          element,
          "3.3.3",
          "error-suggestion",
          `${said} Neither that nor any text at the field says what would be accepted.`,
          { pattern: element.pattern },
        );
      }
    }
  },
};
Object.assign(forms, errorChecks);
