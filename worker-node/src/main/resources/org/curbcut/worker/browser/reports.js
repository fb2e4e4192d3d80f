// The part of the library that curbcut.d.ts calls Reports.

/** @param {Reported["kind"]} kind @returns {Reporter} */
const reporter = (kind) => (element, criteria, check, message, facts, impact) => ({
  ...curbcut.describe(element),
  kind,
  criteria: [criteria].flat(),
  check,
  message: message.toWellFormed(),
  facts: facts ?? {},
  impact: impact ?? (kind === "VIOLATION" ? "serious" : null),
});

/** @type {Reports} */
const reports = {
  violation: reporter("VIOLATION"),
  candidate: reporter("CANDIDATE"),
  pass: reporter("PASS"),
  note: reporter("NOTE"),
  cut: (text, length = 80) =>
    (text.length > length ? `${text.slice(0, length)}…` : text).toWellFormed(),
};
Object.assign(curbcut, reports);
