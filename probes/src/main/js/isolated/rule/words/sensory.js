// 1.3.3: instructions that only someone who sees or hears the page can follow.

import * as curbcut from "curbcut";
import { holdsWords, pageLanguage, textRuns, wordsOf } from "./prose.js";

const CRITERION = "1.3.3";
const THING =
  "(?:button|link|icon|menu|box|arrow|tab|panel|pane|sidebar|column|field|form|option|navigation" +
  "|list|section|control|checkbox|switch|toggle|slider|dropdown|tile|card|symbol|toolbar|filter" +
  "|widget|area|item|one|image|picture|table|chart|map|bar|circle|square|triangle|dot)(?:e?s)?";
const SHAPE =
  "round(?:ed)?|circular|circle|square|rectangular|triangular|triangle|oval|hexagonal|diamond" +
  "|\\w+[- ]shaped|curved|tilted|slanted|dashed|dotted";
const SIZE = "big(?:ger|gest)?|large(?:r|st)?|small(?:er|est)?|tiny|little|wide|narrow|tall";
const COLOUR = "red|green|blue|yellow|orange|purple|pink|gr[ae]y|black|white";
const FIGURE =
  "circle|square|triangle|diamond|star|heart|hexagon|oval|rectangle|arrow|gear|cog|pencil" +
  "|magnifying glass|three (?:dots|lines)|hamburger";
const SIDE = "(?:far |(?:top|bottom|upper|lower)[- ])?(?:left|right)(?:[- ]hand)?";
const OPERATE = "click|press|tap|select|choose|hit|push|use|pick|drag|tick|check|open";
/** A side, unless "right" goes on to a noun and so means "correct". */
const PLACE =
  `(?:on|to|at|in|from) (?:the|your) (?:${SIDE}(?=\\W*$|[,;)]| (?:side|corner|column|edge|of|to|` +
  `for|and|or|if|when|will|is|are|you|in|on|at|that|which|lets?|shows?|labell?ed)\\b)|corner|middle|cent(?:er|re))`;

/** @param {string} source */
const pattern = (source) => new RegExp(`\\b(?:${source})\\b`, "i");

/** In each, `thing` is what is meant and `kind` is a word that may name it. */
const CUES = Object.entries({
  shape: `(?:${SHAPE}),? (?:(?:${COLOUR}) )?(?<kind>\\S+ ){0,2}?(?<thing>${THING})`,
  size: `the (?:${SIZE}),? (?:(?:${COLOUR}) )?(?<kind>\\S+ ){0,2}?(?<thing>${THING})`,
  colour: `the (?:${COLOUR}) (?<kind>\\S+ ){0,2}?(?<thing>${THING})`,
  figure: `(?:${OPERATE})(?:ing)? (?:on )?the (?:\\w+[- ]pointing )?(?<thing>${FIGURE})(?! keys?)`,
  position: `(?<kind>\\S+ )?(?<thing>${THING})(?: \\S+){0,3}? ${PLACE}`,
  side:
    `(?:the left|(?:the right(?= (?:column|sidebar|panel|pane|menu|arrow)))|(?:left|right)[- ]?(?:hand|most)` +
    `|(?:top|bottom|upper|lower)[- ](?:left|right))(?: side)? (?<kind>\\S+ )??(?<thing>${THING})(?! keys?)`,
  place: `(?:${OPERATE}|see|look|find|found|located|listed|shown) (?:\\S+ ){0,5}?${PLACE}`,
  marking: `(?:marked|indicated|shown|flagged|denoted) (?:with|by|in|as) (?:an? |the )?(?:\\w+ )?(?:${FIGURE}|dot|bold|italics?)`,
  sound:
    "(?:when|once|after|until|if|as soon as) you hear|(?:after|at|wait for|listen for) (?:the|an?) (?:\\w+ )?(?:beep|chime|tone|bell|buzzer|ding)" +
    "|(?:beeps?|chimes?|tone|buzz(?:er)?|sound|bell) (?:\\w+ )?(?:means|indicates?|signals?|tells|confirms?|sounds|rings|plays)|you(?: will|'ll|’ll) hear",
}).map(([cue, source]) => ({ cue, expression: pattern(source) }));

