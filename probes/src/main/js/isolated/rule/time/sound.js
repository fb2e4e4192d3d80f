// 1.4.2: sound that starts by itself, and whether a control silences it.

import * as curbcut from "curbcut";
import { mediaDecoder } from "../media/decoder.js";
import { pageClock } from "./clock.js";
import { pageSwitches } from "./switches.js";

const LONGEST_SOUND_MS = 3000;
const STOPS_SOUND = /paus|stop|mute|sound|audio|music|volume|silen|quiet|\bplay\b|[⏸⏹⏯🔇🔈🔉🔊]/iu;

/** For how long each player has been on; null stands for synthetic sound. @type {Map<HTMLMediaElement | null, number>} */
const sounded = new Map();
/** @type {HTMLMediaElement[]} */
let pagePlayers = [];

const allPlayers = () => [...new Set([...pagePlayers, ...pageClock.played])];

/** @param {HTMLMediaElement | null} player */
const isOn = (player) => {
  if (!player) return pageClock.isSynthesizing();
  const unloaded = player.autoplay && !player.readyState && mediaDecoder.address(player);
  return (!player.paused || Boolean(unloaded)) && !player.muted && player.volume > 0;
};

/** For how many seconds it will be heard; null if that is unknown. @param {HTMLMediaElement} player */
const audibleSeconds = async (player) => {
  if (player.srcObject instanceof MediaStream) {
    return player.srcObject.getAudioTracks().length ? Infinity : 0;
  }
  const copy = await mediaDecoder.open(player);
  if (!copy) return null;
  const heard = await mediaDecoder.sound(copy);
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

/** @param {Ongoing & {seconds: number | null, player: HTMLMediaElement | null}} sound @param {boolean} untried */
const soundReport = ({ element, seconds, player, stoppedBy }, untried) => {
  const length = seconds === Infinity ? "without end" : `for ${Math.round(seconds ?? 0)} seconds`;
  const what =
    seconds === null
      ? "This is set to play aloud by itself, though its file did not load here"
      : `Sound starts by itself and plays ${length}`;
  const facts = {
    source: player ? curbcut.cut(mediaDecoder.address(player).replace(/.*\//, "")) : "synthesized",
  };
  /** @type {(report: Reporter, rest: string) => Reported} */
  const say = (report, rest) => report(element, "1.4.2", "autoplay", `${what}. ${rest}`, facts);
  if (!stoppedBy) {
    const certain = seconds !== null || (player instanceof HTMLAudioElement && player.loop);
    if (untried) return say(curbcut.candidate, "A control that may silence it could not be tried.");
    return say(
      certain ? curbcut.violation : curbcut.candidate,
      "No control was found that pauses or mutes it.",
    );
  }
  const name = curbcut.cut(pageSwitches.name(stoppedBy));
  if (!name || curbcut.closest(stoppedBy, "[aria-hidden=true]")) {
    return say(
      curbcut.violation,
      "The control that silences it has no name or is hidden from screen readers, whose users need it most.",
    );
  }
  const plain = curbcut.isTabbable(stoppedBy) && curbcut.isVisible(stoppedBy);
  return plain
    ? say(curbcut.pass, `The control "${name}" silences it.`)
    : say(
        curbcut.candidate,
        `The control "${name}" silences it, but may not be visible or reachable by keyboard.`,
      );
};

/** @type {Watcher} */
export const soundWatch = {
  async begin() {
    pagePlayers = /** @type {HTMLMediaElement[]} */ (curbcut.all("audio, video"));
    const starting = pagePlayers.filter(
      (p) => p.autoplay && p.paused && !p.error && p.readyState < 4,
    );
    for (const player of starting) {
      // Which of its sources will load is known only in real time.
      for (
        let i = 0;
        i < 250 && player.paused && player.networkState === player.NETWORK_LOADING;
        i++
      ) {
        await new Promise((done) => setTimeout(done, 20));
      }
    }
  },

  sample(elapsed) {
    const synthetic = isOn(null) ? [null] : [];
    for (const player of [...synthetic, ...allPlayers().filter(isOn)]) {
      sounded.set(player, (sounded.get(player) ?? 0) + elapsed);
    }
  },

  async report(wait, incomplete) {
    const items = [];
    const sounds = [];
    for (const [player, time] of [...sounded]) {
      const element = player?.isConnected ? player : (document.body ?? document.documentElement);
      const whole = player ? await audibleSeconds(player) : Infinity;
      const seconds = isOn(player) ? whole : Math.min(whole ?? Infinity, time / 1000);
      // Looks are half a second apart, so a script's three seconds may measure a little more.
      if (
        seconds !== null &&
        (seconds * 1000 <= LONGEST_SOUND_MS || time < LONGEST_SOUND_MS + 500)
      ) {
        const message = "This plays by itself, but is silent or is heard for 3 seconds at most.";
        items.push(curbcut.pass(element, "1.4.2", "autoplay", message));
      } else if (player?.controls && curbcut.isVisible(player)) {
        const message = "This plays by itself, and shows the browser's own controls.";
        items.push(curbcut.pass(element, "1.4.2", "autoplay", message));
      } else {
        const testable = isOn(player) && seconds !== null;
        sounds.push({
          element,
          seconds,
          player,
          testable,
          patience: 0,
          goesOn: () => isOn(player),
        });
      }
    }
    if (!sounds.length) return items;
    const offered = pageSwitches.named(STOPS_SOUND).length > 0;
    const elsewhere =
      /\b(press|hit)\b.{1,30}\b(pause|stop|mute)/i.test(document.body?.innerText ?? "") ||
      Boolean(curbcut.frame);
    await pageSwitches.tryOn(
      sounds.filter((sound) => sound.testable),
      STOPS_SOUND,
      wait,
    );
    const untried = (/** @type {boolean} */ testable) =>
      elsewhere || (offered && (incomplete || !testable));
    return [...items, ...sounds.map((sound) => soundReport(sound, untried(sound.testable)))];
  },
};
