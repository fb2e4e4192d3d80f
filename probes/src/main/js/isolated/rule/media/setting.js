// What the page says around a player: signs of a transcript, of captions, of a live broadcast.

import * as curbcut from "curbcut";

const TRANSCRIPT =
  /transcri\w+|text(ual)?[ -](version|alternative|equivalent|description)|(full|plain)[ -]text|(video|long|full|visual) description|\b(lyrics|screenplay|read along)\b|\bread (the|this|it)\b.{0,20}\b(instead|script|speech|interview|episode|text)|\b(audio|video|recording|clip|animation|film) (above |below )?(shows|says|contains|demonstrates|depicts)|\bin (this|the) (video|recording|clip|animation)\b|what (happens|is shown|you (see|hear))/i;
const REPEATS_TEXT =
  /\b(listen to|hear|watch) (this|the) (article|story|page|post|text|above|same)|\balso (listen|watch)|\bsame (information|content|steps|instructions)|\b(audio|video|spoken|signed|sign language) (version|alternative)|read aloud/i;
const DESCRIBED =
  /audio[ -]?descri\w+|described (version|video)|descriptive (audio|video)|narrat\w+/i;
const CAPTIONS = /\b(caption(s|ed|ing)|subtitle[sd]|CC|CART|live (text|transcript\w*))\b/i;
const LIVE =
  /\blive[ -]?(now|stream(ing)?|broadcast|webcast|coverage|feed)\b|\b(watch|listen|streaming|broadcasting|now|are|is) live\b|\bon air\b/i;
const LIVE_HINT = /\blive|webcast|simulcast|\.m3u8|\.mpd\b|en (vivo|direct)|ao vivo|diretta/i;
const MUSIC =
  /\b(music|song|instrumental|album|melody|ambien\w+|birdsong|sound effect|ringtone|pronunciation|captcha)\b/i;
const DENIAL = /\b(no|without) (\w+ )?(transcript|caption|subtitle|audio descri)\w*/gi;

const AROUND_THE_CONTENT =
  "nav, body > header, body > footer, [role=navigation], [role=banner], [role=contentinfo]";
const OPERABLE = `button, summary, select, input[type=button], input[type=checkbox], [onclick], ${curbcut.WIDGET}`;

/** Not every script puts spaces between its words. @param {string} text */
const countWords = (text) =>
  [...new Intl.Segmenter("und", { granularity: "word" }).segment(text)].filter((s) => s.isWordLike)
    .length;

/** The largest part of the page around a player that is about it alone. @param {Element} player */
const sectionOf = (player) => {
  let section = player;
  for (let up = curbcut.parent(player); up && up !== document.documentElement;) {
    const alone = up.querySelectorAll("audio, video, iframe").length <= 1;
    if (!alone && curbcut.text(section).length > 20) break;
    section = up;
    if (curbcut.is(up, "article, main, [role=main], dialog")) break;
    up = curbcut.parent(up);
  }
  return section;
};

/** What an element says, also in tooltips and the addresses of links. @param {Element} root */
const wordingOf = (root) => {
  const labels = curbcut
    .all("a[href], [aria-label], [title], img[alt], input[value]", root)
    .filter(curbcut.isRendered)
    .flatMap((e) => ["aria-label", "title", "alt", "value", "href"].map((n) => e.getAttribute(n)));
  return [curbcut.text(root), ...labels].filter(Boolean).join(" | ").replace(DENIAL, "");
};

/** @type {string | undefined} */
let pageWording;

/** @param {Element} player @returns {MediaSetting} */
export function settingOf(player) {
  const section = sectionOf(player);
  const near = wordingOf(section);
  // A player in a frame of its own is explained by the page around that frame.
  pageWording ??= `${wordingOf(document.documentElement)} ${
    window.frameElement?.ownerDocument.body?.innerText ?? ""
  }`;
  const cited = [
    ...(player.ariaDescribedByElements ?? []),
    ...(player.ariaDetailsElements ?? []),
  ].map((e) => curbcut.squeeze(e.textContent ?? ""));
  // Text that a control can reveal counts; text that nothing reveals does not.
  const beside = (/** @type {string} */ css, root = section) =>
    curbcut
      .all(css, root)
      .some(
        (e) =>
          !player.contains(e) && curbcut.isRendered(e) && !curbcut.closest(e, AROUND_THE_CONTENT),
      );
  const revealable = beside(OPERABLE);
  const prose = curbcut
    .all(":not(h1, h2, h3, h4, h5, h6, script, style, noscript)", section)
    .filter((e) => (revealable || curbcut.isRendered(e)) && !curbcut.closest(e, AROUND_THE_CONTENT))
    .filter((e) => !player.contains(e))
    .map(curbcut.ownText)
    .concat(cited)
    .join(" ");
  const found = (/** @type {RegExp} */ words, text = near) => words.exec(text)?.[0] ?? "";
  const badge = curbcut
    .walk(section)
    .some((e) => /^\W*live\W*$/i.test(curbcut.ownText(e)) && !curbcut.closest(e, "a, nav"));
  const overlay = curbcut.all(
    "[class*=captions i], [class*=subtitles i], [id*=caption i], [class*=text-track], [aria-live], [role=log]",
    section,
  )[0];

  return {
    english: /^(en\b|$)/i.test(curbcut.closest(player, "[lang]")?.getAttribute("lang") ?? ""),
    text: curbcut.cut(curbcut.text(section), 600),
    words: countWords(prose),
    leadsOn: revealable || beside("a[href], iframe, object") || curbcut.frame !== null,
    controlled: beside(OPERABLE, curbcut.chain(player).slice(0, 3).at(-1)),
    transcript: found(TRANSCRIPT, pageWording) || curbcut.cut(cited.join(" ")),
    transcriptLinks: curbcut
      .all("a[href]", section)
      .filter((link) => TRANSCRIPT.test(`${curbcut.text(link)} ${link.getAttribute("href")}`))
      .flatMap((link) => URL.parse(link.getAttribute("href") ?? "", document.baseURI)?.href ?? [])
      .slice(0, 2),
    repeatsText: found(REPEATS_TEXT),
    described: found(DESCRIBED, pageWording),
    captions: found(CAPTIONS, pageWording) || (overlay ? curbcut.selector(overlay) : ""),
    live: found(LIVE) || (badge ? "Live" : ""),
    liveHint: LIVE_HINT.test(`${near} ${curbcut.html(player)}`) || LIVE.test(near),
    music: found(MUSIC),
  };
}
