// 4.1.3: whether text that reports on an action reaches someone who cannot see it appear.

import * as curbcut from "curbcut";
import { forms } from "./forms.js";

const OUTCOME =
  /\b(added|removed|updated|copied|applied|uploaded|cleared|cancell?ed|archived|moved|done|completed?|failed|unable|could ?n.t|could not|(load|sav|send|search|upload|process|updat|submitt|check)ing|please wait|in stock|unavailable|available|strength|remaining)\b/i;
const COUNT =
  /\b(\d+|no)\b.{0,25}\b(results?|match(es)?|found|items?|products?|left|shown)\b|\b(showing|found|results?)\b.{0,12}\d|\bnothing\b|\bno \w+ (found|match)|\d ?%/i;
const BASKET = /\b(cart|basket|bag|wishlist)\b/i;
const NOTICE = /toast|snack|status|notif|success|flash|feedback|alert|notice|msg|message/i;
const DISCLOSURES =
  "[aria-expanded]:not(input), [aria-haspopup]:not(input), [role~=tab], [popovertarget]";
const BROWSING =
  /\b(next|prev(ious)?|slide|menu|close|toggle|show|hide|more|less|play|pause|back|continue)\b/i;
/** More new text than this is content, such as a panel or a list of results. */
const LONGEST_NOTICE = 300;

/** @param {Element} element */
const namesAround = (element) =>
  [element, element.parentElement]
    .map((e) => `${e?.getAttribute("class")} ${e?.getAttribute("id")}`)
    .join(" ");

/** @param {FormMessage} message @param {boolean} little whether little else appeared with it */
function reportsStatus(message, little) {
  const { text, line, element, written } = message;
  if (text.length > 200) return false;
  if (/^\W*\d+\W*$/.test(text))
    return COUNT.test(line) || BASKET.test(line + namesAround(element).replace(/[-_]/g, " "));
  if (
    written &&
    COUNT.test(text) &&
    text.length < 80 &&
    (little || /result|match|found|showing/i.test(text))
  )
    return true;
  const worded = OUTCOME.test(text) || forms.WORDS.SUCCESS.test(text) || forms.isError(message);
  const dressed = NOTICE.test(namesAround(element));
  return (
    (little && (worded || (written && BASKET.test(text)))) ||
    (dressed && (worded || (little && written)))
  );
}

/** @type {Forms["checkStatus"]} */
function checkStatus(control, deed, effect) {
  if (effect.left || effect.routed || effect.dialog) return;
  /** @type {(kind: "violation" | "candidate" | "pass", message: FormMessage, verdict: string) => void} */
  const say = (kind, { element, line }, verdict) =>
    forms.report(
      kind,
      element,
      "4.1.3",
      "status-message",
      `${deed} brought up ${forms.quote(line)}${verdict}`,
      {
        control: forms.caption(control),
      },
    );
  const announced = effect.messages.filter((message) => message.region === "ready");
  for (const message of announced) say("pass", message, " in a live region.");
  const discloses = curbcut.is(control, DISCLOSURES);
  const shown = effect.messages.filter(
    (m) =>
      m.visible &&
      m.region !== "ready" &&
      (m.written || !discloses) &&
      !m.element.closest("[role~=option], [role~=tooltip]"),
  );
  const little = shown.reduce((sum, message) => sum + message.text.length, 0) <= LONGEST_NOTICE;
  const statuses = shown.filter((message) => reportsStatus(message, little));
  if (effect.focus || effect.alerts.length > 0) {
    for (const message of statuses) say("pass", message, ", and focus moved.");
    return;
  }
  if (announced.length > 0) {
    // A hidden announcer speaks for what is shown; a visible message speaks only for itself.
    if (announced.some((message) => !message.visible)) return;
    const heard = forms.terms(announced.map((message) => message.text).join(" "));
    const own = statuses.find(
      (m) =>
        m.text.length > 12 &&
        !forms.isError(m) &&
        !forms.terms(m.text).some((t) => heard.includes(t)),
    );
    if (own)
      say(
        "candidate",
        own,
        " outside any live region. Judge whether the message that was announced covers it.",
      );
    return;
  }
  const field = curbcut.is(control, forms.FIELDS);
  for (const message of statuses) {
    if (curbcut.contains(control, message.element)) {
      say(
        "candidate",
        message,
        " on the control itself. Judge whether that is a status or only its new name.",
      );
    } else if (message.region === "uncovered") {
      say(
        "candidate",
        message,
        " in a live region that was not rendered until then, which screen readers may miss.",
      );
    } else if (message.region === "inserted") {
      say(
        "violation",
        message,
        " in a live region that was inserted with it, so there was no change in the region to announce.",
      );
    } else if (
      field &&
      (forms.isError(message) || (!message.written && !COUNT.test(message.text)))
    ) {
      say(
        "candidate",
        message,
        " outside any live region. Judge whether it is a status or advice on the field.",
      );
    } else {
      say(
        "violation",
        message,
        ". It is in no live region and focus did not move, so a screen reader says nothing.",
      );
    }
  }
  if (statuses.length > 0 || discloses) return;
  if (
    effect.progress &&
    !curbcut.closest(effect.progress, "[aria-live], [role~=status]") &&
    !forms.WORDS.FORWARD.test(deed)
  ) {
    forms.report(
      "candidate",
      effect.progress,
      "4.1.3",
      "progress",
      `${deed} showed or moved a progress indicator, and no live region spoke. Judge whether it reports a wait or a result.`,
    );
  }
  const unread = shown.find(
    (m) =>
      (m.written || !forms.isEnglish() || NOTICE.test(namesAround(m.element))) &&
      !curbcut.contains(control, m.element),
  );
  if (unread && little && shown.length <= 4 && !BROWSING.test(forms.caption(control))) {
    say(
      "candidate",
      unread,
      " outside any live region. Judge whether it reports a result or is content.",
    );
  }
}

Object.assign(forms, { checkStatus });
