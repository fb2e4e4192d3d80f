// Which of 1.2.1 to 1.2.5 apply to a recording, and whether it has what they ask for.

import * as curbcut from "curbcut";

/** Half the pace of slow speech: fewer words than this cannot be a transcript. */
const FEWEST_WORDS_A_SECOND = 1;
/** Up to this many words introduce a recording, and do not retell it. */
const INTRODUCTION_WORDS = 30;
const ONLY_SOUNDS = /^(\s*(\[[^\]]*\]|\([^)]*\)|[♪♫]))+\s*$/;

/** @param {Recording} r */
const captionTracks = (r) => r.tracks.filter((t) => /captions|subtitles/.test(t.kind));

/** @param {Recording} r */
const factsOf = (r) => {
  const { setting } = r;
  const all = {
    seconds: r.seconds && Math.round(r.seconds * 10) / 10,
    sound: r.sound ?? "unknown",
    picture: r.picture ?? "unknown",
    picture_changes: r.sheet ? r.moves : null,
    tracks: r.tracks.map(
      (t) => `${t.kind} ${t.language}: ${t.loaded ? `${t.cues.length} cues` : "not loaded"}`,
    ),
    cue_text: curbcut.cut(
      r.tracks
        .find((t) => t.cues.length)
        ?.cues.map((c) => c.text)
        .join(" / ") ?? "",
      600,
    ),
    sound_covered_by_cues: r.covered === null ? null : `${Math.round(r.covered * 100)}%`,
    transcript_sign: setting.transcript,
    follow: setting.transcriptLinks,
    repeats_text_sign: setting.repeatsText,
    description_sign: setting.described,
    captions_sign: setting.captions,
    live_sign: setting.live || setting.liveHint,
    words_nearby: setting.words,
    text_nearby: setting.text,
    sheet: r.sheet,
  };
  return Object.fromEntries(Object.entries(all).filter(([, v]) => v !== null && v !== ""));
};

/** Whether anything on the page could be the recording in words. @param {Recording} r */
const mayBeRetold = ({ setting, seconds, picture }) => {
  // What a picture shows can be told in far fewer words than speech can.
  const needed = picture
    ? 20
    : Math.max(INTRODUCTION_WORDS, (seconds ?? 60) * FEWEST_WORDS_A_SECOND);
  // A recording that is said to repeat the page's text cannot say much more than that text.
  const repeats = setting.repeatsText && (seconds === null || setting.words >= seconds);
  const sign = setting.transcript || repeats || setting.quotes;
  return Boolean(sign) || setting.words >= needed || !setting.english;
};

/** @typedef {[Reporter, string | string[], string, string]} Ruling */

/** @param {Recording} r @returns {Ruling} */
const audioOnly = (r) => {
  const brief = r.seconds !== null && r.seconds < 2;
  const offered = r.element.controls && curbcut.isVisible(r.element);
  // Beside a video, it may be that video's alternative.
  const companion = curbcut.parent(r.element)?.querySelector(":scope > video");
  const unsure =
    companion || brief || !offered || r.setting.music || r.tracks.some((t) => t.cues.length);
  return mayBeRetold(r) || unsure
    ? [
        curbcut.candidate,
        "1.2.1",
        "audio-transcript",
        "This is a recording with sound only. Whether it carries information, and whether text on the page or a link gives all of it, needs judgement.",
      ]
    : [
        curbcut.violation,
        "1.2.1",
        "audio-transcript",
        `This recording with sound only has no transcript: the page names or links none, and the ${r.setting.words} words beside it are too few to be one.`,
      ];
};

/** @param {Recording} r @returns {Ruling} */
const videoOnly = (r) => {
  const narrated = r.setting.described || curbcut.all("audio").length > 0;
  const label = r.element.getAttribute("aria-label") ?? "";
  const plain = r.element.controls && r.moves && !narrated && label.length < 60;
  const track = r.tracks.length ? " A text track does not count: it is not offered as text." : "";
  return plain && !mayBeRetold(r)
    ? [
        curbcut.violation,
        "1.2.1",
        "silent-video",
        `This video has no sound, and the page has no text, link or audio that tells what it shows.${track}`,
      ]
    : [
        curbcut.candidate,
        "1.2.1",
        "silent-video",
        "This video plays without sound. Whether it carries information, and whether text or audio on the page tells all that it shows, needs judgement.",
      ];
};

