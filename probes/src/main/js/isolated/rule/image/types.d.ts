/** A row of shapes that stand on one baseline as letters do, in the pixels that were read. */
interface Row extends Box {
  /** An estimate, since letters can touch. */
  letters: number;
  /** Whether the shapes are as varied, as thin and as close together as only writing is. */
  sure: boolean;
}

/** glyphs.js defines it. */
interface Glyphs {
  /** The rows formed by the pixels on either side of a level, in a plane of one byte a pixel. */
  rows(plane: Uint8Array, width: number, level: number): Row[];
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
  /** The share of the picture that is neither its commonest colour nor in a row. */
  artwork: number;
  /** The main colours, commonest first. What is transparent has no opacity. */
  palette: Rgba[];
  /** For each row, the colour of its letters and that behind them; null if that is uneven. */
  inks: ({ ink: Rgba; paper: Rgba } | null)[];
}

/** lettering.js defines it. */
interface Lettering {
  look(pixels: ImageData): Look;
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

/** pictures.js defines it. */
interface Pictures {
  /** The visible pictures of this frame that have room for a word. */
  all(): Promise<Shown[]>;
  /** Null if the picture did not load. */
  read(address: string, width: number, height: number): Promise<Look | null>;
  /** The address of the first picture in a computed value; else empty. */
  address(css: string): string;
  isLogo(picture: Shown): boolean;
  /** Why a picture's lettering may be exempt or no text at all; empty if it is plainly just words. */
  doubt(picture: Shown, all: Shown[]): string;
}

/** By address and size. It outlives each script, so that probes on one load share the work. */
