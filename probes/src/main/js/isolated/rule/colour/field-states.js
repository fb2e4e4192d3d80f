// Looks for fields that only a colour shows to be required or in error.

import * as curbcut from "curbcut";
import { hexOf, hueOf, layOver, parseColour } from "../../shared/colours.js";
import { lineColours, pseudosOf } from "../../shared/styles.js";
import { bareHues } from "./codes.js";

const INPUTS =
  "select, textarea, input:not([type=hidden i], [type=submit i], [type=reset i], [type=button i], [type=image i], [type=radio i], [type=checkbox i])";
const ALARM = /red|pink|orange/;
const REQUIRED_CUE = /[*†✱]|required|mandatory|optional/i;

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
    noted:
      notes.length > 0 || /error|invalid|must|please|missing/i.test(label ? shownText(label) : ""),
    required:
      curbcut.is(field, "[required], [aria-required=true i]") ||
      /required|\breq\b|mandatory/i.test(
        `${label?.className} ${field.className} ${group.getAttribute("class")}`,
      ),
    invalid:
      field.getAttribute("aria-invalid") === "true" ||
      /error|invalid|danger/i.test(`${field.className} ${group.getAttribute("class")}`),
  };
}

/** @param {ReturnType<typeof fieldLook>} own @param {ReturnType<typeof fieldLook>[]} all @returns {Reported[]} */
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
    own.invalid || !own.required
      ? own.noted || (!own.invalid && REQUIRED_CUE.test(own.words))
      : REQUIRED_CUE.test(own.words) || /optional/i.test(other?.words ?? "");
  if (cued || (other ? own.form !== other.form : own.form.includes("url("))) {
    return [
      curbcut.pass(
        own.field,
        "1.4.1",
        "field-state",
        "Words, a symbol or its type show its state, as well as colour.",
      ),
    ];
  }
  bareHues.add(hues[part]);
  const what = `${hues[part]} ${["border", "background", "label"][part]}`;
  const facts = {
    colour: hexOf(own.colours[part]),
    others: other && hexOf(other.colours[part]),
  };
  const scope = curbcut.closest(own.field, "form")?.parentElement ?? document.documentElement;
  const summary =
    own.invalid &&
    curbcut
      .all("[role=alert i], [class*=error i], [class*=alert i]", scope)
      .some(
        (e) =>
          !e.querySelector(INPUTS) &&
          !curbcut.is(e, `label, ${INPUTS}`) &&
          /\p{L}/u.test(curbcut.visibleText(e)) &&
          !/highlight|marked|\bred\b/i.test(e.textContent ?? ""),
      );
  const foreign = !/^(en|$)/i.test(document.documentElement.lang) && !own.invalid;
  const sure = own[state] && !summary && !foreign && own.border <= (other ?? own).border + 2;
  return [
    sure
      ? curbcut.violation(
          own.field,
          "1.4.1",
          "field-state",
          `Only its ${what} shows that the field is ${state}: no words, symbol or icon do.`,
          facts,
        )
      : curbcut.candidate(
          own.field,
          "1.4.1",
          "field-state",
          `Its ${what} sets the field apart; whether anything else says why needs a look.`,
          facts,
        ),
  ];
}

export function fieldStateItems() {
  const fields = curbcut
    .all(INPUTS)
    .filter((e) => curbcut.isLive(e) && curbcut.isVisible(e) && e !== curbcut.activeElement());
  const forms = Map.groupBy(/** @type {HTMLInputElement[]} */ (fields), (field) => field.form);
  return [...forms.values()].flatMap((members) => {
    const looks = members.map(fieldLook);
    return looks.flatMap((look) => fieldStateItem(look, looks));
  });
}