/** @param {Recording} r @param {string} criterion @returns {Ruling} */
const captions = (r, criterion) => {
  const tracks = captionTracks(r);
  const { setting } = r;
  const subject = criterion === "1.2.4" ? "This live video" : "This video";
  /** @type {[unknown, string][]} */
  const doubts = [
    [
      tracks.some((t) => t.cues.length),
      "has a caption track. Whether its cues give all the speech and the sounds that matter was not checked",
    ],
    [
      tracks.some((t) => !t.loaded),
      "has a caption track that did not load, so its cues are unknown",
    ],
    [r.endless && tracks.length, "has a caption track whose cues may come with the stream"],
    [
      r.sound === null,
      "could not be decoded, so it is unknown whether it has sound or captions in the picture",
    ],
    [
      r.lettered,
      "has sound and no caption cues, but its frames show what may be captions in the picture",
    ],
    [
      setting.captions && !tracks.length,
      "has sound and no caption track, but the page may offer captions in another way",
    ],
    [
      setting.repeatsText || !setting.english,
      "has sound and no captions. It is exempt only if it is labelled as repeating text on the page",
    ],
  ];
  const doubt = doubts.find(([holds]) => holds);
  const lack = tracks.length ? "its caption track has no cues" : "it has no caption track";
  return doubt
    ? [curbcut.candidate, criterion, "captions", `${subject} ${doubt[1]}.`]
    : [
        curbcut.violation,
        criterion,
        "captions",
        `${subject} has sound, but ${lack}, and no captions were seen in its picture or beside it.`,
      ];
};

/** @param {Recording} r @param {string} criterion @returns {Ruling} */
const description = (r, criterion) => {
  const cues = captionTracks(r).flatMap((track) => track.cues);
  const wordless = cues.length > 0 && cues.every((cue) => ONLY_SOUNDS.test(cue.text));
  const { described, repeatsText, english } = r.setting;
  const offered =
    described ||
    repeatsText ||
    !english ||
    r.tracks.some((track) => track.kind === "descriptions") ||
    (criterion === "1.2.3" && mayBeRetold(r));
  const remedy =
    criterion === "1.2.3" ? "a described version or a full text" : "a described version";
  return wordless && r.moves && !offered
    ? [
        curbcut.violation,
        criterion,
        "description",
        `Nobody speaks in this video, as its captions show, so its sound does not tell what happens, and the page does not offer ${remedy}.`,
      ]
    : [
        curbcut.candidate,
        criterion,
        "description",
        `Whether this video shows something that its sound does not tell, and if so whether ${remedy} gives it, needs judgement.`,
      ];
};

/** @type {Ruling} */
const SOUND_APART = [
  curbcut.candidate,
  "1.2.4",
  "captions",
  "This live stream has no sound track now, but the page can play or add sound. Whether sound goes with it, and is captioned in full, needs judgement.",
];

/** A call or broadcast may carry its sound apart from its picture, or add it later. @param {Recording} r */
const mayHaveOtherSound = (r) =>
  captionTracks(r).length > 0 ||
  curbcut.all("audio").length > 0 ||
  [...document.scripts].some(
    ({ src, text }) => src || /Audio|speechSynthesis|RTCPeerConnection|addTrack/.test(text),
  );

/** @param {Recording} r @returns {Ruling[]} */
const rulings = (r) => {
  const { element, setting } = r;
  const silenced = element.muted && element.autoplay && !element.controls && !r.endless;
  const unmutable = curbcut
    .all("button, [role=button]")
    .some((control) => /mute|sound|volume/i.test(curbcut.html(control)));
  const silent = r.sound === false || (silenced && !unmutable);
  if (r.picture === false && r.sound === false) return [];
  if (r.picture === false) return r.endless || setting.live ? [] : [audioOnly(r)];
  if (silent) {
    if (r.endless) return mayHaveOtherSound(r) ? [SOUND_APART] : [];
    const hidden = curbcut.closest(element, "[aria-hidden=true], [role=presentation], [role=none]");
    return silenced && hidden
      ? [[curbcut.pass, "1.2.1", "silent-video", "This muted video is marked as decoration."]]
      : [videoOnly(r)];
  }
  if (r.endless) return [captions(r, "1.2.4")];
  const recorded = [captions(r, "1.2.2"), description(r, "1.2.3"), description(r, "1.2.5")];
  if (r.sound === null) {
    const message =
      "This video did not load. If it has no sound, it needs a text or audio version.";
    recorded.push([curbcut.candidate, "1.2.1", "silent-video", message]);
  }
  if (setting.live) {
    // The saved file may stand in for a broadcast, so what holds for recordings stays open.
    const message = "The page calls this video live. This applies only if it is a recording.";
    const criteria = ["1.2.2", "1.2.3", "1.2.5"];
    return [captions(r, "1.2.4"), [curbcut.candidate, criteria, "said-to-be-live", message]];
  }
  if (r.seconds === null && (setting.liveHint || !setting.english)) {
    const message = "This video did not load and may be live. If so, it needs live captions.";
    recorded.push([curbcut.candidate, "1.2.4", "captions", message]);
  }
  return recorded;
};

/** @param {Recording} recording @returns {Reported[]} */
export const judgeRecording = (recording) =>
  rulings(recording).map(([report, criteria, check, message]) =>
    report(recording.element, criteria, check, message, factsOf(recording)),
  );
