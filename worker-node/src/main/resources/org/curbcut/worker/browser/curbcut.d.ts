/** A rectangle in CSS pixels, from the top left corner of the top document. Java: `Box.of`. */
interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** An element as evidence names it. Java: `Tab.element`. */
interface Described {
  selector: string;
  html: string;
}

/** Where a frame is in the top document, as of the last Java call that listed the frames. */
interface Placement {
  /** The selector of the element that holds the frame; empty for the top document. */
  owner: string;
  /** The frame's viewport. */
  box: Box;
  /** The part of it that is on screen. */
  seen: Box;
  /** Whether the frame's element, and those of the frames around it, are rendered. */
  rendered: boolean;
  /** Whether one of those elements is inert, or inside `aria-hidden="true"`. */
  concealed: boolean;
}

/**
 * The library that every script has in scope. Each frame has its own copy, which sees that frame's
 * document and its shadow roots. Selectors and boxes are nevertheless those of the whole page.
 */
interface Curbcut {
  /** Null in the top document. */
  frame: Placement | null;
  /** Roots that `Element.shadowRoot` hides, by host; filled in when the page has loaded. */
  closedRoots: WeakMap<Element, ShadowRoot>;
  /** The exact selector: it finds this element alone, with ` >>> ` into frames and shadow roots. */
  selector(element: Element): string;
  /** The element of this frame that an exact selector names; null if it is gone. */
  resolve(selector: string): Element | null;
  /** The start of the element's markup, on one line. */
  html(element: Element): string;
  describe(element: Element): Described;
  /** The element's open or closed shadow root. */
  shadowRoot(element: Element): ShadowRoot | null;
  /** Children in the flat tree: shadow content for a host, assigned nodes for a slot. */
  children(node: Node): Node[];
  /** The parent in the flat tree. */
  parent(node: Node): Element | null;
  /** The root (by default the document element) and all below it, in flat-tree order. */
  walk(root?: Element): Element[];
  /** The element itself or its nearest flat-tree ancestor that matches a CSS selector. */
  closest(element: Element, css: string): Element | null;
  /** Whether `inner` is `outer` or lies below it in the flat tree. */
  contains(outer: Element, inner: Node): boolean;
  /** The focused element of this frame, through shadow roots; null if that is just the body. */
  activeElement(): Element | null;
  /** Laid out and not `visibility: hidden`. It may still be transparent, clipped or off the page. */
  isRendered(element: Element): boolean;
  /** Rendered, not transparent, and with more than a pixel that scrolling can bring on screen. */
  isVisible(element: Element): boolean;
  /** The border box of an element, or a client rectangle, in page coordinates. */
  box(target: Element | DOMRectReadOnly): Box;
  /** The overlap of two boxes; without area if there is none. */
  intersect(a: Box, b: Box): Box;
}

declare var curbcut: Curbcut;

/** Navigations that guard.js has cancelled. */
declare var heldNavigations: { url: string; download: boolean }[] | undefined;
