// Takes single frames from a copy of a video.

/** A larger picture is slow to decode. */
const LARGE_PIXELS = 640 * 480;
/** A frame that is further ahead is sought, and not played to. */
const NEAR_SECONDS = 1.2;
const FASTEST_RATE = 8;
/** Playing slows to the true speed this long before the frame, so as not to pass it. */
const BRAKING_SECONDS = 0.05;
const TOLERANCE_SECONDS = 0.015;
const USUAL_FRAME_SECONDS = 1 / 24;
const MOST_LOOKS = 400;

/** @param {HTMLVideoElement} video */
export const hasLargePicture = (video) => video.videoWidth * video.videoHeight > LARGE_PIXELS;

/** @param {HTMLVideoElement} video @param {number} width @param {CanvasImageSource} picture */
export function drawFrame(video, width, picture = video) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.min(width, video.videoWidth);
  canvas.height = Math.ceil((canvas.width * video.videoHeight) / video.videoWidth);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * Plays on to a frame that is near, since a seek decodes again from the last key frame. Null if a
 * seek is cheap, or if playing did not stop at that very frame.
 * @param {HTMLVideoElement} video @param {number} second @param {number} width
 */
export async function playToFrame(video, second, width) {
  const ahead = () => second - video.currentTime;
  if (!hasLargePicture(video) || ahead() <= 0 || ahead() > NEAR_SECONDS) return null;
  // The promise is refused when the pause comes first.
  video.play().catch(() => {});
  let drawn = null;
  for (let look = 0; look < MOST_LOOKS && !video.paused && !drawn; look++) {
    video.playbackRate = Math.min(Math.max(1, Math.floor(ahead() / BRAKING_SECONDS)), FASTEST_RATE);
    await new Promise((done) => setTimeout(done, 4));
    if (video.readyState < video.HAVE_CURRENT_DATA) continue;
    const picture = new VideoFrame(video);
    const from = picture.timestamp / 1e6;
    const until = from + (picture.duration ? picture.duration / 1e6 : USUAL_FRAME_SECONDS);
    const passed = from > second + TOLERANCE_SECONDS;
    if (!passed && until > second) drawn = drawFrame(video, width, picture);
    picture.close();
    if (passed) break;
  }
  video.pause();
  return drawn;
}
