// Finds what may be swiped, pinched or dragged, and watches it while that is done.

import * as curbcut from "curbcut";
import { controls } from "../keyboard/controls.js";
import { hand } from "./hand.js";
import { recorder } from "./recorder.js";

const START = /^(mousedown|pointerdown|touchstart)$/;
const GRIP = /^(grab|move|all-scroll|.*-resize)$/;
const FREEHAND = /\b(sign(ature)?|draw\w*|sketch\w*|paint\w*|handwrit\w*|whiteboard)\b/i;
/** Anything narrower is a handle, which is dragged and not swiped. */
const HANDLE_PX = 60;
const REACH_PX = 320;

/** @param {Element} element */
const isDraggable = (element) =>
  curbcut.is(element, "[draggable=true]") &&
  (!curbcut.is(element, "a, img") || [...hand.heard.keys()].some((e) => hand.hears(e, /^drop$/)));

/** @param {Element} element */
const isSlider = (element) => curbcut.is(element, "[role~=slider i]:not(input)");

/** @param {Element} element @param {RegExp} types */
const reaches = (element, types) =>
  [element, ...controls.ancestors(element)].some((e) => hand.hears(e, types));

/** Styled as something to take hold of. @param {Element} element */
const hasGrip = (element) => {
  const { cursor, touchAction } = getComputedStyle(element);
  const above = curbcut.parent(element);
  if (GRIP.test(cursor)) return !above || getComputedStyle(above).cursor !== cursor;
  return /none|pan-/.test(touchAction);
};

/** One of each kind. @param {string[]} tracking what began to follow the pointer when pressed */
export function surfaces(tracking) {
  const root = document.documentElement;
  const pressable = [...hand.heard.keys()].some((e) => hand.hears(e, START));
  const found = curbcut.walk().filter((e) => {
    if (controls.isPage(e) || curbcut.is(e, "input, select, textarea")) return false;
    if (isDraggable(e) || hand.hears(e, /^(swipe|pan|pinch|gesture)/)) return true;
    if (!pressable) return false;
    if (hand.hears(e, START)) {
      if (hand.hears(e, /move$/) || tracking.includes(controls.name(e))) return true;
      const plain = curbcut.is(e, "a, button, [role~=button i]");
      if (!plain && reaches(e, /^(mouse|pointer|touch)(move|up|end)$/)) return true;
    }
    return (isSlider(e) || hasGrip(e)) && reaches(e, START);
  });
  // A list or a track is tried by the items or the thumb in it.
  const grips = found.filter((e) => isDraggable(e) || isSlider(e) || hasGrip(e));
  const inner = found.filter((e) => !grips.some((grip) => grip !== e && e.contains(grip)));
  const page = [root, document.body].filter(Boolean);
  const swiped = [/^touchstart$/, /^touch(move|end)$/].every((types) =>
    page.some((e) => hand.hears(e, types)),
  );
  return [...hand.fewOfEach(inner, 1), ...(swiped && document.body ? [document.body] : [])].map(
    (element) => ({
      element: controls.describe(element),
      shown: curbcut.isVisible(element),
      dragged: isDraggable(element) || isSlider(element),
      invites: !controls.isPage(element) && (hasGrip(element) || hand.hears(element, /move$/)),
      freehand: curbcut.is(element, "canvas, svg") && FREEHAND.test(hand.context(element)),
    }),
  );
}

const dropTargets = () =>
  [...hand.heard.keys()].filter((e) => !controls.isPage(e) && hand.hears(e, /^(drop|dragover)$/));

/** What needs no trial: native sliders, and places to drop files. */
export function dropZones() {
  const native = "The browser's own slider also takes a click on its track.";
  const items = hand
    .fewOfEach(curbcut.all("input[type=range]").filter(curbcut.isLive), 1)
    .map((range) => curbcut.pass(range, "2.5.7", "native-slider", native));
  if (curbcut.all("[draggable=true]").length > 0) return items;
  const picker = curbcut.all("input[type=file]").length > 0;
  for (const zone of hand.fewOfEach(dropTargets().filter(curbcut.isVisible), 1)) {
    if (curbcut.is(zone, "input, textarea, [contenteditable]")) continue;
    const clickable = curbcut
      .walk(curbcut.parent(zone) ?? zone)
      .some((e) => curbcut.is(e, curbcut.NATIVE) || hand.hears(e, /^click$/));
    const [report, message] = picker
      ? [curbcut.pass, "It takes dropped files, and the page has a file picker too."]
      : !clickable && /\b(files?|upload|photos?|images?)\b/i.test(zone.textContent)
        ? [curbcut.violation, "It takes dropped files, and has no file picker or other control."]
        : [curbcut.candidate, "It takes drops. Unknown: whether a click can do the same."];
    items.push(report(zone, "2.5.7", "drop-zone", message));
  }
  return items;
}

/** Other places where the element, or the item that it is the handle of, may go. @param {Element} element */
const destinations = (element) => {
  const zones = dropTargets().filter((zone) => !zone.contains(element) && curbcut.isVisible(zone));
  const peers = [element, ...controls.ancestors(element).slice(0, 3)].flatMap((item) =>
    [...(item.parentElement?.children ?? [])]
      .filter((e) => e !== item && e.localName === item.localName && curbcut.isVisible(e))
      .filter((e) => e.classList[0] === item.classList[0])
      .slice(0, 2)
      .slice(-1),
  );
  return [...new Set([...zones.slice(0, 1), ...zones.slice(-1), ...peers.slice(0, 2)])];
};

/**
 * The strokes worth trying, in the coordinates of this frame's viewport; none if it is covered.
 * @param {string} name
 */
