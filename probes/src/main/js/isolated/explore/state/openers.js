// Finds what a visitor could use to reveal something, however it is built.

import * as curbcut from "curbcut";
import { findTriggers } from "../hover/triggers.js";
import { isShape } from "./content.js";
import { isUnshown } from "./shown.js";

const PRESS = /^(click|(mouse|pointer)(down|up)|touch(start|end))$/;
const HOVER = /^(mouse|pointer)(over|enter|move)$/;
const TICKED = "input:is([type=checkbox i], [type=radio i])";
/** What the browser itself may open something for. */
const NATIVELY = `summary, [popovertarget], [commandfor], ${TICKED}`;
const SCRIPTED = `a, button, input:is([type=button i], [type=submit i], [type=image i]), ${curbcut.WIDGET}`;
/** What says that it opens something. */
const PROMISING =
  "details:not([open]) > summary, [popovertarget], [commandfor], [aria-expanded=false i]," +
  " [aria-haspopup]:not([aria-haspopup=false i], [aria-expanded=true i]), [role~=tab i]:not([aria-selected=true i])";
const TEXT_FIELD =
  "input:is(:not([type]), [type=text i], [type=email i], [type=search i], [type=tel i], [type=url i], [type=password i]):read-write";
const BUTTON = "button, [role~=button i], input[type=button i]";

/** @param {Element} element */
const labelOf = (element) =>
  curbcut.cut(
    (element instanceof HTMLOptionElement
      ? element.label
      : curbcut.text((element instanceof HTMLInputElement && element.labels?.[0]) || element)) ||
      (element.getAttribute("aria-label") ??
        element.getAttribute("title") ??
        element.getAttribute("value") ??
        ""),
    40,
  );

/** @param {Element} element */
function showsHand(element) {
  const above = curbcut.parent(element);
  return (
    getComputedStyle(element).cursor === "pointer" &&
    !(above && getComputedStyle(above).cursor === "pointer") &&
    !curbcut.closest(element, "label, select, input, option")
  );
}

/** A backdrop, or the root of an application, answers clicks for other reasons. @param {Element} element */
function fillsScreen(element) {
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
}

/** Whether it links to something hidden, which `:target` or a script may show. @param {Element} element */
function linksToHidden(element) {
  const id = /^#(.+)/.exec(element.getAttribute("href") ?? "")?.[1];
  const target = id && document.getElementById(id);
  return Boolean(target && isUnshown(target) && target.hasChildNodes());
}

/** The label of a hidden checkbox is the only way to it. @param {Element} element */
const ticksHidden = (element) =>
  element instanceof HTMLLabelElement &&
  element.control !== null &&
  curbcut.is(element.control, TICKED) &&
  !curbcut.isVisible(element.control);

/** @param {HTMLOptionElement} option */
const listKindOf = (option) => curbcut.kindOf(option.closest("select") ?? option);

/** A listener further up may tell buttons apart by their words. @param {Element} element */
const isHeardAbove = (element) =>
  curbcut.is(element, BUTTON) && curbcut.chain(element).some((e) => handles(e, PRESS));

/**
 * Java: `Opener`.
 * @param {Element} element @param {string} action
 * @param {{promises?: boolean, handled?: boolean, styled?: boolean}} facts
 */
const opener = (element, action, { promises = false, handled = false, styled = false }) => ({
  step: {
    action,
    selector: curbcut.nameOf(element),
    label: curbcut.isPage(element) ? "" : labelOf(element),
  },
  // A chart's marks have generated names, and one handler between them.
  kind:
    action +
    (element instanceof SVGElement
      ? element.localName + element.getAttribute("class")
      : curbcut.kindOf(element) + (element instanceof HTMLOptionElement ? listKindOf(element) : "")
    ).toWellFormed(),
  promises,
  handled,
  styled,
  drawn: element instanceof SVGElement,
  // These hide other things, which may be openers too.
  last:
    action === "SUBMIT" ||
    curbcut.is(element, "[role~=tab i]") ||
    curbcut.destination(element) !== null,
});

