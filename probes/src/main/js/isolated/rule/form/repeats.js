// 3.3.7: whether what has been entered is asked for again, in a later step or further down.

import { forms } from "./forms.js";

const REUSE =
  /same as|same (address|details)|\b(use|copy) (my |the |this |your )?(\w+ ){0,2}(address|details|email|name|information)|different (\w+ )?address|saved address/i;
const SOMEONE_ELSE =
  /recipient|emergency|guest|passenger|travell?er|partner|spouse|child|parent|guardian|friend|referee|employer|next of kin|alternat|second|previous|\bnew\b|\bother\b|\bwork\b|gift|\d/i;
const AGAIN = /confirm|re-?(enter|type)|repeat|again|verify/i;
const PERSONAL =
  /^(email|phone|postcode|birth date|first name|last name|name|street|city|company|card)$/;

/** @param {FormField} field */
const subjectOf = ({ purpose, name }) =>
  PERSONAL.test(purpose)
    ? purpose
    : forms.terms(name.replace(AGAIN, "").replace(/\(.*?\)/g, "")).join(" ");

/** @param {FormField} field */
const settingOf = ({ name, section, element }) =>
  `${name} ${section.replace(/step \d+( of \d+)?|^\d+/i, "")} ${element.getAttribute("autocomplete")?.replace(/\d/g, "") ?? ""}`;

/** @param {FormField} field */
const isRepeatable = (field) =>
  field.typed && !/^(password|code|security code)$/.test(field.purpose) && subjectOf(field) !== "";

/** @type {Forms["checkRepeats"]} */
async function checkRepeats(step, earlier) {
  if (step.search || step.signIn) return;
  const fields = step.fields.filter(isRepeatable);
  const offers = [
    ...step.fields.filter((f) => !f.typed).map((f) => `${f.name} ${f.element.textContent}`),
    ...forms.buttons(step.root).map(forms.caption),
  ];
  const offered = offers.some((offer) => REUSE.test(offer));
  for (const field of fields) {
    const { element, name } = field;
    const same = (/** @type {FormField} */ other) =>
      isRepeatable(other) && subjectOf(other) === subjectOf(field);
    const past = [...earlier.keys()].find((other) => same(other) && earlier.get(other));
    const first = past ?? fields.slice(0, fields.indexOf(field)).find(same);
    if (!first) continue;
    /** @type {(kind: "violation" | "candidate" | "pass", verdict: string) => void} */
    const say = (kind, verdict) =>
      forms.report(
        kind,
        element,
        "3.3.7",
        "asked-again",
        `${forms.quote(name)} asks for what ${forms.quote(first.name)} did ${past ? "in an earlier step" : "higher up"}. ${verdict}`,
        { first_section: first.section, section: field.section },
      );
    const [before, now] = [settingOf(first), settingOf(field)];
    const addresses =
      /billing|invoice/i.test(before + now) && /shipping|delivery/i.test(before + now);
    if (
      !past &&
      !addresses &&
      !AGAIN.test(name) &&
      (name !== first.name || !PERSONAL.test(field.purpose))
    )
      continue;
    if (SOMEONE_ELSE.exec(now)?.[0] !== SOMEONE_ELSE.exec(before)?.[0] && !addresses) {
      if (past) say("candidate", "Judge whether it means the same person or thing.");
      continue;
    }
    let copied = element.value !== "";
    if (!past && !offered && !copied) {
      const { value } = first.element;
      await forms.act(first.element, () => (forms.fill(first), first.element.blur()));
      copied = element.value !== "";
      await forms.act(first.element, () => forms.enter(first.element, value));
    }
    const value = earlier.get(first);
    const listed =
      value &&
      `${step.text} ${offers} ${[...(element.list?.options ?? [])].map((o) => o.value)}`.includes(
        value,
      );
    if (copied) say("pass", "It is filled in already.");
    else if (offered || listed) say("pass", "The earlier answer is there to be chosen.");
    else if (past || addresses)
      say(forms.worded(), "It is empty, and nothing offers the earlier answer.");
    else
      say(
        "candidate",
        "It has to be typed again. Judge whether it is the same information, and whether that is essential.",
      );
  }
  for (const field of earlier.size > 0 ? fields : []) {
    const compared = [...earlier.keys()].some((other) => subjectOf(other) === subjectOf(field));
    const recalls = /re-?(enter|type)|again|earlier|previous step/i.test(field.hint);
    if (compared || field.element.value) continue;
    if (recalls || !forms.isEnglish()) {
      forms.report(
        "candidate",
        field.element,
        "3.3.7",
        "asked-again",
        `Judge whether ${forms.quote(field.name)} asks for something given in an earlier step.`,
      );
    } else {
      forms.report(
        "pass",
        field.element,
        "3.3.7",
        "asked-again",
        `${forms.quote(field.name)} was not asked in an earlier step.`,
      );
    }
  }
}

/** @type {Forms["checkKept"]} */
function checkKept(step, accepted) {
  const lost = accepted.filter(
    (f) => isRepeatable(f) && f.purpose !== "card" && f.element.isConnected && !f.element.value,
  );
  if (step.signIn || lost.length === 0) return;
  forms.report(
    lost.length > 1 ? "violation" : "candidate",
    lost[0].element,
    "3.3.7",
    "erased-on-error",
    `When the form is refused, it also erases answers that it did not complain of: ${lost.map((f) => forms.quote(f.name)).join(", ")}.`,
  );
}

Object.assign(forms, { checkRepeats, checkKept });