/** The sense that each cue depends on, where that is not its own name. @type {Record<string, string>} */
const SENSES = { figure: "shape", side: "position", place: "position", marking: "appearance" };
const INSTRUCTS = pattern(
  `(?:${OPERATE}|find|see|look|go|enter|fill|type|refer|follow|complete|navigate|browse|read)(?:ing)?` +
    "|using|choosing|located|found|listed|available|lets? you|takes? you|must|required|will|means?",
);
const ELSEWHERE = pattern(
  "device|remote|keyboard|mouse|phone|machine|printer|router|camera|unit|headset|oven|browser" +
    "|app|door|building|entrance|street|voicemail|call",
);
const ALSO_SHOWN = pattern("message|text|appears?|displays?|displayed|shows?|screen|reads|says");
const NO_NAME = /^(the|a|an|this|that|these|those|any|each|our|your|of|from|in|and|or|first)$/;
const SYMBOLS =
  /^[\ufe0f\s\u2190-\u21ff\u25a0-\u25ff\u2605\u2606\u26aa\u26ab\u2713-\u2718\u2b24\u{1f534}-\u{1f53d}\u{1f7e0}-\u{1f7eb}]+$/u;
const OPERABLE = `${curbcut.NATIVE}, ${curbcut.WIDGET}, [onclick]`;
const MAX_SENTENCE = 400;

/** The names of what an instruction could refer to. */
const namesOnPage = () =>
  curbcut
    .all(`${OPERABLE}, h1, h2, h3, h4, h5, h6, nav, aside, section, form, fieldset, table, [role]`)
    .map((element) => ({ element, words: wordsOf(curbcut.ax(element).name) }))
    .filter(({ words }) => words.length > 0 && words.join("").length > 1);

/** @param {Element} holder */
function controlsNear(holder) {
  /** @type {Element[]} */
  let controls = [];
  /** @type {Element | null} */
  let around = holder;
  for (; around && controls.length < 2; around = curbcut.parent(around)) {
    controls = curbcut.all(OPERABLE, around).filter(curbcut.isRendered);
  }
  return controls
    .slice(0, 8)
    .map((control) => `${curbcut.ax(control).role} "${curbcut.cut(curbcut.ax(control).name, 40)}"`);
}

/**
 * Whether the sentence gives a name that is on the page: `surely` as a label, or `maybe` by chance.
 * @param {Element} holder @param {string} sentence @param {RegExpExecArray} match @param {ReturnType<typeof namesOnPage>} names
 */
