// Words by which the explorer finds its way through a form. They order its work and raise
// questions, and no verdict rests on them.

/** @param {...string} alternatives */
const anyOf = (...alternatives) => new RegExp(alternatives.join("|"), "i");

/** In lower case. @param {string} text @returns {string[]} */
export const wordsOf = (text) =>
  text
    .toLowerCase()
    .replace(/\be-mail/g, "email")
    .match(/[\p{L}\p{M}\d]+/gu) ?? [];

export const ERROR = anyOf(
  "\\b(errors?|invalid|incorrect|wrong|failed|problems?|missing|oops|not (a )?valid|must)\\b",
  "\\b(is|are) (required|mandatory)|^required|can(not|'t|’t) be|too (short|long|weak|low|high)",
  "\\b(do|does)( not|n't|n’t) (match|look)|not (accepted|allowed|recogni[sz]ed)",
  "\\bneeds (an?|at least)\\b|\\b(needs to|should) (contain|include|start with)",
  "\\bplease (enter|fill|select|choose|provide|correct|complete|fix|accept|use)",
);
export const ERROR_CLASS = /err(or|\b)|invalid|danger|validation-mess|fehler|erreur/i;
export const SUCCESS = anyOf(
  "\\b(thanks?|success(ful(ly)?)?|congratulations|saved|sent|submitted|received|subscribed)\\b",
  "\\b(placed|confirmed|booked|paid|charged|transferred|purchased|signed|deleted|created)\\b",
  "\\b(is|now|payment|order|transfer|purchase) complete|\\bwelcome\\b|on its way",
);
export const FORWARD = /\b(next|continue|proceed|review)\b|^go to /i;
export const SEND =
  /\b(submit|send|save|sign|log ?in|register|create|join|subscribe|verify|confirm|finish|book|pay|order|apply|search|go|update|check|request|reserve|transfer|donate|buy|get)\b/i;
export const ASIDE =
  /^\W*(back|previous|prev|cancel|reset|clear|close|show|hide|edit|change|forgot|resend|refresh|help|remove|add another)\b/i;
export const SEARCH = /search|\b(find|filter|query|q)\b|such|recherch|buscar|zoek/i;
export const SIGN_IN =
  /\b(sign|log)[ -]?(in|on)\b|authenticat|two.(step|factor)|verify (it|your identity)/i;
const PAY = anyOf(
  "^\\W*(pay|buy|purchase|donate|transfer)\\b|\\b(order|book|pay|buy) now|(1|one).click",
  "\\b(place|submit|confirm|complete|make|send) .{0,12}(order|payment|purchase|booking|transfer|bid|money|donation)",
  "\\b(sign|accept|submit) .{0,20}(contract|agreement|lease|offer|return|exam|test|answers|declaration)",
  "\\band (pay|sign)\\b|\\bsend [£$€]",
);
const DELETE =
  /\b(delete|erase|wipe|destroy)\b|permanently|\b(close|cancel|terminate|remove) .{0,16}(account|subscription|booking|membership|policy|order)/i;
/** The caption of a button that may pay, commit or delete. */
export const STAKES = anyOf(PAY.source, DELETE.source);
