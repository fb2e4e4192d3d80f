// What can be told of a frame without running its clock.

import * as curbcut from "curbcut";
import { findAnimatedPictures } from "./pictures.js";
import { allSwitches } from "./switches.js";

/** Code that can start something with no timer, and code that can set one when a button is pressed. */
const PLAYING_CODE =
  /\.(play|animate)\(|Audio(Context|\()|speechSynthesis|\bimport\b|\beval\(|createElement\(.script/;
const TIMED_CODE = /set(Timeout|Interval)|requestAnimationFrame/;
const REFRESH = /^\s*(?:(\d+)[\d.]*|\.[\d.]*)(?:$|[\s;,]+(.*))/s;
const SELF_STARTING =
  "[data-ride=carousel], [data-bs-ride=carousel], [data-autoplay]:not([data-autoplay=false]), [data-swiper-autoplay], [data-slick*=autoplay], [data-flickity*=autoPlay], lottie-player[autoplay]";

/** @param {HTMLScriptElement} script */
const codeOf = async (script) =>
  script.src.startsWith(location.origin) || !/^https?:/.test(script.src || "http:")
    ? fetch(script.src, { cache: "force-cache" }).then(
        (response) => response.text(),
        // The page's policy may forbid reading what it allows to run.
        () => "import",
      )
    : script.text;

/** Whether anything here can sound, move or expire by itself. */
export async function mayChange() {
  if (curbcut.askPage("count-timers") > 0 || curbcut.skippedKeyframes) return true;
  const elements = curbcut.walk();
  if (
    elements.some((e) =>
      curbcut.is(e, "video, audio[autoplay], marquee, animate, animateTransform, animateMotion"),
    )
  )
    return true;
  if (curbcut.roots().some((root) => root.getAnimations().length)) return true;
  // A burst of flashes may be over by now.
  if (quickRules().length) return true;
  const handlers = elements.flatMap((e) =>
    e.hasAttributes()
      ? [...e.attributes].filter((a) => a.name.startsWith("on")).map((a) => a.value)
      : [],
  );
  const code = [...handlers, ...(await Promise.all([...document.scripts].map(codeOf)))];
  const operable = allSwitches().length > 0;
  return (
    code.some((text) => PLAYING_CODE.test(text) || (operable && TIMED_CODE.test(text))) ||
    (await findAnimatedPictures()).length > 0
  );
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
    return {
      element: curbcut.identify(meta),
      seconds: Math.min(Number(parts[1] ?? 0), Number.MAX_SAFE_INTEGER),
      redirects: Boolean(parts[2]),
    };
  }
  return null;
};

const embeddedPlayers = () =>
  curbcut.all("iframe, embed, object, bgsound").flatMap((player) => {
    const markup = player.outerHTML.replace(/\sallow="[^"]*"/, "");
    if (!/auto_?(play|start)(="?|" value=")(1|true)|^<bgsound/i.test(markup)) return [];
    return {
      element: curbcut.identify(player),
      muted: /muted?=(1|true)|background=1/.test(markup),
    };
  });

/** The quick rules that animate nothing now. @param {Element} body */
const dormantRules = (body) =>
  quickRules().flatMap(({ selectorText }) => {
    const hovered = selectorText.replace(
      /:(hover|focus[\w-]*|active|checked)|::?(before|after)/g,
      "",
    );
    const subject = CSS.supports(`selector(${hovered})`) ? document.querySelector(hovered) : null;
    const running = curbcut
      .animations()
      .some(({ effect }) => effect instanceof KeyframeEffect && effect.target === subject);
    return running ? [] : { element: curbcut.identify(subject ?? body), selector: selectorText };
  });

/** What the markup announces. Java: `Declarations`. */
export function declarations() {
  const body = document.body ?? document.documentElement;
  return {
    body: curbcut.identify(body),
    text: (body.innerText ?? "").toWellFormed(),
    refresh: metaRefresh(),
    self_starting: curbcut.visible(curbcut.all(SELF_STARTING)).map(curbcut.identify),
    embedded_players: embeddedPlayers(),
    dormant_rules: dormantRules(body),
  };
}
