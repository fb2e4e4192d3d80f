/** Red, green and blue from 0 to 255, and opacity from 0 to 1. */
type Rgba = number[];

/** A style rule that is in force, with any nesting resolved. */
interface Ruling {
  root: Document | ShadowRoot;
  selector: string;
  rule: CSSStyleRule;
}

/** Colour arithmetic, and the reading of styles; paints.js defines it. */
interface Paints {
  /** Any CSS colour. What is no colour is transparent. */
  parse(css: string): Rgba;
  /** The colours in a value such as a gradient or a shadow. */
  within(css: string): Rgba[];
  over(top: Rgba, under: Rgba): Rgba;
  ratio(one: Rgba, other: Rgba): number;
  /** A ratio cut to two decimals, so that a failing one never reads as its threshold. */
  shown(ratio: number): number;
  hex(colour: Rgba): string;
  /** The greatest difference in any one channel. */
  distance(one: Rgba, other: Rgba): number;
  /** The everyday name of the hue; empty for greys. */
  hue(colour: Rgba): string;
  /** Whether two colours differ in hue, and too little in lightness to be told apart without it. */
  hueOnly(one: Rgba, other: Rgba): boolean;
  /** The colours of the borders, outline and sharp shadows that a style draws. */
  lines(style: CSSStyleDeclaration): Rgba[];
  /** The styles of those of `::before` and `::after` that are drawn. */
  pseudos(element: Element): CSSStyleDeclaration[];
  rules(): Ruling[];
  /** What a rule gives an element for the first of these properties that it sets. */
  declared(rule: CSSStyleRule, element: Element, ...properties: string[]): string;
  /** As `querySelectorAll`; empty if the selector is malformed. */
  select(root: ParentNode, css: string): Element[];
  /** Whether the names on or just around an element call it a logo. */
  isLogo(element: Element): boolean;
}

/** What the backgrounds of an element and its ancestors add up to. */
interface Surface {
  /** One colour, or samples along a gradient. */
  colours: Rgba[];
  /** False if a picture, filter or the like makes `colours` a guess. */
  known: boolean;
  /** Whether a filter or the like changes all that is drawn here. */
  distorted: boolean;
  /** What the opacity of ancestors does to a colour: it is multiplied by this, and `offset` added. */
  gain: number;
  offset: number[];
  /** The elements whose backgrounds show, the lowest first. */
  holders: Element[];
}

/** What lies behind things, where styles alone prove it; backdrops.js defines it. */
interface Backdrops {
  /** Inside an element, its own background included. Null stands for the bare canvas. */
  inside(element: Element | null): Surface;
  /** A surface after a box with this style is laid on it. */
  cover(under: Surface, style: CSSStyleDeclaration): Surface;
  /** A colour as it comes out on a surface, over one of its `colours`. */
  paint(surface: Surface, colour: Rgba, under?: Rgba): Rgba;
  /** Whether `inside(element)` is all that is painted at these places, but for what `own` draws. */
  isClear(element: Element, rects: DOMRect[], own?: Element): boolean;
  /** To be called when styles have changed. */
  forget(): void;
}

/** A box, shape, glyph or small picture that is drawn as part of a control or graphic. */
interface Mark {
  element: Element;
  kind: "box" | "shape" | "glyph" | "picture";
  width: number;
  height: number;
  /** As painted. */
  fills: Rgba[];
  lines: Rgba[];
  /** False if it has a paint that could not be read. */
  known: boolean;
}

/** The greatest contrast among some colours. */
interface Contrast {
  ratio: number;
  colour: Rgba;
  against: Rgba;
}

/** marks.js defines it. */
interface Marks {
  /** What an element and all inside it draw, other than words; the largest first. */
  of(root: Element): Promise<Mark[]>;
  colours(marks: Mark[]): Rgba[];
  best(colours: Rgba[], against: Rgba[]): Contrast;
  /** Whether it shows words or numbers, as opposed to symbols. */
  hasWords(element: Element): boolean;
  /** The first of each set of elements that have the same markup, colours and backdrop. */
  distinct(elements: Element[]): Element[];
  /** The 1.4.11 item for a contrast. With a `doubt`, one that is too low is only a candidate. */
  report(element: Element, check: string, what: string, found: Contrast, doubt: string): Reported;
  /** The doubt to report if the colours of marks, or of what is around them, are not proven. */
  doubt(root: Element, marks: Mark[]): string;
}

