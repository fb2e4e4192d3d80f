// Reads what players hold. It works on copies, so the page's own players stay as they are.

import * as curbcut from "curbcut";
import { drawFrame, playToFrame } from "./frames.js";

/** Only a file that never answers is waited for this long. */
const PATIENCE_MS = 15000;
const LONGEST_DECODED_SECONDS = 600;
const SAMPLE_RATE = 8000;
/** About -54 dB: what lies below is the noise of an encoder. */
const SILENCE = 0.002;

/** @param {HTMLMediaElement} player */
const addressesOf = (player) =>
  [player, ...player.querySelectorAll("source")]
    .map((holder) => holder.getAttribute("src") || holder.getAttribute("data-src"))
    .flatMap((address) => (address && URL.parse(address, document.baseURI)?.href) || []);

/** @param {TextTrack} track @param {boolean} loaded @returns {CueTrack} */
const cueTrack = (track, loaded) => ({
  kind: track.kind,
  language: track.language,
  label: track.label,
  loaded,
  cues: [...(track.cues ?? [])]
    .map((cue) => ({
      start: cue.startTime,
      end: cue.endTime,
      text: curbcut.squeeze(/** @type {VTTCue} */ (cue).getCueAsHTML().textContent ?? ""),
    }))
    .filter((cue) => cue.text),
});

/** @param {HTMLVideoElement} video @returns {MediaCopy} */
const copyOf = (video) => ({
  video,
  async frame(second, width) {
    const played = await playToFrame(video, second, width);
    if (played) return played;
    video.currentTime = second;
    if (!(await firstEvent(video, "seeked", "error")) || !video.videoWidth) return null;
    return drawFrame(video, width);
  },
  close() {
    video.removeAttribute("src");
    video.load();
  },
});

/** The address of what a player plays or will play; empty if it has none. @param {HTMLMediaElement} player */
export const playerAddress = (player) => player.currentSrc || (addressesOf(player)[0] ?? "");

/** Waits for the first of some events, and says whether it was the first named. @param {EventTarget} target @param {string[]} types @returns {Promise<boolean>} */
export const firstEvent = (target, ...types) =>
  new Promise((done) => {
    setTimeout(done, PATIENCE_MS, false);
    for (const type of types) {
      target.addEventListener(type, () => done(type === types[0]), { once: true });
    }
  });

/** Null if the file did not load or cannot be decoded. @param {HTMLMediaElement} player @returns {Promise<MediaCopy | null>} */
export async function openCopy(player) {
  for (const address of new Set([player.currentSrc, ...addressesOf(player)].filter(Boolean))) {
    const video = Object.assign(document.createElement("video"), { muted: true });
    video.preload = "auto";
    video.src = address.replace(/#.*/, "");
    if (await firstEvent(video, "loadeddata", "error")) return copyOf(video);
  }
  return null;
}

/** Null if the recording has a sound track that is too long to decode. @param {MediaCopy} copy @returns {Promise<Soundtrack | null>} */
export async function decodeSound({ video }) {
  if (!Reflect.get(video, "webkitAudioDecodedByteCount")) {
    const stream = /** @type {MediaStream} */ (Reflect.get(video, "captureStream").call(video));
    const mute = !stream.getAudioTracks().length;
    for (const track of stream.getTracks()) track.stop();
    if (mute) return { audible: [], seconds: 0 };
  }
  if (video.duration > LONGEST_DECODED_SECONDS) return null;
  const decoded = await fetch(video.src)
    .then((response) => response.arrayBuffer())
    .then((bytes) => new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes))
    .catch(() => null);
  if (!decoded) return null;
  const channels = Array.from({ length: decoded.numberOfChannels }, (_, index) =>
    decoded.getChannelData(index),
  );
  const audible = [];
  for (let at = 0; at < decoded.length; at += SAMPLE_RATE / 4) {
    const parts = channels.map((samples) => samples.subarray(at, at + SAMPLE_RATE / 4));
    if (parts.some((part) => part.some((v) => v > SILENCE))) audible.push(at / SAMPLE_RATE);
  }
  return { audible, seconds: audible.length / 4 };
}

/** @param {HTMLMediaElement} player @returns {Promise<CueTrack[]>} */
export async function readTracks(player) {
  const elements = [...player.querySelectorAll("track")];
  // A track is loaded only once it is switched on.
  const declared = elements.map(async (element) => {
    if (element.track.cues?.length) return cueTrack(element.track, true);
    const twin = document.createElement("track");
    Object.assign(twin, { kind: element.kind, srclang: element.srclang, label: element.label });
    if (!element.src) return cueTrack(twin.track, true);
    twin.src = element.src;
    const holder = document.createElement("video");
    holder.append(twin);
    twin.track.mode = "hidden";
    const loaded = await firstEvent(twin, "load", "error");
    return cueTrack(holder.textTracks[0], loaded);
  });
  const scripted = [...player.textTracks]
    .filter((track) => !elements.some((element) => element.track === track))
    .map((track) => cueTrack(track, track.mode !== "disabled"));
  return [...(await Promise.all(declared)), ...scripted];
}
