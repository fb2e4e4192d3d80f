// Tilts and shakes the device.

import * as curbcut from "curbcut";
import { changesFrom, changesLeftBy } from "../input/changes.js";
import { clickables, operate, wordsOf } from "../input/controls.js";
import { inSlices } from "../slices.js";

/** Shake detectors compare readings that are some time apart. */
const BETWEEN_JOLTS_MS = 120;
const INSTRUMENT = /\b(compass|spirit level|pedometer|step count(er)?|seismo\w+|inclinometer)\b/i;
const INSTRUCTION = /\b(tilt|shak|rotat|turn|wave|flip)\w*\b.{0,40}\b(to|for)\b/i;

/** @param {number} gamma @param {number} beta */
const tilt = (gamma, beta) => {
  const angles = { alpha: (360 + gamma) % 360, beta, gamma };
  dispatchEvent(new DeviceOrientationEvent("deviceorientation", angles));
  dispatchEvent(new DeviceOrientationEvent("deviceorientationabsolute", angles));
};

/** @param {number} force */
const jolt = (force) => {
  const acceleration = { x: force, y: force, z: force };
  const rotationRate = { alpha: force, beta: force, gamma: force };
  const reading = { acceleration, accelerationIncludingGravity: acceleration, rotationRate };
  dispatchEvent(new DeviceMotionEvent("devicemotion", { ...reading, interval: 16 }));
};

async function firstAnswered() {
  // A page may show its first reading, whatever that is.
  await changesFrom(() => (tilt(0, 0), jolt(0)));
  /** @type {[string, () => void][]} */
  const movements = [
    ["Tilting the device right", () => tilt(60, 0)],
    ["Tilting the device left", () => tilt(-60, 0)],
    ["Tilting the device forward", () => tilt(0, -70)],
    ["Tilting the device back", () => tilt(0, 80)],
    ["Turning the device over", () => tilt(0, 179)],
  ];
  for (let turn = 0; turn < 10; turn++) {
    movements.push(["Shaking the device", () => jolt(turn % 2 ? -60 : 90)]);
  }
  for (const [movement, act] of movements) {
    const changes = await changesLeftBy(async () => {
      act();
      await curbcut.advance(BETWEEN_JOLTS_MS);
    });
    if (changes.length > 0) return [{ movement, frame: curbcut.frame?.owner ?? "", changes }];
  }
  return [];
}

/** The first movement that the page answers, if any. Java: `DeviceMotion.Answer`. */
export const moveDevice = () => inSlices(firstAnswered);

/** Presses the controls that may ask for the sensors, and names them. @param {string} words */
export const allowMotion = (words) =>
  inSlices(async () => {
    const topic = new RegExp(`${words}|\\b(start|allow|enable)\\b`, "i");
    const found = clickables()
      .filter((e) => topic.test(wordsOf(e)) && curbcut.isLive(e))
      .slice(0, 3);
    for (const control of found) {
      await changesLeftBy(() => operate(control));
      // The browser answers a request for permission in its own time.
      await curbcut.nextFrame();
      await curbcut.settle();
    }
    return found.map(curbcut.nameOf);
  });

/** What the page's words say of motion. */
export function wording() {
  const text = `${document.title} ${document.body?.innerText}`;
  return { instrument: INSTRUMENT.test(text), instruction: INSTRUCTION.test(text) };
}
