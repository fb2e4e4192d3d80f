/** By key: the element, and the client rectangles of its text as they are now. */
type Subjects = Map<string, { element: Element; rects: () => DOMRect[] }>;

/** What subjects.js has collected. */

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

