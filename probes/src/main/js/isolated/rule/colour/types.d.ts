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


