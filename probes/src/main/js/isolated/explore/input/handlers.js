// What each element answers, whether by its own listeners or through a framework.

import * as curbcut from "curbcut";

/** A root that listens for this many types is a framework's, and says nothing about the page. */
const EVERY_TYPE = 40;

/** The root element stands for the window. @type {Map<Element, {types: string[], code: string}> | null} */
let handlers = null;

function findHandlers() {
  const delegated = curbcut.delegatedTypes();
  const found = new Map([...delegated].map(([e, types]) => [e, { types: [...types], code: "" }]));
  for (const element of curbcut.listening(/./)) {
    const own = curbcut.listenersOf(element);
    const types = new Set(own.map(({ type }) => type));
    const isRoot = types.size >= EVERY_TYPE && element !== document.documentElement;
    if (isRoot && delegated.size > 0) continue;
    delegated.get(element)?.forEach((type) => types.add(type));
    // Inline handlers of one kind differ in their arguments.
    const code = own.map(({ source }) => source.replace(/\d+|'[^']*'|"[^"]*"/g, "")).join();
    found.set(element, { types: [...types], code });
  }
  return found;
}

const known = () => (handlers ??= findHandlers());

/** @param {Element} element @param {RegExp} types */
export const handles = (element, types) =>
  known()
    .get(element)
    ?.types.some((type) => types.test(type)) ?? false;

/** Whether it or an ancestor handles any of the types. @param {Element} element @param {RegExp} types */
export const reaches = (element, types) => curbcut.chain(element).some((e) => handles(e, types));

/** @param {RegExp} types */
export const handling = (types) => [...known().keys()].filter((e) => handles(e, types));

/** The first few of each group of elements that are built and handled alike. @param {Element[]} elements */
export const fewAlike = (elements, most = 1) =>
  curbcut.fewOfEach(
    elements,
    (e) => {
      const { types, code } = known().get(e) ?? {};
      const mark = e.getAttribute("class") ?? curbcut.read(e, "id").replace(/\d+/g, "");
      return [e.localName, mark, e.getAttribute("role"), code, types, curbcut.isRendered(e)].join();
    },
    most,
  );
