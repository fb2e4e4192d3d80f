/** By key: the element, and the client rectangles of its text as they are now. */
type Subjects = Map<string, { element: Element; rects: () => DOMRect[] }>;

/** What subjects.js has collected. */
declare const subjects: Subjects;

/** Text in one colour and size. */
interface Wording {
  element: Element;
  part: string;
  text: string;
  style: CSSStyleDeclaration;
  rects: () => DOMRect[];
}

/** The colours of text where its contrast is least. */
interface Inked {
  foreground: Rgba;
  background: Rgba;
  ratio: number;
  /** Whether they are the same throughout. */
  even: boolean;
}

/** From computed.js. */
declare function computedColours(text: Wording): Inked | null;
/** From sightings.js. */
declare function locate(keys: string[]): { key: string; boxes: Box[]; veiled: boolean }[];
/** From subjects.js. */
declare function wordingsOf(element: Element): Wording[];
declare function subjectOf(text: Wording, colours: Inked | null): { exempt: boolean };
