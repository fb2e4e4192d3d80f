// Finds what may be swiped, pinched or dragged, and the strokes to try on it.

import * as curbcut from "curbcut";
import { aimInPlace, contextOf } from "../input/controls.js";
import { fewAlike, handles, handling, reaches } from "../input/handlers.js";
import { DOWN, isNewControl, pressables } from "./press.js";

/** Anything narrower is a handle, which is dragged and not swiped. */
export const HANDLE_PX = 60;

const GRIP = /^(grab|move|all-scroll|.*-resize)$/;
const FREEHAND = /\b(sign(ature)?|draw\w*|sketch\w*|paint\w*|handwrit\w*|whiteboard)\b/i;
const REACH_PX = 320;

/** Each listed surface and its ancestors, as they were. @type {Map<string, Element[]>} */
const chains = new Map();

const takesDrops = curbcut.remembered(() => handling(/^drop$/).length > 0);

/** @param {Element} element */
const isDraggable = (element) =>
  curbcut.is(element, "[draggable=true]") &&
  (!curbcut.is(element, "a, img") || takesDrops(document));

/** @param {Element} element */
export const isSlider = (element) => curbcut.is(element, "[role~=slider i]:not(input)");

/** Styled as something to take hold of. @param {Element} element */
function hasGrip(element) {
  const { cursor, touchAction, overflow } = getComputedStyle(element);
  const above = curbcut.parent(element);
  if (GRIP.test(cursor)) return !above || getComputedStyle(above).cursor !== cursor;
  // A box that scrolls names the way in which the browser itself is to pan it.
  return touchAction === "none" || (touchAction.includes("pan-") && !/auto|scroll/.test(overflow));
}

/** @type {(element: Element) => boolean} */
const hearsPresses = curbcut.remembered((element) => {
  const above = curbcut.parent(element);
  return handles(element, DOWN) || (above !== null && hearsPresses(above));
});

/** One of each kind. @param {string[]} tracking what began to follow the pointer when pressed */
function findSurfaces(tracking) {
  const found = curbcut.subjects().filter((e) => {
    if (curbcut.isPage(e) || curbcut.is(e, "input, select, textarea")) return false;
    if (isDraggable(e) || handles(e, /^(swipe|pan|pinch|gesture)/)) return true;
    if (handles(e, DOWN)) {
      if (handles(e, /move$/) || tracking.includes(curbcut.nameOf(e))) return true;
      const plain = curbcut.is(e, "a, button, [role~=button i]");

      const hears = curbcut.isScoped() && !isNewControl(e) ? handles : reaches;
      if (!plain && hears(e, /^(mouse|pointer|touch)(move|up|end)$/)) return true;
    }
    return hearsPresses(e) && (isSlider(e) || hasGrip(e));
  });
  // A list or a track is tried by the items or the thumb in it.
  const grips = found.filter((e) => isDraggable(e) || isSlider(e) || hasGrip(e));
  const holders = new Set(grips.flatMap((grip) => curbcut.chain(grip).slice(1)));
  const { body } = document;
  const swiped =
    body &&
    curbcut.inScope(body) &&
    reaches(body, /^touchstart$/) &&
    reaches(body, /^touch(move|end)$/);
  return [...fewAlike(found.filter((e) => !holders.has(e))), ...(swiped ? [body] : [])];
}

/** Java: `GestureProcedure.Survey`. */
export const survey = () =>
  curbcut.whileStill(() => ({
    anything_to_try: pressables().length > 0 || findSurfaces([]).length > 0,
    sliders: nativeSliders(),
    drop_zones: dropZones(),
  }));

const dropTargets = () => handling(/^(drop|dragover)$/).filter((e) => !curbcut.isPage(e));

/** Other places where the element, or the item that it is the handle of, may go. @param {Element} element */
function destinations(element) {
  const zones = curbcut.visible(dropTargets().filter((zone) => !zone.contains(element)));
  const peers = curbcut
    .chain(element)
    .slice(0, 4)
    .flatMap((item) => {
      const alike = [...(item.parentElement?.children ?? [])].filter(
        (e) => e !== item && e.localName === item.localName && e.classList[0] === item.classList[0],
      );
      return curbcut.visible(alike).slice(0, 2).slice(-1);
    });
  return [...new Set([...zones.slice(0, 1), ...zones.slice(-1), ...peers.slice(0, 2)])];
}

