declare namespace Layout {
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
    overlays: Map<Element, boolean>;
    /** The text that the style sheets generate on the root and the body. */
    generated: string;
    /** How far each box that is rotated has been turned, in degrees. */
    turns: Map<Element, number>;
  }

  /** Text that has gone, and the controls that seem to be there to bring it back. */
  interface Fold {
    change: Change;
    runs: Run[];
    openers: Element[];
  }

  /** What has become of an element. The other fields are those of the Java record `LayoutChange.TYPE`. */
  interface Change {
    type: string;
    element: Element;
    [field: string]: unknown;
  }
}
