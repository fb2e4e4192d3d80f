// Hears sound that starts by itself, and tries the controls that may silence it.

import * as curbcut from "curbcut";
import { decodeSound, openCopy, playerAddress } from "../../recordings/decoder.js";
import { endSliceIfDue } from "../slices.js";
import { isSynthesizing, playedPlayers } from "./clock.js";
import { switchName, switchesNamed, trySwitches } from "./switches.js";

const LONGEST_SOUND_MS = 3000;
const STOPS_SOUND = /paus|stop|mute|sound|audio|music|volume|silen|quiet|\bplay\b|[⏸⏹⏯🔇🔈🔉🔊]/iu;

/** For how long each player has been on; null stands for synthetic sound. @type {Map<HTMLMediaElement | null, number>} */
const sounded = new Map();
/** @type {HTMLMediaElement[]} */
let pagePlayers = [];

const allPlayers = () => [...new Set([...pagePlayers, ...playedPlayers])];

/** @param {HTMLMediaElement | null} player */
const isOn = (player) => {
  if (!player) return isSynthesizing();
  const unloaded = player.autoplay && !player.readyState && playerAddress(player);
  return (!player.paused || Boolean(unloaded)) && !player.muted && player.volume > 0;
};

/** For how many seconds it will be heard; null if that is unknown. @param {HTMLMediaElement} player */
const audibleSeconds = async (player) => {
  if (player.srcObject instanceof MediaStream) {
    return player.srcObject.getAudioTracks().length ? Infinity : 0;
  }
  const copy = await openCopy(player);
  if (!copy) return null;
  const heard = await decodeSound(copy);
  const { duration } = copy.video;
  copy.close();
  if (!heard) return duration;
  if (player.loop && heard.seconds) return Infinity;
  const [, from, to] = /#t=(?:npt:)?([\d.]*),?([\d.]*)/.exec(player.currentSrc) ?? [];
  const played = heard.audible.filter(
    (at) => at >= Number(from || 0) && at < Number(to || duration),
  );
  return played.length ? Number(played.at(-1)) - played[0] : 0;
};

export async function watchSound() {
  pagePlayers = /** @type {HTMLMediaElement[]} */ (curbcut.subjects("audio, video"));
  const starting = pagePlayers.filter(
    (p) => p.autoplay && p.paused && !p.error && p.readyState < 4,
  );
  // Which of its sources will load is known only in real time.
  const isLoading = (/** @type {HTMLMediaElement} */ player) =>
    player.paused && player.networkState === player.NETWORK_LOADING;
  for (let i = 0; i < 250 && starting.some(isLoading); i++) {
    await new Promise((done) => setTimeout(done, 20));
  }
}

/** Looks at the page, some milliseconds after the last look. @param {number} elapsed */
export function sampleSound(elapsed) {
  const synthetic = isOn(null) ? [null] : [];
  for (const player of [...synthetic, ...allPlayers().filter(isOn)]) {
    sounded.set(player, (sounded.get(player) ?? 0) + elapsed);
  }
}

/** Why no control is tried on a sound; null if they are. @param {HTMLMediaElement | null} player @param {number | null} seconds @param {number} time */
function reasonNotToTry(player, seconds, time) {
  // Looks are half a second apart, so a script's three seconds may measure a little more.
  if (seconds !== null && (seconds * 1000 <= LONGEST_SOUND_MS || time < LONGEST_SOUND_MS + 500))
    return "BRIEF";
  if (player?.controls && curbcut.isVisible(player)) return "OWN_CONTROLS";
  return isOn(player) && seconds !== null ? null : "NOT_PLAYING";
}

/** @param {Element} control */
const silencerNote = (control) => ({
  name: switchName(control),
  concealed: curbcut.closest(control, "[aria-hidden=true]") !== null,
  reachable: curbcut.isTabbable(control) && curbcut.isVisible(control),
});

/** Java: `Sound`. @param {(ms: number) => Promise<void>} wait */
export async function trySounds(wait) {
  /** @type {(Ongoing & {note: {untried: string | null}})[]} */
  const sounds = [];
  for (const [player, time] of [...sounded]) {
    const element = player?.isConnected ? player : (document.body ?? document.documentElement);
    const whole = player ? await audibleSeconds(player) : Infinity;
    const seconds = isOn(player) ? whole : Math.min(whole ?? Infinity, time / 1000);
    const note = {
      element: curbcut.identify(element),
      source: player && curbcut.cut(playerAddress(player).replace(/.*\//, "")),
      loaded: seconds !== null,
      seconds: seconds === Infinity ? null : seconds,
      looping_audio: player instanceof HTMLAudioElement && player.loop,
      untried: reasonNotToTry(player, seconds, time),
      likely_control: switchesNamed(STOPS_SOUND).length > 0,
    };
    sounds.push({ element, note, patience: 0, goesOn: () => isOn(player) });
    await endSliceIfDue();
  }
  await trySwitches(
    sounds.filter(({ note }) => !note.untried),
    STOPS_SOUND,
    wait,
  );
  return sounds.map(({ note, stoppedBy, controlsLeft = false }) => ({
    ...note,
    controls_left: controlsLeft,
    silencer: stoppedBy ? silencerNote(stoppedBy) : null,
  }));
}