export function strokes(name) {
  const element = controls.named(name);
  const from = element && hand.aim(element);
  if (!element || !from) return [];
  const { width } = element.getBoundingClientRect();
  const reach = width < HANDLE_PX ? 120 : Math.min(REACH_PX, Math.max(160, width * 0.6));
  /** @param {string} way @param {number} x @param {number} y */
  const to = (way, x, y) => ({
    way,
    from: { x: from.x, y: from.y },
    to: {
      x: Math.min(Math.max(x, 2), innerWidth - 2),
      y: Math.min(Math.max(y, 2), innerHeight - 2),
    },
  });
  const onto = (controls.isPage(element) ? [] : destinations(element)).map((place) => {
    const box = place.getBoundingClientRect();
    return to(`onto ${controls.name(place)}`, box.x + box.width * 0.6, box.y + box.height * 0.75);
  });
  const straight = [
    to("left", from.x - reach, from.y),
    to("right", from.x + reach, from.y),
    to("down", from.x, from.y + 200),
    to("up", from.x, from.y - 200),
  ];
  const ways = isDraggable(element) ? onto : [...straight, ...onto];
  /** @type {{way: string, from: {x: number, y: number}, to: {x: number, y: number}, input: string}[]} */
  const all = [];
  if (isDraggable(element) || (!controls.isPage(element) && reaches(element, /^\w+down$/))) {
    all.push(...ways.map((way) => ({ ...way, input: "mouse" })));
  }
  if (!isDraggable(element) && reaches(element, /^(touchstart|pointerdown|swipe|pan|gesture)/)) {
    const touched = reaches(element, /^touch/) || width >= HANDLE_PX ? straight : [];
    all.push(...touched.map((way) => ({ ...way, input: "touch" })));
    if (width >= HANDLE_PX) all.push({ ...to("apart", from.x + 90, from.y), input: "pinch" });
  }
  const origin = curbcut.box(new DOMRect());
  return all.map((stroke) => ({ ...stroke, origin }));
}

/** @type {{held: Element, small: boolean, text: string, places: string[], box: DOMRect} | null} */
let stroke = null;
const mover = new MutationObserver(() => moves++);
let moves = 0;

/** @param {string} name */
export function beginStroke(name) {
  const element = controls.named(name);
  const held = (element && hand.aim(element)?.hit) ?? document.documentElement;
  const small = (element?.getBoundingClientRect().width ?? 0) < HANDLE_PX;
  const text = curbcut.squeeze(held.textContent);
  stroke = { held, small, text, places: [], box: held.getBoundingClientRect() };
  getSelection()?.removeAllRanges();
  mover.observe(document, { subtree: true, attributeFilter: ["style", "transform", "cx", "x"] });
  recorder.start();
}

/** Notes how things stand part of the way along. */
export async function sample() {
  await controls.nextFrame();
  if (!stroke) return;
  stroke.box = stroke.held.getBoundingClientRect();
  stroke.places.push(`${moves} ${stroke.box.x} ${stroke.box.y}`);
}

/** What the stroke did; `follows` if something kept up with the pointer, `snaps` if it then sprang. */
export async function endStroke() {
  await controls.nextFrame();
  const changes = (await recorder.read()).filter(({ name, aspect }) => {
    // Scrolling that the browser offers is not the page's own gesture.
    const element = aspect === "scroll" ? controls.named(name) : null;
    if (!element) return !/^(focus|request|@data-.*)$/.test(aspect);
    return !controls.isPage(element) && getComputedStyle(element).overflowX === "hidden";
  });
  if (!stroke) return null;
  const { held, small, text, places, box } = stroke;
  const now = held.getBoundingClientRect();
  const did = (/** @type {string} */ aspect) => changes.some((c) => c.aspect === aspect);
  const stays = held.isConnected || (text !== "" && document.body.innerText.includes(text));
  const carried = did("order") || (did("fewer") && did("more") && stays);
  return {
    changes,
    effect: recorder.describe(changes),
    follows: new Set(places).size === places.length || did("pixels"),
    snaps: Math.hypot(now.x - box.x, now.y - box.y) > 8 && !small && !carried,
    carried,
    drawn: changes.every((change) => change.aspect === "pixels"),
  };
}

/**
 * Looks for clicks that do what a stroke did: along it, at both its ends, or on a control.
 * @param {string} name
 * @param {Change[]} wanted
 * @param {{from: {x: number, y: number}, to: {x: number, y: number}}} path
 * @returns {Promise<Equal | null>}
 */
export async function equalOfStroke(name, wanted, { from, to }) {
  const element = controls.named(name);
  if (!element || !hand.aim(element)) return null;
  const tree = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  /** @param {{x: number, y: number}} at @param {string} more */
  const tap = (at, more = "") => {
    const hit = tree.elementFromPoint(at.x, at.y);
    if (!hit || (hit !== element && curbcut.closest(hit, "button, a[href]"))) return;
    hand.operate(hit, at);
    if (more) hand.send(hit, more, at);
  };
  const along = { x: from.x + (to.x - from.x) * 0.3, y: from.y + (to.y - from.y) * 0.3 };
  /** @type {[string, () => unknown][]} */
  const taps = [
    ["a click where the drag would go", () => tap(along)],
    ["a double click on it", () => tap(along, "click dblclick")],
    [
      "a click on it, then one where it is to go",
      async () => {
        // A handle may set its own position again when pressed, which moves nothing.
        const first = await recorder.of(() => tap(from));
        if (!isSlider(element) && first.some((c) => /^(fewer|order)$/.test(c.aspect))) return;
        recorder.start();
        tap(to);
      },
    ],
  ];
  for (const [how, act] of taps) {
    if (recorder.same(wanted, await recorder.of(act))) return { how, certain: true };
  }
  return hand.findEqual(wanted, controls.isPage(element) ? null : element);
}