/** The strokes worth trying; none if it is covered. @param {Element} element @returns {PlannedStroke[]} */
function strokesFor(element) {
  if (!aimInPlace(element)) return [];
  const { width } = element.getBoundingClientRect();
  const reach = width < HANDLE_PX ? 120 : Math.min(REACH_PX, Math.max(160, width * 0.6));
  /** @type {(way: string, across: number, down: number, onto?: string | null) => PlannedStroke} */
  const stroke = (way, across, down, onto = null) => ({ input: "mouse", way, across, down, onto });
  const onto = (curbcut.isPage(element) ? [] : destinations(element))
    .map(curbcut.nameOf)
    .map((place) => stroke(`onto ${place}`, 0, 0, place));
  if (isDraggable(element)) return onto;
  const straight = [
    stroke("left", -reach, 0),
    stroke("right", reach, 0),
    stroke("down", 0, 200),
    stroke("up", 0, -200),
  ];
  const all =
    !curbcut.isPage(element) && reaches(element, /^\w+down$/) ? [...straight, ...onto] : [];
  if (reaches(element, /^(touchstart|pointerdown|swipe|pan|gesture)/)) {
    if (reaches(element, /^touch/) || width >= HANDLE_PX) {
      for (const way of straight) all.push({ ...way, input: "touch" });
    }
    if (width >= HANDLE_PX) all.push({ ...stroke("apart", 90, 0), input: "pinch" });
  }
  return all;
}

/**
 * Java: `Gestures.Surface`.
 * @param {string[]} tracking what began to follow the pointer when pressed
 * @param {number} most how many get strokes
 */
export const listSurfaces = (tracking, most) =>
  curbcut
    .whileStill(() => findSurfaces(tracking))
    .map((element, index) => {
      chains.set(curbcut.nameOf(element), curbcut.chain(element));
      return {
        element: curbcut.identify(element),
        frame: curbcut.frame?.owner ?? "",
        dragged: isDraggable(element) || isSlider(element),
        invites: !curbcut.isPage(element) && (hasGrip(element) || handles(element, /move$/)),
        freehand:
          curbcut.is(element, "canvas") ||
          (curbcut.is(element, "svg") && FREEHAND.test(contextOf(element))),
        strokes: index < most && curbcut.isVisible(element) ? strokesFor(element) : [],
      };
    });

/** The surface, or the like one that has taken its place, as when a chart is drawn anew. @param {string} name */
export function surfaceNamed(name) {
  const [first, ...above] = chains.get(name) ?? [];
  const holder = above.find((e) => e.isConnected);
  if (!holder || first.isConnected) return curbcut.named(name);
  const isAlike = (/** @type {Element} */ e) =>
    e.localName === first.localName && e.classList[0] === first.classList[0];
  return (
    curbcut
      .walk(holder)
      .find((e) => e !== holder && isAlike(e) && curbcut.isVisible(e) && aimInPlace(e)) ?? null
  );
}

const nativeSliders = () =>
  fewAlike(curbcut.subjects("input[type=range]").filter(curbcut.isLive)).map(curbcut.identify);

/** The places that take drops from outside the page. Java: `Gestures.DropZone`. */
function dropZones() {
  if (curbcut.all("[draggable=true]").length > 0) return [];
  return curbcut
    .visible(curbcut.outermost(dropTargets().filter(curbcut.inScope)))
    .filter((zone) => !curbcut.is(zone, "input, textarea, [contenteditable]"))
    .map((zone) => ({
      element: curbcut.identify(zone),
      file_picker: curbcut.all("input[type=file]").length > 0,
      control_beside: curbcut
        .walk(curbcut.parent(zone) ?? zone)
        .some((e) => curbcut.is(e, curbcut.NATIVE) || handles(e, /^click$/)),
      takes_files: handles(zone, /^drop$/) && handling(/^dragstart$/).length === 0,
    }));
}