function naming(holder, sentence, match, names) {
  const words = wordsOf(sentence);
  const phrase = wordsOf(match[0].replace(pattern(`^(?:${OPERATE})`), ""));
  const quoted = [
    ...sentence.matchAll(/["“‘]([^"”’]+)["”’]|(?:labell?ed|called|named|titled|marked) ([^,.]+)/g),
  ];
  const capitals = sentence.match(/(?<=[\w,] )\p{Lu}[\p{L}\d]+(?: [\p{L}\d]+){0,3}/gu) ?? [];
  const labels = [phrase, ...[...quoted.map((q) => q[1] ?? q[2]), ...capitals].map(wordsOf)];
  const mentioned = names.filter(
    (name) => holdsWords(words, name.words) && !curbcut.contains(name.element, holder),
  );
  if (mentioned.some((name) => labels.some((label) => holdsWords(label, name.words)))) {
    return "surely";
  }
  const kind = wordsOf(match.groups?.kind ?? "").filter((word) => !NO_NAME.test(word));
  const described = kind.some(
    (word) => !pattern(`${SHAPE}|${SIZE}|${COLOUR}|${OPERATE}`).test(word),
  );
  const outside = mentioned.some((name) => !curbcut.contains(holder, name.element));
  // An icon's name may say what it shows, as "Star this message" does.
  const thing = wordsOf(match.groups?.thing ?? "");
  const echoed =
    pattern(FIGURE).test(thing.join(" ")) && names.some((n) => holdsWords(n.words, thing));
  return outside || described || echoed || quoted.length > 0 ? "maybe" : null;
}

/** Whether the page has just one thing of the kind, so that the kind identifies it. @param {string} thing */
function isOnlyOne(thing) {
  const css = {
    navigation: "nav, [role=navigation]",
    menu: "nav, [role=navigation], [role^=menu]:not([role^=menuitem])",
    sidebar: "aside, [role=complementary]",
    form: "form",
    table: "table",
    button: "button, [role=button], input[type=submit], input[type=button]",
  }[thing.toLowerCase()];
  return !!css && curbcut.all(css).filter(curbcut.isRendered).length === 1;
}

/** @param {Element} holder @param {string} sentence @param {() => ReturnType<typeof namesOnPage>} names */
function judgeSentence(holder, sentence, names) {
  const instructs = INSTRUCTS.test(sentence);
  const cues = CUES.flatMap(({ cue, expression }) => {
    const match = (instructs || cue === "sound" || cue === "marking") && expression.exec(sentence);
    return match ? [{ cue, match, named: naming(holder, sentence, match, names()) }] : [];
  });
  if (cues.length === 0) return [];
  const { cue, match, named } = cues.find((found) => found.named !== "surely") ?? cues[0];
  const thing = match.groups?.thing ?? "";
  const says = `"${curbcut.cut(sentence, 200)}" refers to something by its ${SENSES[cue] ?? cue}`;
  if (cue !== "sound" && cues.some((found) => found.named === "surely")) {
    return [curbcut.pass(holder, CRITERION, "instruction", `${says}, and also by its name.`)];
  }
  const facts = { phrase: match[0], controls_nearby: controlsNear(holder) };
  const operates = pattern(
    `(?:${OPERATE}|find|enter|fill|type|submit|start|begin|continue)(?:ing)?|using`,
  ).test(sentence);
  const isPlain =
    cue === "sound"
      ? operates && !ALSO_SHOWN.test(sentence)
      : operates &&
        !named &&
        !/^(|image|picture|area|item|map)s?$/i.test(thing) &&
        !isOnlyOne(thing);
  const aboutThisPage =
    facts.controls_nearby.length > 0 &&
    !ELSEWHERE.test(sentence) &&
    !curbcut.closest(holder, "blockquote, q, figcaption");
  if (isPlain && aboutThisPage) {
    const message = `${says} alone, and gives no label or heading that is on the page.`;
    return [curbcut.violation(holder, CRITERION, "instruction", message, facts, "moderate")];
  }
  const message = `${says}. Judge whether it is an instruction for this page, and can be followed without that.`;
  const landmarks = curbcut
    .all(`nav, aside, form, ${curbcut.withRole("navigation complementary search region")}`)
    .filter(curbcut.isRendered)
    .slice(0, 10)
    .map((e) => curbcut.cut(`${curbcut.ax(e).role} ${curbcut.ax(e).name}`.trim(), 60));
  return [curbcut.candidate(holder, CRITERION, "instruction", message, { ...facts, landmarks })];
}

/** One of each symbol that is all that a cell or control says. @param {Run[]} runs */
function judgeSymbols(runs) {
  const alone = runs.filter(({ element, text }) => {
    if (!SYMBOLS.test(text)) return false;
    const holder = curbcut.closest(element, `td, dd, [role=cell], [role=gridcell], ${OPERABLE}`);
    if (
      !holder ||
      curbcut
        .closest(element, "[aria-label], [aria-labelledby], [title]:not(table)")
        ?.matches("td, td *, dd, dd *, a, a *, button, button *, [role=button]")
    )
      return false;
    return !/[\p{L}\p{N}]/u.test(curbcut.text(holder) + curbcut.ax(holder).name);
  });
  return [...Map.groupBy(alone, (run) => run.text).values()].map(([{ element, text }]) => {
    const message = `The symbol "${curbcut.cut(text)}" stands alone. Judge whether only its shape conveys its meaning.`;
    return curbcut.candidate(element, CRITERION, "symbol", message);
  });
}

export function inspect() {
  const runs = textRuns();
  const hints = curbcut.all("[placeholder]").filter(curbcut.isRendered);
  const texts = [
    ...runs,
    ...hints.map((element) => ({ element, text: element.getAttribute("placeholder") ?? "" })),
  ];
  /** @type {ReturnType<typeof namesOnPage> | undefined} */
  let names;
  const seen = new Set();
  const items = texts.flatMap(({ element, text }) =>
    text
      .split(/(?<=[.!?])\s+/)
      .flatMap((sentence) => sentence.match(new RegExp(`.{1,${MAX_SENTENCE}}`, "g")) ?? [])
      .filter((sentence) => sentence.includes(" ") && !seen.has(sentence) && seen.add(sentence))
      .flatMap((sentence) => judgeSentence(element, sentence, () => (names ??= namesOnPage()))),
  );
  const sentence = runs.find((run) => run.text.length > 20);
  if (sentence && pageLanguage() !== "en") {
    const message =
      "Instructions are recognised only in English. Read the page for any that depend on shape," +
      " size, position or sound.";
    items.push(
      curbcut.candidate(sentence.element, CRITERION, "unknown-language", message, {
        text: curbcut.cut(runs.map((run) => run.text).join(" "), 4000),
      }),
    );
  }
  return [...items, ...judgeSymbols(runs)];
}
