// Finds the audio and video of a frame, and measures each recording.

import * as curbcut from "curbcut";
import { decodeSound, openCopy, playerAddress, readTracks } from "../../recordings/decoder.js";
import { judgeRecording } from "./alternatives.js";
import { settingOf } from "./setting.js";
import { unopenedMedia } from "./unopened.js";

const MOST_DECODED = 12;
const SHEET_FRAMES = 6;
const FRAME_WIDTH = 400;

/** @param {HTMLCanvasElement} frame */
const greysOf = (frame) => {
  const rgba = frame.getContext("2d")?.getImageData(0, 0, frame.width, frame.height).data ?? [];
  return Uint8Array.from(
    { length: rgba.length / 4 },
    (_, i) => 0.3 * rgba[4 * i] + 0.59 * rgba[4 * i + 1] + 0.11 * rgba[4 * i + 2],
  );
};

/**
 * Whether the foot of a frame has a band of rows that cross many sharp, bright strokes.
 * @param {Uint8Array} greys @param {number} width
 */
const hasLettering = (greys, width) => {
  const height = greys.length / width;
  let band = 0;
  for (let y = Math.floor(height * 0.65); y < height && band < 4; y++) {
    let strokes = 0;
    for (let at = y * width; at < (y + 1) * width - 2; at++) {
      if (greys[at + 2] > 170 && greys[at + 2] - greys[at] > 80) {
        strokes++;
        at += 2;
      }
    }
    band = strokes >= 8 ? band + 1 : 0;
  }
  return band >= 4;
};

/** Looks at frames from the moments when captions would show. @param {MediaCopy} copy @param {number[]} audible */
const lookAt = async (copy, audible) => {
  const frames = [];
  for (let i = 0.5; i < SHEET_FRAMES; i++) {
    const share = i / SHEET_FRAMES;
    const second = audible[Math.floor(share * audible.length)] ?? share * copy.video.duration;
    const frame = await copy.frame(second, FRAME_WIDTH);
    if (frame) frames.push(frame);
  }
  if (!frames.length) return {};
  const { width, height } = frames[0];
  const sheet = document.createElement("canvas");
  Object.assign(sheet, { width: 3 * width, height: 2 * height });
  frames.forEach((frame, i) =>
    sheet.getContext("2d")?.drawImage(frame, (i % 3) * width, Math.floor(i / 3) * height),
  );
  const greys = frames.map(greysOf);
  const differs = (/** @type {Uint8Array} */ frame) =>
    frame.filter((grey, i) => Math.abs(grey - greys[0][i]) > 24).length > frame.length / 200;
  return {
    moves: greys.some(differs),
    lettered: greys.filter((frame) => hasLettering(frame, width)).length >= 2,
    sheet: sheet.toDataURL().split(",")[1],
  };
};

/** @param {HTMLMediaElement} element @param {boolean} decode @returns {Promise<Recording>} */
const measure = async (element, decode) => {
  /** @type {Recording} */
  const known = {
    element,
    seconds: null,
    sound: null,
    picture: element instanceof HTMLVideoElement ? null : false,
    endless: false,
    moves: false,
    lettered: false,
    tracks: await readTracks(element),
    covered: null,
    setting: settingOf(element),
    sheet: null,
  };
  const stream = element.srcObject;
  if (stream instanceof MediaStream) {
    const picture = known.picture ?? stream.getVideoTracks().length > 0;
    return { ...known, endless: true, picture, sound: stream.getAudioTracks().length > 0 };
  }
  const copy = decode ? await openCopy(element) : null;
  if (!copy) return { ...known, endless: element.duration === Infinity };
  // A file from a recorder has no stated duration until its end has been sought.
  if (copy.video.duration === Infinity) await copy.frame(Number.MAX_SAFE_INTEGER, 1);
  const heard = await decodeSound(copy);
  const audible = heard?.audible ?? [];
  const cues = known.tracks.filter((t) => /captions|subtitles/.test(t.kind)).flatMap((t) => t.cues);
  const covered = audible.filter((at) => cues.some((c) => c.start - 1 <= at && at <= c.end + 1));
  const picture = known.picture ?? copy.video.videoWidth > 0;
  const endless = copy.video.duration === Infinity;
  const measured = {
    ...known,
    ...(picture && !endless ? await lookAt(copy, audible) : {}),
    seconds: endless ? null : copy.video.duration,
    sound: !heard || heard.seconds > 0,
    covered: cues.length && audible.length ? covered.length / audible.length : null,
    picture,
    endless,
  };
  copy.close();
  return measured;
};

export async function inspect() {
  const items = curbcut.whileStill(unopenedMedia);
  let decoded = 0;
  for (const element of curbcut.subjects("audio, video")) {
    if (!(element instanceof HTMLMediaElement)) continue;
    if (playerAddress(element) || element.srcObject || curbcut.isVisible(element)) {
      items.push(...judgeRecording(await measure(element, decoded++ < MOST_DECODED)));
    }
  }
  return items;
}
