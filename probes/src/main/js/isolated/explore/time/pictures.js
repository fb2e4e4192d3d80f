// Finds image files that are animated.

import * as curbcut from "curbcut";

const NEVER_ANIMATED = /^$|\.(jpe?g|ico|bmp)([?#]|$)|^data:image\/jpe?g/i;
const OFTEN_ANIMATED = /\.(gif|webp|apng)([?#]|$)|^data:image\/(gif|webp|apng)/i;
const ENDLESS_DRAWING = /repeatCount=.indefinite|animation[^;}]*infinite/;
const MOST_FRAMES = 300;

/** @param {string} address @returns {Promise<Omit<AnimatedPicture, "element"> | null>} */
const decodePicture = async (address) => {
  const file = await (await fetch(address, { cache: "force-cache" })).blob();
  if (file.type.startsWith("image/svg")) {
    return ENDLESS_DRAWING.test(await file.text())
      ? { address, seconds: Infinity, play: null }
      : null;
  }
  const decoder = new ImageDecoder({ data: await file.arrayBuffer(), type: file.type });
  await decoder.tracks.ready;
  await decoder.completed;
  const { frameCount = 1, repetitionCount = 0 } = decoder.tracks.selectedTrack ?? {};
  if (frameCount < 2) return null;
  /** Browsers show a frame of ten milliseconds or less for a tenth of a second. @param {VideoFrame} frame */
  const lengthOf = (frame) => ((frame.duration ?? 0) > 10000 ? Number(frame.duration) / 1000 : 100);
  const { image: last } = await decoder.decode({ frameIndex: frameCount - 1 });
  const once = Math.max(last.timestamp / 1000, (frameCount - 1) * 20) + lengthOf(last);
  last.close();
  return {
    address,
    seconds: (once / 1000) * (repetitionCount + 1),
    async play(show) {
      // Into the next repeat for a second, since a flash may span the join.
      const end = Math.min(once * (repetitionCount + 1), once + 1100);
      for (let at = 0, shown = 0; at < end; shown++) {
        if (shown === MOST_FRAMES) return false;
        const { image } = await decoder.decode({ frameIndex: shown % frameCount });
        show(image, at);
        at += lengthOf(image);
        image.close();
      }
      return true;
    },
  };
};

/** @type {Map<string, ReturnType<typeof decodePicture>>} */
const decodedPictures = new Map();

/** @param {Element} element */
export const pictureAddress = (element) =>
  element instanceof HTMLImageElement
    ? element.currentSrc || element.src
    : (/url\("(.*?)"\)/.exec(getComputedStyle(element).backgroundImage)?.[1] ?? "");

/** @returns {Promise<AnimatedPicture[]>} */
export async function findAnimatedPictures() {
  const found = curbcut.subjects(":not(svg *)").flatMap((element) => {
    const address = pictureAddress(element);
    if (NEVER_ANIMATED.test(address) || !curbcut.isVisible(element)) return [];
    // Spacers, bullets and icons are many, and too small to distract.
    const { width, height } = element.getBoundingClientRect();
    if (Math.min(width, height) < (OFTEN_ANIMATED.test(address) ? 12 : 48)) return [];
    const decoded = decodedPictures.get(address) ?? decodePicture(address).catch(() => null);
    decodedPictures.set(address, decoded);
    return decoded.then((picture) => (picture ? [{ ...picture, element }] : []));
  });
  return (await Promise.all(found)).flat();
}

/** Large images of a format that is often animated, whose files did not load. */
export const unloadedPictures = () =>
  curbcut
    .subjects("img")
    .filter((e) => e instanceof HTMLImageElement && e.complete && e.naturalWidth === 0)
    .filter((e) => /\.(gif|apng)([?#]|$)/i.test(pictureAddress(e)) && curbcut.isVisible(e))
    .filter(
      (e) =>
        !(
          Math.min(...["width", "height"].map((side) => parseInt(e.getAttribute(side) ?? "99"))) <
          12
        ),
    );
