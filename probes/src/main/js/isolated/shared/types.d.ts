/** Red, green and blue from 0 to 255, and opacity from 0 to 1. */
type Rgba = number[];

/** A style rule, with any nesting resolved. */
interface SheetRule {
  root: Document | ShadowRoot;
  selector: string;
  rule: CSSStyleRule;
  /** The media queries around it, joined. */
  media: string;
  /** Whether those held when the sheets were read. */
  inForce: boolean;
}


/** What the backgrounds of an element and its ancestors add up to. */
interface Surface {
  /** One colour, or samples along a gradient. */
  colours: Rgba[];
  /** False if a picture, filter or the like makes `colours` a guess. */
  known: boolean;
  /** As `known`, but for pictures that keep clear of text, such as underlines. */
  knownUnderText: boolean;
  /** Whether a filter or the like changes all that is drawn here. */
  distorted: boolean;
  /** What the opacity of ancestors does to a colour: it is multiplied by this, and `offset` added. */
  gain: number;
  offset: number[];
  /** The elements whose backgrounds show, the lowest first. */
  holders: Element[];
}



/** A row of shapes that stand on one baseline as letters do, in the pixels that were read. */
interface Row extends Box {
  /** An estimate, since letters can touch. */
  letters: number;
  /** Whether the shapes are as varied, as thin and as close together as only writing is. */
  sure: boolean;
}


/** What the pixels of a picture show. */
interface Look {
  /** None at all; some shapes that may be letters; or rows that certainly are. */
  lettering: "none" | "possible" | "certain";
  rows: number;
  letters: number;
  /** The height of the tallest row, as a share of the picture's. */
  size: number;
  /** The share of the picture's edges that lie in its rows. */
  share: number;
  /** The share of the picture that is neither smooth paper nor in a row. */
  artwork: number;
  /** The main colours, commonest first. What is transparent has no opacity. */
  palette: Rgba[];
  /** For each row, the colour of its letters and that behind them; null if that is uneven. */
  inks: ({ ink: Rgba; paper: Rgba } | null)[];
}


/** A picture on the page. */
interface Shown {
  element: Element;
  width: number;
  height: number;
  /** Its alternative, or the name of what it stands for. */
  name: string;
  /** Null if its pixels cannot be had. */
  look: Look | null;
}



declare namespace Layout {
  /** A rectangle in the frame's client coordinates. */
  interface Edges {
    left: number;
    top: number;
    right: number;
    bottom: number;
  }

  interface Grid<T> {
    add(box: Edges, value: T): void;
    /** All that may come within `margin` of the box. */
    near(box: Edges, margin?: number): Set<T>;
  }

}

