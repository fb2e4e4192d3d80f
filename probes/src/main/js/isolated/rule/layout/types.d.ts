/** What the layout probes' scripts share. */
declare namespace Layout {
  /** A rectangle in the frame's client coordinates. */
  interface Edges {
    left: number;
    top: number;
    right: number;
    bottom: number;
  }

  /** The span of one axis in which content can be seen, and the element that sets each end. */
  interface Limit {
    from: number;
    to: number;
    fromBy: Element;
    toBy: Element;
  }

  /** What an element's ancestors do to it. */
  interface Setting {
    x: Limit;
    y: Limit;
    /** The nearest box that scrolls or is pinned. Boxes of different layers slide past each other. */
    layer: Element;
    /** The nearest fixed or sticky box. */
    pinned: Element | null;
    /** The nearest box below the root that scrolls sideways. */
    scroller: Element | null;
  }

  /** A text node or a form field, as it is laid out. */
  interface Run extends Setting {
    node: Node;
    element: Element;
    text: string;
    /** Its place in the flat tree. */
    index: number;
    size: number;
    /** The ink of each line, clipped or not. */
    lines: Edges[];
    /** The share of the ink that scrolling can bring on screen. */
    shown: number;
    /** What hides it or cuts it. */
    lostTo: Element | null;
    /** Whether it is cut at the side rather than at the top or bottom. */
    sideways: boolean;
    /** Rotated or vertical, so that its rectangles say little of where its letters are. */
    askew: boolean;
    /** The nearest box that paints a background. */
    ground: Panel | null;
  }

  /** A box that hides what is behind it. It holds the runs from `first` up to `end`. */
  interface Panel {
    element: Element;
    box: Edges;
    layer: Element;
    first: number;
    end: number;
    /** Its colour; null for a picture. */
    colour: string | null;
    ground: Panel | null;
  }

  /** One frame at one size and spacing. */
  interface Survey {
    runs: Map<Node, Run>;
    panels: Panel[];
    /** The controls that are on show. */
    controls: Set<Element>;
    /** The positioned boxes that are displayed, and whether each lies over the whole window. */
    veils: Map<Element, boolean>;
    /** The text that the style sheets generate on the root and the body. */
    generated: string;
    /** How far each box that is rotated has been turned, in degrees. */
    turns: Map<Element, number>;
  }

  /** An item before those that are alike have been merged. */
  interface Finding {
    element: Element;
    check: string;
    /** Whether it is a violation rather than a candidate. */
    sure: boolean;
    message: string;
    facts?: Record<string, unknown>;
  }

  /** Something that a pointer can press, with the areas of its labels. */
  interface Target {
    element: Element;
    areas: Edges[];
    layer: Element;
  }

  /** An unbroken stretch of one block's text, or a form field. */
  interface Block {
    element: Element;
    /** The element that holds its first words. */
    lead: Element;
    text: string;
    box: Edges;
    field: boolean;
  }

  interface Grid<T> {
    add(box: Edges, value: T): void;
    /** All that may come within `margin` of the box. */
    near(box: Edges, margin?: number): Set<T>;
  }

  interface Shared {
    // shapes.js
    /** How far two boxes overlap on each axis; negative for a gap. */
    overlap(a: Edges, b: Edges): { x: number; y: number };
    union(boxes: Edges[]): Edges;
    grid<T>(): Grid<T>;
    isDataTable(table: Element): boolean;
    /** Whether its role, class or id calls it a carousel or the like. */
    isCarousel(element: Element): boolean;
    /** The element and its ancestors below the body, nearest first. */
    lineage(element: Element, limit?: number): Element[];
    quote(text: string): string;
    /** Items, one for each kind of element that a check found; a pass if there are none. */
    report(criterion: string, findings: Finding[], passed?: string): Reported[];
    // survey.js
    survey(): Survey;
    // losses.js
    losses(before: Survey, after: Survey, when: string): Finding[];
    // collisions.js
    collisions(before: Survey, after: Survey, when: string): Finding[];
    // reflow.js
    overflows(narrow: Survey): Finding[];
    crowding(short: Survey): Finding[];
    // orientation.js
    /** The style rules that depend on the shape of the window. */
    orientedRules(): CSSStyleRule[];
    /** Each pair is a portrait view and a landscape one. */
    locks(pairs: [Survey, Survey][]): Finding[];
    // targets.js
    targets(listening: string[]): Target[];
    // blanks.js
    blanks(element: Element): Finding[];
    // columns.js
    columns(blocks: Block[]): Finding[];
  }
}

