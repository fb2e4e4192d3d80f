// Finds fields that ask what another has asked, and tries whether the answer is copied.

import { act } from "./actions.js";
import { captionOf } from "./fields.js";
import { indexesOf } from "./notes.js";
import { buttonsIn } from "./steps.js";
import { enter, fill } from "./values.js";
import { termsOf } from "./words.js";

const REUSE =
  /same as|same (address|details)|\b(use|copy) (my |the |this |your )?(\w+ ){0,2}(address|details|email|name|information)|different (\w+ )?address|saved address/i;
const SOMEONE_ELSE =
  /recipient|emergency|guest|passenger|travell?er|partner|spouse|child|parent|guardian|friend|referee|employer|next of kin|alternat|second|previous|\bnew\b|\bother\b|\bwork\b|gift|\d/i;
const AGAIN = /confirm|re-?(enter|type)|repeat|again|verify/i;
const PERSONAL =
  /^(email|phone|postcode|birth date|first name|last name|name|street|city|company|card)$/;

/** @param {FormField} field */
const subjectIn = ({ purpose, name }) =>
  PERSONAL.test(purpose)
    ? purpose
    : termsOf(name.replace(AGAIN, "").replace(/\(.*?\)/g, "")).join(" ");

/** Each field is compared with every other. @type {WeakMap<FormField, string>} */
const subjects = new WeakMap();

/** @param {FormField} field */
function subjectOf(field) {
  if (!subjects.has(field)) subjects.set(field, subjectIn(field));
  return subjects.get(field);
}

/** @param {FormField} field */
const settingOf = ({ name, section, element }) =>
  `${name} ${section.replace(/step \d+( of \d+)?|^\d+/i, "")} ${element.getAttribute("autocomplete")?.replace(/\d/g, "") ?? ""}`;

/** @param {FormField} field */
export const isRepeatable = (field) =>
  field.typed && !/^(password|code|security code)$/.test(field.purpose) && subjectOf(field) !== "";

/** @param {FormStep} step @param {Map<FormField, string>} earlier what earlier steps were given */
export async function tryRepeats(step, earlier) {
  if (step.search || step.signIn) return;
  const fields = step.fields.filter(isRepeatable);
  const offers = [
    ...step.fields.filter((f) => !f.typed).map((f) => `${f.name} ${f.element.textContent}`),
    ...buttonsIn(step.root).map(captionOf),
  ];
  const offered = offers.some((offer) => REUSE.test(offer));
  for (const field of fields) {
    const { element, name } = field;
    const same = (/** @type {FormField} */ other) =>
      isRepeatable(other) && subjectOf(other) === subjectOf(field);
    const past = [...earlier.keys()].find((other) => same(other) && earlier.get(other));
    const first = past ?? fields.slice(0, fields.indexOf(field)).find(same);
    if (!first) continue;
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
    const someoneElse =
      SOMEONE_ELSE.exec(now)?.[0] !== SOMEONE_ELSE.exec(before)?.[0] && !addresses;
    let copied = element.value !== "";
    if (!past && !offered && !copied && !someoneElse) {
      const { value } = first.element;
      await act(first.element, () => (fill(first), first.element.blur()));
      copied = element.value !== "";
      await act(first.element, () => enter(first.element, value));
    }
    const value = earlier.get(first);
    const listed =
      value &&
      `${step.text} ${offers} ${[...(element.list?.options ?? [])].map((o) => o.value)}`.includes(
        value,
      );
    step.trials.repeats.push({
      field: field.index,
      first_name: first.name,
      first_section: first.section,
      earlier_step: Boolean(past),
      addresses,
      someone_else: someoneElse,
      copied,
      offered: offered || Boolean(listed),
    });
  }
  if (earlier.size === 0) return;
  const asked = new Set([...earlier.keys()].map(subjectOf));
  step.trials.first_asked = indexesOf(
    fields.filter((field) => !asked.has(subjectOf(field)) && !field.element.value),
  );
}
