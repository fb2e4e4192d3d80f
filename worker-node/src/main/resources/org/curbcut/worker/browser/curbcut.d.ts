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
  /** The origin of its frame, if that is not the page's. */
  third_party?: string;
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
interface Curbcut extends Tree, Meaning, Reports {}

/** Finding, naming and placing elements. */
interface Tree {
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

/** What Chromium tells assistive technology about an element. Java: `AxNode`. */
interface Exposed {
  role: string;
  name: string;
  name_source: string;
  description: string;
  value: string;
  ignored: boolean;
  states: Record<string, string>;
}

/** What elements say and do. */
interface Meaning {
  /** CSS for what the browser itself lets a keyboard operate. */
  NATIVE: string;
  /** CSS for the ARIA roles of things that a user operates. */
  WIDGET: string;
  exposed: WeakMap<Node, Exposed>;
  /** As of the last `Tab.shareAccessibility`. An element outside the tree has the role `none`. */
  ax(element: Element): Exposed;
  /** CSS for elements with one of these explicit roles, which spaces separate. */
  withRole(names: string): string;
  /** As `matches`, which a form hides if it has a field of that name. */
  is(element: Element, css: string): boolean;
  /** The matches among `walk(root)`. */
  all(css: string, root?: Element): Element[];
  /** With white space collapsed and trimmed. */
  squeeze(text: string): string;
  /** The rendered text in the flat tree, that for screen readers included. */
  text(node: Node): string;
  /** The part of `text` that can be seen. */
  visibleText(node: Node): string;
  /** The text of the element's own text nodes, rendered or not. */
  ownText(element: Element): string;
  /** Rendered, and not disabled or inert. */
  isLive(element: Element): boolean;
  /** Whether the markup puts the element in the Tab order. */
  isTabbable(element: Element): boolean;
}

/** An item of evidence. Java: `Items.of`. */
interface Reported extends Described {
  kind: "VIOLATION" | "CANDIDATE" | "NOTE" | "PASS";
  criteria: string[];
  check: string;
  message: string;
  facts: Record<string, unknown>;
  impact: "critical" | "serious" | "moderate" | "minor" | null;
}

/** Makes an item. A violation's impact is serious unless given. */
type Reporter = (
  element: Element,
  criteria: string | string[],
  check: string,
  message: string,
  facts?: Record<string, unknown>,
  impact?: Reported["impact"],
) => Reported;

interface Reports {
  /** Measured, and it fails. */
  violation: Reporter;
  /** Needs judgement; the message says what is left to judge. */
  candidate: Reporter;
  /** Measured, and it passes. */
  pass: Reporter;
  /** A fact that settles nothing. */
  note: Reporter;
  /** Page text, shortened for a message or a fact. */
  cut(text: string, length?: number): string;
}

declare var curbcut: Curbcut;

/** Navigations that guard.js has cancelled. */
declare var heldNavigations: { url: string; download: boolean }[] | undefined;
