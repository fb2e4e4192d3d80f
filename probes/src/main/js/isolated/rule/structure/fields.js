// 1.3.1: labels and questions that only sit beside their fields.

import * as curbcut from "curbcut";

const CHOICE = `input:is([type=radio i], [type=checkbox i]), ${curbcut.withRole("radio")}`;
const BARE_ANSWER = /^(yes|no|maybe|true|false|other|none|\d+|(strongly )?(dis)?agree)$/;

/** @param {string} text */
const lettersOf = (text) => curbcut.squeeze(text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " "));

/** @param {Element} field @param {string} text */
function announces(field, text) {
  const { name, description } = curbcut.ax(field);
  return lettersOf(`${name} ${description}`).includes(lettersOf(text));
}

/** The short text that a sighted user would take for the label. @param {Outline} page @param {Element} field */
function textBeside(page, field) {
  const box = field.getBoundingClientRect();
  const index = page.indexAt(page.start(field));
  const trailing = curbcut.is(field, CHOICE);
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
      return trailing
        ? text.left - box.right < 60
        : text.left < box.left && box.left - text.right < 250;
    }
    const gap = box.top - text.bottom;
    if (trailing || gap < 0 || gap >= 30 || Math.abs(text.left - box.left) >= 30) return false;
    // Text above with a field to its right is that field's label.
    return !curbcut.all(page.FIELD).some((other) => {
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
  return page.elements
    .filter((e) => curbcut.is(e, page.FIELD) && !curbcut.ax(e).ignored && curbcut.isVisible(e))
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
      const labelLike =
        curbcut.closest(line.holder, "label") ||
        /[:*]$/.test(line.text) ||
        /\blabel\b/.test(page.hints(line.holder));
      const example = /[\d@]|^e\.?g\b/i.test(name) && line.text.length < 30;
      if (!name || ((labelLike || example) && source.includes("placeholder")))
        return item(curbcut.violation, `${seen}.`, line.text);
      return labelLike || (source.includes("placeholder") && line.text.length < 30)
        ? item(
            curbcut.candidate,
            `${seen}; whether its name "${curbcut.cut(name)}" says as much needs judgement.`,
          )
        : [];
    });
}

/** @param {Element} element @param {Element} last @returns {Element} */
function around(element, last) {
  const above = curbcut.parent(element);
  return !above || curbcut.contains(element, last) ? element : around(above, last);
}

/** Choices that share a name, and checkboxes that share a box. @param {Outline} page */
function choiceSets(page) {
  const choices = page.elements.filter((e) => curbcut.is(e, CHOICE) && !curbcut.ax(e).ignored);
  const sets = [...Map.groupBy(choices, (e) => e.closest("form")).values()].flatMap((inForm) => [
    ...Map.groupBy(inForm, (e) => e.getAttribute("name") || e).values(),
  ]);
  const single = sets.filter((set) => set.length === 1).flat();
  const boxed = Map.groupBy(single, (choice) => {
    let box = choice.parentElement;
    for (let up = 0; box && up < 2 && box.querySelectorAll(CHOICE).length < 2; up++)
      box = box.parentElement;
    return box;
  });
  return [
    ...sets.filter((set) => set.length > 1),
    ...[...boxed.values()].filter((set) => set.length > 2),
  ];
}

/** @param {Element | null} element @returns {Element | null} */
function namedGroup(element) {
  if (!element) return null;
  const { role, name } = curbcut.ax(element);
  return /^(radiogroup|group|menu|list)$/.test(role) && name
    ? element
    : namedGroup(curbcut.parent(element));
}

/** @param {Outline} page */
export function choiceGroups(page) {
  return choiceSets(page).flatMap((set) => {
    const holder = around(set[0], set[set.length - 1]);
    const names = set.map((choice) => curbcut.ax(choice).name);
    /** @param {Reporter} report @param {string} message */
    const item = (report, message) =>
      report(holder, "1.3.1", "choice-group", message, {
        choices: names.slice(0, 6).map((name) => curbcut.cut(name, 40)),
      });
    const bare = names.filter((name) => BARE_ANSWER.test(lettersOf(name))).length > 1;
    const group = namedGroup(holder);
    // One legend over several sets of yes and no cannot ask the question of each.
    const shared = bare && group && curbcut.all(CHOICE, group).length >= 2 * set.length;
    if (group && !shared) return item(curbcut.pass, "The choices are in a named group.");
    const index = page.indexAt(page.start(set[0]));
    const line = [page.lines[index - 1], page.lines[index - 2]].find(
      (before) => before && lettersOf(before.text) !== lettersOf(names[0]),
    );
    if (!line || line.plain === 0 || curbcut.closest(line.holder, "th, legend")) return [];
    const label = curbcut.closest(line.holder, "label");
    if (label instanceof HTMLLabelElement && label.control && !set.includes(label.control))
      return [];
    // On a line shared with the choices, the question is what comes first.
    const question = line.fielded ? curbcut.squeeze(line.nodes[0].data) : line.text;
    if (lettersOf(question) === lettersOf(names[0])) return [];
    if (
      set.some(
        (choice) =>
          announces(choice, question) && (choice !== set[0] || curbcut.ax(choice).description),
      )
    ) {
      return item(curbcut.pass, "The choices carry their question in their names or descriptions.");
    }
    const asks = /[?:]\s*\*?$/.test(question) || label !== null;
    const radios = curbcut.ax(set[0]).role === "radio";
    const titled = question.length <= 60 && !question.endsWith(".");
    if (!radios && !asks && !titled) return [];
    const sure =
      bare ||
      (page.headingOf(line.holder) ? radios && asks : asks || (titled && (radios || line.bold)));
    const seen = `${set.length} choices follow "${curbcut.cut(question)}", and no legend or named group ties them to it`;
    return sure
      ? item(curbcut.violation, `${seen}.`)
      : item(curbcut.candidate, `${seen}; whether their own labels are enough needs judgement.`);
  });
}
