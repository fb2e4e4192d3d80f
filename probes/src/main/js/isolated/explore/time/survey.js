// What can be told of a frame without running its clock.

import * as curbcut from "curbcut";
import { declaredMovers } from "./motion.js";
import { findAnimatedPictures, unloadedPictures } from "./pictures.js";

const REFRESH = /^\s*(?:(\d+)[\d.]*|\.[\d.]*)(?:$|[\s;,]+(.*))/s;
const SELF_STARTING =
  "[data-ride=carousel], [data-bs-ride=carousel], [data-autoplay]:not([data-autoplay=false]), [data-swiper-autoplay], [data-slick*=autoplay], [data-flickity*=autoPlay], lottie-player[autoplay]";

const RUNS_CODE = "script:not([type*=json], [type*=template]), a[href^='javascript:' i]";

/** Whether a revealed state holds anything that moves or may flash. */
const scopeMayChange = async () =>
  curbcut.subjects("video").length > 0 ||
  curbcut.animations().some(({ effect }) => {
    const target = effect instanceof KeyframeEffect && effect.target;
    return target && curbcut.inScope(target) && effect.getComputedTiming().iterations === Infinity;
  }) ||
  (await declaredMovers()).length > 0;

/** Whether anything here can sound, move or expire by itself. */
export async function mayChange() {
  if (curbcut.isScoped()) return scopeMayChange();
  if (curbcut.askPage("count-timers") > 0 || curbcut.skippedKeyframes) return true;
  const elements = curbcut.walk();
  if (
    elements.some((e) =>
      curbcut.is(
        e,
        `video, audio[autoplay], marquee, animate, animateTransform, animateMotion, ${RUNS_CODE}`,
      ),
    )
  )
    return true;
  if (curbcut.roots().some((root) => root.getAnimations().length)) return true;
  // A burst of flashes may be over by now.
  if (quickRules().length) return true;
  const hasHandler = (/** @type {Element} */ e) =>
    [...curbcut.read(e, "attributes")].some(({ name }) => name.startsWith("on"));
  return elements.some(hasHandler) || (await findAnimatedPictures()).length > 0;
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
  curbcut.subjects("iframe, embed, object, bgsound").flatMap((player) => {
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

/** @param {Element} element */
const asksToBlink = (element) =>
  element.localName === "blink" || getComputedStyle(element).textDecorationLine.includes("blink");

/** What the markup announces. Java: `Declarations`. */
export function declarations() {
  const body = document.body ?? document.documentElement;
  const whole = !curbcut.isScoped();
  return {
    body: curbcut.identify(body),
    text: whole ? (body.innerText ?? "").toWellFormed() : "",
    refresh: whole ? metaRefresh() : null,
    self_starting: curbcut.visible(curbcut.subjects(SELF_STARTING)).map(curbcut.identify),
    blinks: curbcut
      .visible(curbcut.subjects("blink, [style*=blink i]"))
      .filter(asksToBlink)
      .map(curbcut.identify),
    unloaded_pictures: unloadedPictures().map(curbcut.identify),
    embedded_players: embeddedPlayers(),
    dormant_rules: whole ? dormantRules(body) : [],
  };
}
