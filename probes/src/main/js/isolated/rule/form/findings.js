// Collects the items of all the checks, once for each element and check.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

/** @type {WeakMap<Element, Described>} */
const remembered = new WeakMap();

/** @type {Map<string, Set<Element>>} */
const reported = new Map();

/** @type {Partial<Forms>} */
const findings = {
  findings: [],
  remember(element) {
    if (!remembered.has(element)) remembered.set(element, curbcut.describe(element));
  },
  report(kind, element, criteria, check, message, facts) {
    const key = `${kind} ${check} ${criteria}`;
    const elements = reported.get(key) ?? new Set();
    if (elements.has(element) || (kind === "pass" && elements.size >= 25)) return;
    reported.set(key, elements.add(element));
    const item = curbcut[kind](element, criteria, check, message, facts);
    forms.findings.push({ ...item, ...remembered.get(element) });
  },
  worded: () => (forms.isEnglish() ? "violation" : "candidate"),
};
Object.assign(forms, findings);
