// 1.3.5: whether fields that ask about the user say what they ask for.

import * as curbcut from "curbcut";
import { headingBefore, labelBeside, pageLanguage, wordsOf } from "./prose.js";
import { purposes } from "./purposes.js";

const CRITERION = "1.3.5";
const FIELD_NAMES =
  "name|honorific-(?:prefix|suffix)|(?:cc-)?(?:given|additional|family)-name|nickname|username" +
  "|(?:new|current)-password|one-time-code|organization(?:-title)?|street-address|address-line[1-3]" +
  "|address-level[1-4]|country(?:-name)?|postal-code|cc-(?:name|number|exp(?:-month|-year)?|csc|type)" +
  "|transaction-(?:currency|amount)|language|bday(?:-day|-month|-year)?|sex|url|photo";
const CONTACT_NAMES =
  "email|impp|tel(?:-(?:country-code|national|area-code|local(?:-prefix|-suffix)?|extension))?";
const GRAMMAR = new RegExp(
  `^(?:section-\\S* )?(?:(?:shipping|billing) )?` +
    `(?:(${FIELD_NAMES})|(?:(?:home|work|mobile|fax|pager) )?(${CONTACT_NAMES}))(?: webauthn)?$`,
);
/** What authors write to stop a browser from filling a field in. */
const SWITCHED_OFF = /^(nope|no|none|false|disabled?|null|.*\boff|new-.*|do-?not.*)$/;
const NO_DATA = /^(hidden|submit|reset|button|image|checkbox|radio|file|range|color)$/;
const POLITE =
  /\b(please|enter|type|what|is|your|my|the|a|required|optional|confirm(ation)?|repeat|re|retype|again|new|current|old|create|choose|select|work|home|business|personal|primary|preferred|daytime|billing|shipping|delivery|mailing|legal|here|ihre?|votre|tu|su|uw)\b/g;
const OTHERS =
  /\b(recipients?|friends?|colleagues?|emergency|next of kin|referees?|references?|spouse|partner|child(ren)?|guardian|parent|doctor|manager|employer|landlord|beneficiary|payee|invite\w*|someone|their|gift|pet|(guest|passenger|travell?er|attendee) [2-9]|(add|new|edit|create) (a |an )?(new )?(user|contact|customer|employee|member|client|patient|student))\b/;
const NOT_A_PERSON =
  /\b(search|filter|find|coupon|promo|file|project|product|event|team|domain|ip|web|server|subject|message|comments?|hint|code word)\b/;

/** @param {string} text */
const plain = (text) => wordsOf(text.replace(/([a-z])([A-Z])/g, "$1 $2")).join(" ");

/** @param {string} text */
const bare = (text) => curbcut.squeeze(plain(text.replace(/\(.*?\)/g, "")).replace(POLITE, ""));

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** What a field asks for, and whether that is beyond doubt. @param {Field} field */
function read(field) {
  const label =
    curbcut.ax(field).name || labelBeside(field)?.text || (field.getAttribute("placeholder") ?? "");
  const words = bare(label);
  const byType = { email: "email", tel: "tel", password: "current-password" }[field.type];
  const coded = purposes.find((p) => [field.name, field.id].some((id) => p.exactly.test(bare(id))));
  const mentioned = purposes.find((p) => p.loosely.test(words));
  const typed = purposes.find((p) => p.token === byType);
  // Two signs that agree are as good as an exact label. A phone's keypad or a masked field alone
  // may be for a code.
  const agreed = [coded, typed].find((p) => p && p === mentioned && p.personal);
  const sure =
    purposes.find((p) => p.exactly.test(words)) ?? agreed ?? (byType === "email" ? typed : null);
  const guess = words.split(" ").length <= 8 && !NOT_A_PERSON.test(words) && (mentioned ?? coded);
  return { field, label, purpose: sure || guess || typed, sure: !!sure };
}

/** @param {Field} field */
function surroundings(field) {
  const group = curbcut.closest(field, "fieldset, [role=group]");
  const heading = headingBefore(field, 4);
  return {
    group: group ? curbcut.ax(group).name : "",
    heading: heading ? curbcut.text(heading) : "",
  };
}

/** @param {ReturnType<typeof read>} reading @param {boolean} personalForm @param {boolean} english @returns {Reported[]} */
function judge({ field, label, purpose, sure }, personalForm, english) {
  const value = curbcut.squeeze(field.getAttribute("autocomplete") ?? "").toLowerCase();
  const token = GRAMMAR.exec(value)?.slice(1).find(Boolean);
  const searches = field.type === "search" || curbcut.closest(field, "search, [role=search]");
  const around = purpose ? surroundings(field) : { group: "", heading: "" };
  const facts = {
    label: curbcut.cut(label),
    autocomplete: value,
    expected: purpose?.token,
    ...around,
  };
  const subject = label ? `The field "${facts.label}"` : "The field";
  const own = /\b(your|my)\b(?! \w+ s\b)/.test(plain(label)) && !OTHERS.test(plain(label));
  const exempt =
    searches || (!own && OTHERS.test(plain(`${label} ${around.group} ${field.name} ${field.id}`)));
  if (!token && !/^(on|off|)$/.test(value) && !searches) {
    if (!SWITCHED_OFF.test(value) || (sure && !exempt)) {
      const message = `${subject} has autocomplete="${curbcut.cut(value)}", which is not a valid value.`;
      return [curbcut.violation(field, CRITERION, "invalid-value", message, facts, "moderate")];
    }
  }
  if (exempt) return [];
  if (token && (!purpose || !sure || purpose.accepts.test(token))) {
    const message = `${subject} gives its purpose as "${token}".`;
    return [curbcut.pass(field, CRITERION, "purpose", message)];
  }
  if (!purpose) {
    const message = `${subject} has no autocomplete token, and its label is not in English. Judge whether it asks about the user.`;
    const unread = !english && !(field instanceof HTMLTextAreaElement);
    return unread ? [curbcut.candidate(field, CRITERION, "unknown-language", message, facts)] : [];
  }
  const has = value ? `has autocomplete="${curbcut.cut(value)}"` : "has no autocomplete attribute";
  const message = `${subject} ${has}, where "${purpose.token}" would identify its purpose.`;
  const aboutUser =
    own || ((purpose.personal || personalForm) && !OTHERS.test(plain(around.heading)));
  if (sure && aboutUser) {
    const check = token ? "wrong-purpose" : "missing-purpose";
    return [curbcut.violation(field, CRITERION, check, message, facts, "moderate")];
  }
  const open = `${message} Judge whether it asks for that, and about the user.`;
  return [curbcut.candidate(field, CRITERION, "missing-purpose", open, facts)];
}

export function inspect() {
  const readings = /** @type {Field[]} */ (curbcut.all("input, select, textarea"))
    .filter((field) => field instanceof HTMLElement && !NO_DATA.test(field.type))
    .filter((field) => curbcut.isLive(field) && !field.hasAttribute("readonly"))
    // A field that people neither see nor reach is a trap for robots.
    .filter(
      (field) => curbcut.isVisible(field) || (field.tabIndex >= 0 && !curbcut.ax(field).ignored),
    )
    .map(read);
  const english = readings.length === 0 || pageLanguage() === "en";
  return [...Map.groupBy(readings, (reading) => reading.field.form).values()].flatMap((form) => {
    const personalForm = form.some((reading) => reading.sure && reading.purpose?.personal);
    return form.flatMap((reading) => judge(reading, personalForm, english));
  });
}
