// Tilts and shakes the device.

import * as curbcut from "curbcut";
import { controls } from "../keyboard/controls.js";
import { hand } from "./hand.js";
import { recorder } from "./recorder.js";

/** Shake detectors compare readings that are some time apart. */
const BETWEEN_JOLTS_MS = 120;
const ESSENTIAL = /\b(compass|spirit level|pedometer|step count(er)?|seismo\w+|inclinometer)\b/i;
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

/** The first movement that the page answers, with its effect; null if there is none. */
export async function moveDevice() {
  // A page may show its first reading, whatever that is.
  await recorder.of(() => (tilt(0, 0), jolt(0)));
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
    const changes = await recorder.of(async () => {
      act();
      await new Promise((done) => setTimeout(done, BETWEEN_JOLTS_MS));
    });
    if (changes.length > 0) return { movement, changes, effect: recorder.describe(changes) };
  }
  return null;
}

/** Presses the controls that may ask for the sensors, and names them. @param {string} words */
export async function allowMotion(words) {
  const topic = new RegExp(`${words}|\\b(start|allow|enable)\\b`, "i");
  const found = hand.clickables().filter((e) => curbcut.isLive(e) && topic.test(hand.label(e)));
  for (const control of found.slice(0, 3)) {
    await recorder.of(() => hand.operate(control));
    await controls.nextFrame();
  }
  return found.slice(0, 3).map(controls.name);
}

/** @param {Change[]} changes */
export function equalOfMotion(changes) {
  const changed = changes.find((change) => change.name);
  return hand.findEqual(changes, changed ? controls.named(changed.name) : null);
}

/** Why the effect may not be subject to the criterion; null if it is. @param {Change[]} changes */
export function motionDoubt(changes) {
  const text = `${document.title} ${document.body?.innerText}`;
  if (ESSENTIAL.test(text)) return "whether motion is essential to what the page measures";
  const looksOnly = changes.every(({ aspect }) => /^(style |pixels|request|@data-)/.test(aspect));
  return looksOnly && !INSTRUCTION.test(text) ? "whether that is a function or decoration" : null;
}
