// Tilts and shakes the device.

import * as curbcut from "curbcut";
import { changesFrom, changesLeftBy, isSameEffect } from "../input/changes.js";
import { clickables, leavesPage, operate, wordsOf } from "../input/controls.js";
import { inSlices } from "../slices.js";

/** Shake detectors compare readings that are some time apart. */
const BETWEEN_JOLTS_MS = 120;
const INSTRUMENT = /\b(compass|spirit level|pedometer|step count(er)?|seismo\w+|inclinometer)\b/i;
const MAX_PRESSED = 10;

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

async function answers() {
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
  /** @type {{movement: string, frame: string, changes: InputChange[]}[]} */
  const found = [];
  for (const [movement, act] of movements) {
    const changes = await changesLeftBy(async () => {
      act();
      await curbcut.advance(BETWEEN_JOLTS_MS);
    });
    const known = found.some(
      (one) => one.movement === movement || isSameEffect(one.changes, changes),
    );
    if (changes.length > 0 && !known)
      found.push({ movement, frame: curbcut.frame?.owner ?? "", changes });
  }
  return found;
}

/** The first movement for each thing that the page does in answer. Java: `DeviceMotion.Answer`. */
export const moveDevice = () => inSlices(answers);

/** Presses the controls that may ask for the sensors, and names them. @param {string} words */
export const allowMotion = (words) =>
  inSlices(async () => {
    const topic = new RegExp(`${words}|\\b(start|allow|enable)\\b`, "i");
    const live = clickables().filter((e) => curbcut.isLive(e) && !leavesPage(e));
    const named = live.filter((e) => topic.test(wordsOf(e))).slice(0, 3);
    const found =
      named.length > 0 ? named : curbcut.fewOfEach(live, curbcut.kindOf).slice(0, MAX_PRESSED);
    for (const control of found) {
      await changesLeftBy(() => operate(control));
      // The browser answers a request for permission in its own time.
      await curbcut.nextFrame();
      await curbcut.settle();
    }
    return found.map(curbcut.nameOf);
  });

/** Whether the page speaks of something that measures motion. */
export const namesInstrument = () =>
  INSTRUMENT.test(`${document.title} ${document.body?.innerText}`);
