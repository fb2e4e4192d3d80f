/** Visible text between two breaks, which blocks, `br` and preserved newlines make. It may wrap. */
interface Line {
  /** With white space collapsed. */
  text: string;
  /** As typed, with its runs of spaces where they are shown. */
  raw: string;
  /** The text nodes that are not blank. */
  nodes: Text[];
  block: Element;
  /** The innermost element around all of the text. */
  holder: Element;
  /** The smallest font size, in pixels. */
  size: number;
  /** Whether all of it is bold. */
  bold: boolean;
  /** Whether it is shown in capitals. */
  capitals: boolean;
  /** How many characters lie outside links and buttons. */
  plain: number;
  /** Whether a field shares the line. */
  fielded: boolean;
  /** A picture that comes before the text. */
  picture: Element | null;
  /** The place in reading order, on the scale of `start`. */
  at: number;
}

/** A frame as a sighted reader takes it in. */
interface Outline {
  /** CSS for what takes input. */
  FIELD: string;
  /** Rendered elements, in reading order. */
  elements: Element[];
  lines: Line[];
  /** The font size that most of the text has. */
  bodySize: number;
  /** Where an element starts and ends in reading order; NaN if it is not displayed. */
  start(element: Element): number;
  end(element: Element): number;
  /** The index of the first line at or after a place. */
  indexAt(place: number): number;
  /** The lines that start inside an element. */
  within(element: Element): Line[];
  rect(line: Line): DOMRect;
  /** The heading that assistive technology finds at or around an element. */
  headingOf(element: Element): Element | null;
  /** Whether the first cells look like headers of the others, by weight or background. */
  standOut(cells: Element[], others: Element[]): boolean;
}


/** An element whose markup may not match what is seen. */
interface Doubt {
  element: Element;
  text: string;
  /** The text that follows it. */
  next?: string;
  /** What was measured, each in a few words. */
  doubts: string[];
}
