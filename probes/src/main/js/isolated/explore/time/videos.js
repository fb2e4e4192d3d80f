// Measures flashes in a video's file.

import { openCopy } from "../../recordings/decoder.js";
import { hasLargePicture } from "../../recordings/frames.js";
import { endSliceIfDue } from "../slices.js";
import { SHOT_GAPS_MS, flashNote, meterFor } from "./luminance.js";

const STRETCHES = 8;
/** A long video with a large picture gets fewer, as it is slow to decode. */
const STRETCHES_IF_LARGE = 3;

/** Reads the start of each second, and all of it where the picture swings. @param {HTMLVideoElement} video */
export const readVideo = async (video) => {
  const meter = meterFor(video);
  const copy = await openCopy(video);
  if (!copy) return flashNote(video, meter, "UNREADABLE");
  const { duration, videoWidth } = copy.video;
  const sampled = videoWidth > 0 && duration > STRETCHES;
  const stretches = sampled && hasLargePicture(copy.video) ? STRETCHES_IF_LARGE : STRETCHES;
  const stride = Number.isFinite(duration) ? Math.max(1, duration / stretches) : 1;
  const end = videoWidth ? Math.min(duration, stride * stretches) : 0;
  for (let at = 0, quiet = 0, read = 0; at < end && !meter.excess; read++) {
    await endSliceIfDue();
    const before = meter.swings;
    const frame = await copy.frame(at, 160);
    if (frame) meter.add(frame, at * 1000);
    // The jump to a new second is itself a change, and says nothing.
    quiet = meter.swings > before && quiet > 0 ? 1 : quiet + 1;
    if (quiet > 5) [at, quiet] = [(Math.floor(at / stride) + 1) * stride, 0];
    else at += SHOT_GAPS_MS[read % 3] / 700;
    if (!frame || read > 200) {
      copy.close();
      return flashNote(video, meter, "END_LEFT", Math.floor(at));
    }
  }
  copy.close();
  return flashNote(video, meter, sampled ? "SAMPLED" : null);
};