/** @param {boolean} scripted whether the page has any handler */
function clickOpeners(scripted) {
  return curbcut.subjects().flatMap((element) => {
    if (curbcut.isPage(element) || !curbcut.isLive(element)) return [];
    if (element instanceof HTMLSelectElement) {
      const heard = curbcut.chain(element).some((e) => handles(e, /^(change|input)$/));
      const options = heard && curbcut.isVisible(element) ? [...element.options] : [];
      return options
        .filter((option) => !option.selected && !option.disabled)
        .map((option) => opener(option, "SELECT", { handled: true }));
    }
    const handled = handles(element, PRESS);
    const promises = curbcut.is(element, PROMISING) || linksToHidden(element);
    const leaves =
      curbcut.destination(element) !== null && !/^#/.test(element.getAttribute("href") ?? "");
    const tried =
      promises ||
      handled ||
      curbcut.is(element, NATIVELY) ||
      ticksHidden(element) ||
      (scripted &&
        (leaves ? isMarked(element) : curbcut.is(element, SCRIPTED) || showsHand(element)));
    return tried && curbcut.isVisible(element) && !fillsScreen(element)
      ? opener(element, "CLICK", {
          promises,
          handled: (handled && !leaves) || ticksHidden(element) || isHeardAbove(element),
        })
      : [];
  });
}

/** @type {Map<Element, Set<string>> | undefined} */
let delegated;

/** @param {Element} element @param {RegExp} types */
const handles = (element, types) =>
  curbcut.listenersOf(element, types).length > 0 ||
  [...(delegated?.get(element) ?? [])].some((type) => types.test(type));

/** A listener further up needs a mark to know its elements by. @param {Element} element */
const isMarked = (element) =>
  element.getAttributeNames().some((name) => /^(data-|title$|aria-describedby$)/.test(name));

/** A click gives focus too, so what is clicked needs no trial of that. @param {Set<Element>} clicked */
function pointingOpeners(clicked) {
  return findTriggers(true)
    .filter(({ element, by, styled }) =>
      by === "hover"
        ? styled || handles(element, HOVER) || isMarked(element)
        : !clicked.has(element) && (styled || handles(element, /^focus/) || isMarked(element)),
    )
    .map(({ element, by, styled }) => opener(element, by.toUpperCase(), { styled }));
}

/** Empty fields whose scripts may suggest values, or complain of one. Those with a format come first. */
function typingOpeners() {
  const fields = /** @type {HTMLInputElement[]} */ (curbcut.subjects(TEXT_FIELD))
    .filter((field) => field.value === "" && curbcut.isLive(field) && curbcut.isVisible(field))
    .sort((a, b) => Number(a.type === "text") - Number(b.type === "text"));
  /** @param {string} action @param {(field: HTMLInputElement) => boolean} isHeard */
  const tried = (action, isHeard) =>
    fields.filter(isHeard).map((field) => opener(field, action, { handled: true }));
  return [
    ...tried("TYPE", (field) => handles(field, /^(input|keyup|change)$/)),
    ...tried(
      "SUBMIT",
      (field) =>
        handles(field, /^(blur|focusout|invalid)$/) ||
        (field.form !== null && handles(field.form, /^(submit|focusout)$/)),
    ),
  ];
}

/** A script may pin something to the window once the page is scrolled. */
function scrollOpeners() {
  const root = document.documentElement;
  const isWorthIt =
    !curbcut.isScoped() &&
    !curbcut.frame &&
    handles(root, /^scroll$/) &&
    root.scrollHeight > innerHeight;
  return isWorthIt ? [opener(root, "SCROLL", {})] : [];
}

/** Those in the scope. @param {boolean} grown whether scripts have added elements to it */
export function findOpeners(grown) {
  const scripted =
    curbcut.listening(/./).length > 0 ||
    document.querySelector("a[href^='javascript:' i]") !== null;
  if (scripted && (grown || !delegated)) delegated = curbcut.delegatedTypes();
  return curbcut.whileStill(() => {
    const clicks = clickOpeners(scripted);
    const mayPoint =
      !curbcut.isScoped() ||
      curbcut.subjects().some((element) => handles(element, HOVER)) ||
      curbcut
        .scopeRoots()
        .some((root) => curbcut.walk(root).some((e) => isUnshown(e) && !isShape(e)));
    const clicked = new Set(clicks.flatMap(({ step }) => curbcut.named(step.selector) ?? []));
    return [
      ...scrollOpeners(),
      ...typingOpeners(),
      ...clicks,
      ...(mayPoint ? pointingOpeners(clicked) : []),
    ];
  });
}
