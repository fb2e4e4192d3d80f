// Looks for fields that only a colour shows to be required or in error.

import * as curbcut from "curbcut";
import { hexOf, hueOf, layOver, parseColour } from "../../shared/colours.js";
import { lineColours, pseudosOf } from "../../shared/styles.js";

const INPUTS =
  "select, textarea, input:not([type=hidden i], [type=submit i], [type=reset i], [type=button i], [type=image i], [type=radio i], [type=checkbox i])";
const ALARM = /red|pink|orange/;
const SYMBOL = /[*＊※†✱]/;
/** What may be a remark that a field is required or optional. It only turns a violation into a question. */
const REMARK = /[([（【]|\s[-–—]\s|required|mandatory|optional/i;

/** The largest box around a field that holds no other. @param {Element} field */
function groupOf(field) {
  let group = field;
  for (let outer; (outer = curbcut.parent(group)); group = outer) {
    if (curbcut.is(outer, "form, body, main") || outer.querySelectorAll(INPUTS).length > 1) break;
  }
  return group;
}

/** @param {Element} element */
function shownText(element) {
  const generated = curbcut
    .walk(element)
    .flatMap(pseudosOf)
    .map((style) => style.content.replaceAll('"', ""));
  return `${curbcut.visibleText(element)} ${generated.join("")}`.trim();
}

/** @param {HTMLInputElement} field */
function fieldLook(field) {
  const style = getComputedStyle(field);
  const label = field.labels?.[0];
  const labelStyle = getComputedStyle(
    (label && curbcut.walk(label).find(curbcut.ownText)) ?? field,
  );
  const group = groupOf(field);
  const root = /** @type {Document} */ (field.getRootNode());
  const ids =
    `${field.getAttribute("aria-describedby")} ${field.getAttribute("aria-errormessage")}`.split(
      " ",
    );
  const next = group.nextElementSibling;
  const after =
    next &&
    !curbcut.is(next, `label, button, ${INPUTS}`) &&
    !next.querySelector(`button, ${INPUTS}`)
      ? next
      : null;
  const near = [group, label, after, ...ids.map((id) => root.getElementById(id))].flatMap(
    (e) => e ?? [],
  );
  const notes = near
    .flatMap((e) => curbcut.walk(e))
    .filter(
      (e) =>
        curbcut.ownText(e) &&
        !curbcut.closest(e, "label, select, textarea, button") &&
        curbcut.isVisible(e),
    );
  const colours = [
    lineColours(style)[0],
    parseColour(style.backgroundColor),
    label && parseColour(labelStyle.color),
  ];
  return {
    field,
    /** Of its border, its fill and its label. */
    colours: colours.map((colour) => layOver(colour ?? [0, 0, 0, 0], [255, 255, 255, 1])),
    form: [
      style.borderStyle,
      style.backgroundImage,
      labelStyle.fontWeight,
      labelStyle.fontStyle,
      labelStyle.textDecorationLine,
      group.querySelectorAll("svg, img, i").length,
    ].join(),
    border: parseFloat(style.borderBottomWidth) + parseFloat(style.borderLeftWidth),
    words: `${near.map(shownText).join(" ")} ${field.placeholder ?? ""}`,
    label,
    notes,
    /** Whether its label has a part of its own, as for a message. */
    annotated: label
      ? curbcut
          .walk(label)
          .filter((e) => !curbcut.closest(e, "select, textarea") && curbcut.ownText(e)).length > 1
      : false,
    required: curbcut.is(field, "[required], [aria-required=true i]"),
    invalid: curbcut.is(field, "[aria-invalid=true i], :user-invalid"),
  };
}

/** @typedef {ReturnType<typeof fieldLook>} FieldLook */

/** @param {Element} element */
const inkHue = (element) => hueOf(parseColour(getComputedStyle(element).color));

/** Whether a message away from the field may say that it is wrong. @param {Element} field */
function hasSummary(field) {
  const around = curbcut.closest(field, "form")?.parentElement ?? document.documentElement;
  return curbcut
    .walk(around)
    .some(
      (e) =>
        curbcut.ownText(e) !== "" &&
        !curbcut.closest(e, "label, button, select, textarea") &&
        curbcut.isVisible(e) &&
        (ALARM.test(inkHue(e)) ||
          curbcut.closest(e, "[role=alert i], [aria-live], [class*=error i], [class*=alert i]") !==
            null),
    );
}

/** Whether one word is on all required fields and no other, or the other way round. @param {FieldLook[]} all */
function hasTellingWord(all) {
  const sides = [true, false].map((required) =>
    all
      .filter((look) => look.required === required)
      .map(({ words }) => words.toLowerCase().match(/\p{L}{4,}/gu) ?? [""]),
  );
  return sides.some(
    (side, i) =>
      side.length > 1 &&
      side[0].some(
        (word) => side.every((w) => w.includes(word)) && !sides[1 - i].flat().includes(word),
      ),
  );
}

/** @param {FieldLook} own @param {FieldLook[]} all @returns {Reported[]} */
function fieldStateItem(own, all) {
  const state = own.invalid ? "invalid" : "required";
  const other = all.find(
    (look) =>
      !look[state] && !look.invalid && look !== own && String(look.colours) !== String(own.colours),
  );
  const hues = own.colours.map(hueOf);
  const part = hues.findIndex(
    (hue, i) => hue && (other ? hueOf(other.colours[i]) !== hue : own.invalid && ALARM.test(hue)),
  );
  if (part < 0 || !(own[state] || ALARM.test(hues[part]))) return [];
  const cued =
    state === "required" && own.required && !own.notes.some(inkHue)
      ? SYMBOL.test(own.words) && !SYMBOL.test(other?.words ?? "")
      : own.notes.some(inkHue) || (own.notes.length > 0 && other?.notes.length === 0);
  /** @param {Reporter} report @param {string} message @param {Record<string, unknown>} [facts] */
  const item = (report, message, facts) => [
    report(own.field, "1.4.1", "field-state", message, facts),
  ];
  if (cued || (other ? own.form !== other.form : own.form.includes("url("))) {
    return item(curbcut.pass, "Words, a symbol or its type set it apart, as well as colour.");
  }
  const what = `${hues[part]} ${["border", "background", "label"][part]}`;
  const facts = {
    colour: hexOf(own.colours[part]),
    others: other && hexOf(other.colours[part]),
    words: curbcut.cut(curbcut.squeeze(own.words)),
  };
  const mayBeTold = () =>
    own.invalid
      ? hasSummary(own.field)
      : REMARK.test(own.words + other?.words) || other?.annotated || hasTellingWord(all);
  const bare = own.notes.length === 0 && !own.annotated && own.border <= (other ?? own).border + 2;
  return own[state] && bare && !mayBeTold()
    ? item(
        curbcut.violation,
        `Only its ${what} shows that the field is ${state}: no words, symbol or icon do.`,
        facts,
      )
    : item(
        curbcut.candidate,
        `Its ${what} sets the field apart; whether anything else says why needs a look.`,
        facts,
      );
}

/** @param {Set<Element>} compared gains the fields that are reported on, and their labels and notes */
export function fieldStateItems(compared) {
  if (curbcut.subjects(INPUTS).length === 0) return [];
  const fields = curbcut.all(INPUTS).filter((e) => curbcut.isLive(e) && curbcut.isVisible(e));
  const forms = Map.groupBy(/** @type {HTMLInputElement[]} */ (fields), (field) => field.form);
  return [...forms.values()].flatMap((members) => {
    if (!members.some(curbcut.inScope)) return [];
    // Focus colours a field too, but a script moves it to the first that is wrong.
    const looks = members
      .map(fieldLook)
      .filter((look) => look.invalid || look.field !== curbcut.activeElement());
    return looks.flatMap((look) => {
      const items = curbcut.inScope(look.field) ? fieldStateItem(look, looks) : [];
      const parts = [look.field, ...look.notes, ...(look.label ? curbcut.walk(look.label) : [])];
      if (items.length > 0) parts.forEach((part) => compared.add(part));
      return items;
    });
  });
}
