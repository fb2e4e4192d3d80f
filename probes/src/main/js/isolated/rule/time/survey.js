// What can be told of a frame without running its clock.

import * as curbcut from "curbcut";
import { pageClock } from "./clock.js";
import { limitWatch } from "./limits.js";
import { animatedPictures } from "./pictures.js";

const TIMED_CODE =
  /set(Timeout|Interval)|requestAnimationFrame|\.(play|animate)\(|Audio(Context|\()|speechSynthesis|\bimport\b|\beval\(|createElement\(.script/;
const REFRESH = /^\s*(?:(\d+)[\d.]*|\.[\d.]*)(?:$|[\s;,]+(.*))/s;
const STATED_LIMIT =
  /\b(session|form|page|you|basket|cart|reservation|booking)\b[^.]{0,50}\b(expires?|times? out|(logged|signed) out)\b[^.]{0,30}\b\d+ (sec|min)\w*|\byou have \d+ (sec|min)\w* to/i;
const SELF_STARTING =
  "[data-ride=carousel], [data-bs-ride=carousel], [data-autoplay]:not([data-autoplay=false]), [data-swiper-autoplay], [data-slick*=autoplay], [data-flickity*=autoPlay], lottie-player[autoplay]";

/** @param {HTMLScriptElement} script */
const codeOf = async (script) =>
  script.src.startsWith(location.origin) || !/^https?:/.test(script.src || "http:")
    ? fetch(script.src, { cache: "force-cache" }).then(
        (response) => response.text(),
        // The page's policy may forbid reading what it allows to run.
        () => "setTimeout",
      )
    : script.text;

/** Whether anything here can sound, move or expire by itself. */
export async function mayChange() {
  const elements = curbcut.walk();
  if (
    elements.some((e) =>
      curbcut.is(e, "video, audio[autoplay], marquee, animate, animateTransform, animateMotion"),
    )
  )
    return true;
  const roots = [document, ...elements.flatMap((e) => curbcut.shadowRoot(e) ?? [])];
  if (roots.some((root) => root.getAnimations().length)) return true;
  // A burst of flashes may be over by now.
  if (quickRules().length) return true;
  const handlers = elements.flatMap((e) =>
    e.hasAttributes()
      ? [...e.attributes].filter((a) => a.name.startsWith("on")).map((a) => a.value)
      : [],
  );
  const code = [...handlers, ...(await Promise.all([...document.scripts].map(codeOf)))];
  return code.some((text) => TIMED_CODE.test(text)) || (await animatedPictures.find()).length > 0;
}

/** Style rules that repeat a change of colour more than three times a second. */
function quickRules() {
  /** @type {(holder: CSSStyleSheet | CSSGroupingRule) => CSSRule[]} */
  const rulesOf = (holder) =>
    [...holder.cssRules].flatMap((rule) =>
      rule instanceof CSSGroupingRule ? [rule, ...rulesOf(rule)] : rule,
    );
  const rules = [...document.styleSheets]
    .filter((sheet) => !sheet.href || sheet.href.startsWith(location.origin))
    .flatMap((sheet) => {
      try {
        return rulesOf(sheet);
      } catch {
        // A sheet that failed to load cannot be read.
        return [];
      }
    });
  const painting = rules
    .filter((rule) => rule instanceof CSSKeyframesRule)
    .filter((rule) => /background|opacity|visibility|filter/.test(rule.cssText))
    .map((rule) => rule.name);
  return rules
    .filter((rule) => rule instanceof CSSStyleRule)
    .filter(({ style }) => {
      if (!painting.includes(style.animationName)) return false;
      const ms =
        parseFloat(style.animationDuration) * (style.animationDuration.endsWith("ms") ? 1 : 1000);
      return ms < 333 && !(Number(style.animationIterationCount || 1) <= 3);
    });
}

/** A browser obeys the first refresh that it can parse. */
const metaRefresh = () => {
  for (const meta of document.querySelectorAll("meta[http-equiv=refresh i]")) {
    const parts = REFRESH.exec(meta.getAttribute("content") ?? "");
    if (!parts || meta.closest("noscript")) continue;
    const seconds = Number(parts[1] ?? 0);
    const what = `The page ${parts[2] ? "redirects" : "reloads"} after ${seconds} seconds`;
    return seconds === 0 || seconds * 1000 > limitWatch.LONGEST
      ? [curbcut.pass(meta, "2.2.1", "meta-refresh", `${what}, which is at once or over 20 hours.`)]
      : [
          curbcut.violation(
            meta,
            "2.2.1",
            "meta-refresh",
            `${what}, and a user cannot stop that.`,
            { seconds },
          ),
        ];
  }
  return [];
};

/** What the markup announces. @param {boolean} incomplete whether some scripts did not load */
export function declared(incomplete) {
  const items = metaRefresh();
  const body = document.body ?? document.documentElement;
  const stated = STATED_LIMIT.exec(body.innerText ?? "")?.[0];
  if (stated) {
    const message = `The page says "${curbcut.cut(stated, 120)}". A limit that the server keeps cannot be measured here.`;
    items.push(curbcut.candidate(body, "2.2.1", "stated-limit", message));
  }
  for (const element of incomplete ? curbcut.all(SELF_STARTING).filter(curbcut.isVisible) : []) {
    const message =
      "This is marked to move by itself, but some of the page's scripts did not load.";
    items.push(curbcut.candidate(element, "2.2.2", "unloaded-motion", message));
  }
  for (const player of curbcut.all("iframe, embed, object, bgsound")) {
    const markup = player.outerHTML.replace(/\sallow="[^"]*"/, "");
    if (!/auto_?(play|start)(="?|" value=")(1|true)|^<bgsound/i.test(markup)) continue;
    const criteria = /muted?=(1|true)|background=1/.test(markup) ? ["2.2.2"] : ["1.4.2", "2.2.2"];
    const message =
      "This embedded player is set to start by itself. It did not load, so its controls are unknown.";
    items.push(curbcut.candidate(player, criteria, "embedded-autoplay", message));
  }
  for (const { selectorText } of quickRules()) {
    const hovered = selectorText.replace(
      /:(hover|focus[\w-]*|active|checked)|::?(before|after)/g,
      "",
    );
    const subject = CSS.supports(`selector(${hovered})`) ? document.querySelector(hovered) : null;
    const running = pageClock
      .animations()
      .some(({ effect }) => effect instanceof KeyframeEffect && effect.target === subject);
    if (running) continue;
    const message = `The style rule "${curbcut.cut(selectorText)}" would flash over 3 times a second. It does not apply at rest, so its area was not measured.`;
    items.push(curbcut.candidate(subject ?? body, "2.3.1", "dormant-flash", message));
  }
  return items;
}
