/** An image file with several frames. */
interface AnimatedPicture {
  element: Element;
  address: string;
  /** Of all its repeats; may be infinite. */
  seconds: number;
  /** Shows each frame with its time in milliseconds; false if there were too many. Null for a drawing. */
  play: ((show: (frame: CanvasImageSource, at: number) => void) => Promise<boolean>) | null;
}

/** Counts flashes in a series of frames. */
interface FlashMeter {
  /** Adds a frame, and says whether it differs from the last. */
  add(frame: CanvasImageSource, at: number): boolean;
  /** How many changes have been large enough to be half a flash. */
  swings: number;
  /** Whether the frames are shown large enough for that. */
  large: boolean;
  /** Set once the thresholds are passed. */
  excess: { flashes: number; area: number; red: boolean } | null;
}

/** Something that goes on by itself, and that a control should stop. */
interface Ongoing {
  element: Element;
  /** How long to watch, in milliseconds, before believing that it has stopped. */
  patience: number;
  /** Whether it has gone on since a time. */
  goesOn(since: number): boolean;
  stoppedBy?: HTMLElement;
  /** Whether there were more controls than could be tried on it. */
  controlsLeft?: boolean;
}

/** Something that moves, blinks or updates. The members are those of Java's `Mover`. */
interface Mover extends Ongoing {
  cause: string;
  seconds: number;
  changes?: number;
  subtle?: boolean;
  ended?: boolean;
}

/** How the page changed at one time. */
interface Moment {
  at: number;
  appeared: TextChange[];
  vanished: TextChange[];
  /** Controls that came into view. */
  offered: HTMLElement[];
  /** Controls that went out of view, and whether each had been there from the start. */
  withdrawn: { element: Element; lineage: Element[]; original: boolean }[];
  disabled: Element[];
  cleared: Element[];
  /** Where the page tried to go. */
  destination: string | null;
}

/** Text that came or went. The lineage is its element and that element's ancestors, as they were. */
interface TextChange {
  element: Element;
  lineage: Element[];
  text: string;
}

/** An ability that a timer has taken away. The time counts from the start of the watch. */
interface Loss {
  at: number;
  element: Element;
  kind: string;
  detail: string;
  sure: boolean;
  lineage: Element[];
}
