/** The page as the focus probes watch it; stage.js defines it. */
interface Stage {
  /** CSS for what the markup calls a dialog. */
  DIALOG: string;
  /** The document and its shadow roots, as of `watch`. */
  roots: (Document | ShadowRoot)[];
  /** How many mutations there have been since `watch`. */
  mutations: number;
  /** Elements that were added or given text since this was last cleared. */
  grown: Set<Element>;
  watch(): void;
  /** Moves animations on, which stand still otherwise; says whether one came to its end. */
  skip(milliseconds: number): boolean;
  /** Lets the page finish its answer to the last input, running `timers` between frames. */
  rest(timers?: () => unknown): Promise<void>;
  /** The element and its flat-tree ancestors, nearest first. */
  chain(element: Element): Element[];
  /** The nearest element that holds both. */
  common(one: Element, other: Element): Element;
  /** What Tab can reach now, by the markup, in document order. */
  stops(root?: Element): HTMLElement[];
  /** What lies at a point of the viewport, topmost first, as seen from an element's tree. */
  stack(from: Element, x: number, y: number): Element[];
  /** The alpha of a computed colour. */
  alpha(colour: string): number;
  /** How a message names an element. */
  label(element: Element): string;
  /** What elements that a template stamped out have in common. */
  likeness(element: Element): string;
  /** The dialog, declared or not, that now blocks the rest of the page. */
  modal(): Element | null;
  /** The controls that may close a dialog, the likeliest first. */
  closers(dialog: Element): HTMLElement[];
}

/** The walk so far; walk.js defines it. */
interface Trail {
  /** Each stop once, in the order in which Tab came to them. */
  stops: HTMLElement[];
  /** Stops that did not follow from the one before, as when a dialog had to be closed. */
  breaks: Set<Element>;
  items: Reported[];
}

/** A focused element whose indicator is to be judged. Java: `Subject`. */
interface Subject {
  element: Described;
  /** Its number among the kinds of stop in this frame. */
  kind: number;
  visible: boolean;
  caret: boolean;
  /** It has, unclipped, the ring that the browser draws. */
  browser_ring: boolean;
  /** The colours of an unclipped outline and of the plain ground under it, as 0xRRGGBB. */
  outline: number | null;
  ground: number | null;
}

/** Focus indicators; rings.js defines it. */
interface Rings {
  /** Notes the outlines that controls have without focus. */
  begin(): void;
  /** The element that has focus, unless one of its kind has been seen. */
  subject(element: HTMLElement): Promise<Subject | null>;
}

/** Content that lies over the focused element; covers.js defines it. */
interface Covers {
  /** Reports the element if it is hidden, and says whether it is. */
  check(element: HTMLElement, key: string): Promise<boolean>;
}
