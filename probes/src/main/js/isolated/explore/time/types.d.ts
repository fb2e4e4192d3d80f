/** An image file with several frames. */
interface AnimatedPicture {
  element: Element;
  address: string;
  /** Of all its repeats; may be infinite. */
  seconds: number;
  /** Shows each frame with its time in milliseconds; false if there were too many. */
  play(show: (frame: CanvasImageSource, at: number) => void): Promise<boolean>;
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
  appeared: { element: Element; text: string }[];
  vanished: { element: Element; text: string }[];
  /** Controls that came into view. */
  offered: HTMLElement[];
  disabled: Element[];
  cleared: Element[];
  /** Where the page tried to go. */
  destination: string | null;
}
