// Which of 1.2.1 to 1.2.5 apply to a recording, and whether it has what they ask for.

import * as curbcut from "curbcut";

/** Half the pace of slow speech: fewer words than this cannot be a transcript. */
const FEWEST_WORDS_A_SECOND = 1;
/** Fewer words than this may name a video, but cannot retell it. */
const FEWEST_WORDS_FOR_PICTURES = 12;
/** A video that only repeats the page's text needs at least this much text to repeat. */
const FEWEST_WORDS_REPEATED = 30;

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
    page_has_scripts: r.tracks.some((t) => t.kind === "descriptions")
      ? document.scripts.length > 0
      : null,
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
    live_sign: setting.live,
    words_nearby: setting.words,
    text_nearby: setting.text,
    sheet: r.sheet,
  };
  return Object.fromEntries(Object.entries(all).filter(([, v]) => v !== null && v !== ""));
};

/** Whether the page has enough text to hold the recording, or anything that may lead to more. @param {Recording} r */
const mayBeRetold = ({ setting, seconds, picture }) => {
  const needed = picture ? FEWEST_WORDS_FOR_PICTURES : (seconds ?? 0) * FEWEST_WORDS_A_SECOND;
  return setting.words >= needed || setting.leadsOn || Boolean(setting.transcript);
};

/** @param {Recording} r */
const isSilenced = ({ element, endless }) =>
  element.muted && element.autoplay && !element.controls && !endless;

/** @typedef {[Reporter, string | string[], string, string]} Ruling */

/** @param {Recording} r @returns {Ruling} */
const audioOnly = (r) => {
  const brief = r.seconds === null || r.seconds < 2;
  const offered = r.element.controls && curbcut.isVisible(r.element);
  // Beside a video, it may be that video's alternative.
  const companion = curbcut.parent(r.element)?.querySelector(":scope > video");
  const exempt = r.setting.music || r.setting.live;
  const unsure = companion || brief || !offered || exempt || r.tracks.some((t) => t.cues.length);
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
        `This recording with sound only has no transcript: no link or control stands beside it, and the ${r.setting.words} words there are too few for ${Math.round(r.seconds ?? 0)} seconds.`,
      ];
};

/** @param {Recording} r @returns {Ruling} */
const videoOnly = (r) => {
  const narrated = r.setting.described || curbcut.all("audio").length > 0;
  const label = r.element.getAttribute("aria-label") ?? "";
  const plain =
    r.element.controls && curbcut.isVisible(r.element) && r.moves && !narrated && label.length < 60;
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
    [!curbcut.isVisible(r.element), "has sound and no captions, but is not shown"],
    [isSilenced(r), "has no captions and plays muted. It needs them if its sound can be turned on"],
    [
      !tracks.length && (setting.captions || (!setting.english && setting.leadsOn)),
      "has sound and no caption track, but the page may offer captions in another way",
    ],
    [
      setting.words >= Math.max(FEWEST_WORDS_REPEATED, (r.seconds ?? 0) * FEWEST_WORDS_A_SECOND) &&
        (setting.repeatsText || !setting.english),
      "has sound and no captions. It is exempt only if it is labelled as repeating text on the page",
    ],
    [!r.endless && setting.live, "has sound and no captions. If it is live, it belongs to 1.2.4"],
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

/** @type {Ruling} */
const DESCRIPTION = [
  curbcut.candidate,
  ["1.2.3", "1.2.5"],
  "description",
  "Whether this video shows something that its sound does not tell, and if so whether the page gives that in another way, needs judgement.",
];

/** @type {Ruling} */
const SOUND_APART = [
  curbcut.candidate,
  "1.2.4",
  "captions",
  "This live stream has no sound track now, but the page can play or add sound. Whether sound goes with it, and is captioned in full, needs judgement.",
];

/** A call or broadcast may carry its sound apart from its picture, or add it later. @param {Recording} r */
const mayHaveOtherSound = (r) =>
  captionTracks(r).length > 0 || curbcut.all("audio, script").length > 0;

/** A file that has an end is a recording, though a saved page may hold one in place of a broadcast. @param {Recording} r @returns {Ruling} */
const liveness = ({ seconds, setting }) =>
  seconds === null || setting.liveHint || !setting.english
    ? [
        curbcut.candidate,
        "1.2.4",
        "may-be-live",
        "If this video is a live broadcast with sound, it needs captions while it runs.",
      ]
    : [curbcut.pass, "1.2.4", "recorded-video", "This plays a file of a fixed length."];

/** @param {Recording} r @returns {Ruling[]} */
const rulings = (r) => {
  if (r.picture === false) return r.sound === false || r.endless ? [] : [audioOnly(r)];
  if (r.endless) {
    if (r.sound !== false) return [captions(r, "1.2.4")];
    return mayHaveOtherSound(r) ? [SOUND_APART] : [];
  }
  if (r.sound === false || (isSilenced(r) && !r.setting.controlled)) return [videoOnly(r)];
  const found = [captions(r, "1.2.2"), DESCRIPTION, liveness(r)];
  if (r.sound === null) {
    const message =
      "This video did not load. If it has no sound, it needs a text or audio version.";
    found.push([curbcut.candidate, "1.2.1", "silent-video", message]);
  } else if (isSilenced(r)) {
    found.push(videoOnly(r));
  }
  return found;
};

/** @param {Recording} recording @returns {Reported[]} */
export const judgeRecording = (recording) =>
  rulings(recording).map(([report, criteria, check, message]) =>
    report(recording.element, criteria, check, message, factsOf(recording)),
  );
