// 1.3.1: labels that only sit beside their fields.

import * as curbcut from "curbcut";

export const CHOICE = `input:is([type=radio i], [type=checkbox i]), ${curbcut.withRole("radio")}`;

/** @param {string} text */
export const lettersOf = (text) =>
  curbcut.squeeze(text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " "));

/** @param {Element} field @param {string} text */
export function announces(field, text) {
  const { name, description } = curbcut.ax(field);
  return lettersOf(`${name} ${description}`).includes(lettersOf(text));
}

const fieldsOf = curbcut.remembered((/** @type {Outline} */ page) =>
  page.elements.filter((e) => curbcut.is(e, page.FIELD)),
);

/** The short text that a sighted user would take for the label. @param {Outline} page @param {Element} field */
function textBeside(page, field) {
  const box = field.getBoundingClientRect();
  const index = page.indexAt(page.start(field));
  const trailing = curbcut.is(field, CHOICE);
  const rtl = getComputedStyle(field).direction === "rtl";
  return [page.lines[index - 1], page.lines[index]].find((line) => {
    if (
      !line ||
      line.plain < line.text.length / 2 ||
      line.text.length > 100 ||
      !lettersOf(line.text)
    )
      return false;
    if (page.headingOf(line.holder) || curbcut.closest(line.holder, "legend, th")) return false;
    const label = curbcut.closest(line.holder, "label");
    if (label instanceof HTMLLabelElement && label.control && curbcut.ax(field).name) return false;
    const text = page.rect(line);
    if (text.top < box.bottom && text.bottom > box.top) {
      const [before, after] = [box.left - text.right, text.left - box.right];
      if (trailing) return (rtl ? before : after) < 60 && Math.max(before, after) < 250;
      return rtl ? text.right > box.right && after < 250 : text.left < box.left && before < 250;
    }
    const gap = box.top - text.bottom;
    const offset = rtl ? text.right - box.right : text.left - box.left;
    if (trailing || gap < 0 || gap >= 30 || Math.abs(offset) >= 30) return false;
    // Text above with a field to its right is that field's label.
    return !fieldsOf(page).some((other) => {
      const { top, bottom, left } = other.getBoundingClientRect();
      return top < text.bottom && bottom > text.top && left > text.left && left - text.right < 250;
    });
  });
}

/** A label that shares a box with this field alone, and names another. @param {Outline} page @param {Element} field */
function crossedLabel(page, field) {
  const box = curbcut.parent(field);
  if (!box || box.childElementCount > 6 || box.querySelectorAll(page.FIELD).length !== 1)
    return null;
  const labels = [...box.querySelectorAll("label")];
  const [label] = labels;
  return labels.length === 1 &&
    label.control &&
    !box.contains(label.control) &&
    curbcut.isVisible(label.control) &&
    !announces(field, curbcut.text(label))
    ? label
    : null;
}

/** @param {Outline} page */
export function fieldLabels(page) {
  return fieldsOf(page)
    .filter((e) => !curbcut.ax(e).ignored && curbcut.isVisible(e))
    .flatMap((field) => {
      const { name, name_source: source } = curbcut.ax(field);
      /** @param {Reporter} report @param {string} message @param {string} [text] */
      const item = (report, message, text) =>
        report(field, "1.3.1", "field-label", message, { name, text });
      const crossed = crossedLabel(page, field);
      if (crossed) {
        return item(
          curbcut.violation,
          `The label "${curbcut.cut(curbcut.text(crossed))}" beside the field is tied to another field.`,
        );
      }
      const { labels } = /** @type {HTMLInputElement} */ (field);
      if (name && (labels?.length || field.hasAttribute("aria-labelledby"))) {
        return item(curbcut.pass, "The field is tied to its label.");
      }
      const line = textBeside(page, field);
      if (!line) {
        return name
          ? []
          : item(
              curbcut.candidate,
              "The field has no name; whether something visible labels it needs a look.",
            );
      }
      if (announces(field, line.text))
        return item(curbcut.pass, "The field's name repeats the text beside it.");
      const seen = `The text "${curbcut.cut(line.text)}" beside the field is not tied to it`;
      const labelLike = curbcut.closest(line.holder, "label") || /[:：*]$/.test(line.text);
      const example = /[\d@]/.test(name) && line.text.length < 30;
      return !name || ((labelLike || example) && source.includes("placeholder"))
        ? item(curbcut.violation, `${seen}.`, line.text)
        : item(
            curbcut.candidate,
            `${seen}; whether its name "${curbcut.cut(name)}" says as much needs judgement.`,
            line.text,
          );
    });
}
