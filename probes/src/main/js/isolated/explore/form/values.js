// Values that a field should take or refuse, and how they are entered.

/** Distinctive, so that they can be told when they come back. @type {Record<string, string[]>} */
const GOOD = {
  password: ["Tq7!vexed-Marl9", "739164", "7391"],
  email: ["imogen.quarrie@example.org"],
  code: ["739164"],
  "security code": ["739"],
  expiry: ["11/39", "11/2039"],
  "card name": ["Imogen Quarrie"],
  card: ["4242424242424242", "4242 4242 4242 4242"],
  phone: ["2025550173", "07700900173", "202-555-0173", "(202) 555-0173", "+12025550173"],
  postcode: ["90417", "LS6 2QT"],
  url: ["https://example.org/quarrie"],
  user: ["iquarrie"],
  "first name": ["Imogen"],
  "last name": ["Quarrie"],
  name: ["Imogen Quarrie"],
  city: ["Marlbury"],
  street: ["47 Teasel Row"],
  number: ["25", "2"],
};
const PROSE = ["Teasel and quince for the autumn", "Teasel", "73916428"];

/** @type {Record<string, string>} */
const BAD = {
  password: "ab",
  email: "imogen.example",
  "security code": "x",
  expiry: "99",
  card: "12x",
  phone: "12x",
  postcode: "!",
  date: "45th",
  "birth date": "45th",
  url: "not a site",
  user: "!",
  number: "-7x",
};

/** A string for a pattern of classes and counts; the caller tests whether it fits. @param {string} pattern */
function sampleOf(pattern) {
  const token = /(\\.|\[[^\]]+\]|[^()^$])(?:\{(\d+)[,\d]*\}|[+*?])?|[()^$]/g;
  return pattern.replace(token, (_, atom = "", count = 1) => {
    const one = atom.startsWith("[") ? atom.slice(1, -1) : atom;
    const letter = /^\\[dw]/.test(one)
      ? "7"
      : /^\\s/.test(one)
        ? " "
        : one.replace(/^\\/, "").charAt(0);
    return letter.repeat(Math.min(Number(count), 64));
  });
}

/** @param {FormField} field @param {string} advice */
function dateFor({ element, purpose, hint, name }, advice) {
  const year =
    purpose === "birth date" || /birth/i.test(name) ? "1987" : String(new Date().getFullYear() + 1);
  if (element.type === "date") return [`${year}-11-12`, element.min, element.max];
  const shape =
    /(dd|mm|yyyy)\W(dd|mm)\W(dd|yyyy|yy)/i.exec(`${advice} ${hint}`)?.[0] ?? "dd/mm/yyyy";
  const written = shape.replace(/yyyy/i, year).replace(/yy/i, year.slice(2));
  return [written.replace(/mm/i, "11").replace(/dd/i, "12"), `${year}-11-12`];
}

/** Whether the markup's own constraints allow the value. @param {HTMLInputElement} element @param {string} value */
function fits(element, value) {
  const copy = /** @type {HTMLInputElement} */ (element.cloneNode());
  copy.value = value;
  const short = element.maxLength < 0 || value.length <= element.maxLength;
  return copy.value !== "" && copy.validity.valid && short && value.length >= element.minLength;
}

/** @param {FormField} field @param {string} [advice] */
export function goodValue(field, advice = "") {
  const { element, purpose, hint, name } = field;
  const told = `${advice} ${hint}`;
  const example =
    /(?:e\.g\.|for example|like|such as)[,:]? ?["“]?([^,"”)]{2,40}?)(?:[,"”)]|\.?$|\. )/i;
  const digits = Number(/(\d+)[ -]digits?/.exec(told)?.[1] ?? 0);
  const usual = /date/.test(purpose) ? dateFor(field, advice) : (GOOD[purpose] ?? []);
  const part = { day: "12", month: "11", year: "1987" }[name.toLowerCase()];
  const options = [
    example.exec(advice)?.[1],
    part,
    (advice || !purpose) && "7391642805173946".slice(0, digits),
    // A field that was refused gets the next of its usual values.
    ...(advice ? usual.slice(1) : []),
    ...usual,
    example.exec(hint)?.[1],
    element.maxLength > 0 && element.maxLength <= 6 && "739164".slice(0, element.maxLength),
    ...PROSE,
    element.placeholder,
    sampleOf(element.pattern ?? ""),
    element.min,
    element.max,
    "10:30",
    "2039-11",
    "2039-11-12T10:30",
    PROSE[0].repeat(8),
  ];
  return options.find((value) => value && fits(element, value)) || PROSE[1];
}

/** @param {FormField} field */
export function badValue({ element, purpose, typed }) {
  if (!typed || element.readOnly) return null;
  if (element.type === "number") return element.max ? String(Number(element.max) + 1000) : "-7";
  if (element.type === "date") return element.min || element.max ? "1066-10-14" : null;
  return BAD[purpose] ?? (/^(text|tel|email|url)$/.test(element.type) ? "!" : null);
}

/** Gives a field a value, with the events of typing or choosing it. @param {HTMLInputElement} element @param {string} value */
export function enter(element, value) {
  const options = { bubbles: true, composed: true, cancelable: true };
  const key = { ...options, key: value.slice(-1) };
  const typed = element.localName !== "select";
  if (typed) element.dispatchEvent(new KeyboardEvent("keydown", key));
  element.value = value;
  element.dispatchEvent(new InputEvent("input", { ...options, inputType: "insertText" }));
  if (typed) element.dispatchEvent(new KeyboardEvent("keyup", key));
  element.dispatchEvent(new Event("change", options));
}

/** @param {FormField} field @param {string} [advice] */
export function fill(field, advice) {
  const { element } = field;
  if (element.readOnly || element.type === "file") return;
  if (element instanceof HTMLSelectElement) {
    const option = [...element.options].find((o) => o.index > 0 && o.value && !o.disabled);
    if (option && element.selectedIndex <= 0) enter(element, option.value);
  } else if (field.typed) {
    element.focus({ preventScroll: true });
    enter(element, goodValue(field, advice));
  } else if (!element.checked) {
    const asked =
      field.required || advice || /agree|accept|confirm|terms|consent|understand/i.test(field.name);
    if (element.type === "radio" || asked) element.click();
  }
}
