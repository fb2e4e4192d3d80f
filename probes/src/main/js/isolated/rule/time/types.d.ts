/** The isolated world's end of page-clock.js; clock.js defines it. Times are in milliseconds. */
interface PageClock {
  now: number;
  /** How many timers have run. */
  ticks: number;
  /** Messages of alerts and confirmations, which were accepted. */
  dialogs: { text: string; at: number }[];
  /** Players that were told to play, in the document or not. */
  played: Set<HTMLMediaElement>;
  stoppedMarquees: Set<Element>;
  /** Whether Web Audio or synthetic speech can be heard. */
  isSynthesizing(): boolean;
  /** Hears of the changes to the DOM after each timer. */
  listeners: Set<(records: MutationRecord[]) => void>;
  observe(): void;
  /**
   * Runs timers up to a time, or until `stop` holds after one of them. In a hurry, timers that have
   * repeated very often are run more and more rarely.
   */
  run(until: number, stop?: () => boolean, hurry?: boolean): Promise<void>;
  /** Lets promises and frameworks finish what has been started. */
  flush(): Promise<void>;
  animations(): Animation[];
  /** Skips to the end of transitions and of animations that last five seconds at most. */
  finishShort(): void;
}

/** An image file with several frames. */
interface AnimatedPicture {
  element: Element;
  address: string;
  /** Of all its repeats; may be infinite. */
  seconds: number;
  /** Shows each frame with its time in milliseconds; false if there were too many. */
  play(show: (frame: CanvasImageSource, at: number) => void): Promise<boolean>;
}

/** pictures.js defines it. */
interface AnimatedPictures { find(): Promise<AnimatedPicture[]>; addressOf(e: Element): string }

/** Counts flashes in a series of frames. */
interface FlashMeter {
  /** Adds a frame, and says whether it differs from the last. */
  add(frame: CanvasImageSource, at: number): boolean;
  /** How many changes have been large enough to be half a flash. */
  swings: number;
  /** Set once the thresholds are passed. */
  excess: { flashes: number; area: number; red: boolean } | null;
}

/** luminance.js defines it. */
interface FlashMeters {
  /** The least area, in CSS pixels, whose flashing matters. */
  AREA: number;
  /** For frames that are shown at this size. */
  create(width: number, height: number): FlashMeter;
}

/** flashes.js defines it. */
interface FlashWatch {
  notice(records: MutationRecord[]): void;
  /** Reads the canvases, and returns those that have changed. */
  readCanvases(): Element[];
  noticeAnimations(): void;
  /** Whether something flickers that has not been filmed. */
  isDue(): boolean;
  startFilm(): void;
  /** Adds a screenshot and moves time on; false when the film is complete. */
  addShot(png: string): Promise<boolean>;
  report(): Promise<Reported[]>;
}

/** Something that goes on by itself, and that a control should stop. */
interface Ongoing {
  element: Element;
  /** How long to watch, in milliseconds, before believing that it has stopped. */
  patience: number;
  /** Whether it has gone on since a time. */
  goesOn(since: number): boolean;
  stoppedBy?: Element;
}

/** switches.js defines it. */
interface PageSwitches {
  operated: boolean;
  /** What can be operated now, less links to other pages. */
  all(): HTMLElement[];
  name(control: Element): string;
  /** The controls whose name or markup has some words. */
  named(words: RegExp): HTMLElement[];
  operate(control: HTMLElement): Promise<void>;
  /** Tries likely controls, and notes in each subject the one that stopped it. */
  tryOn(subjects: Ongoing[], words: RegExp, wait: (ms: number) => Promise<void>): Promise<void>;
}

/** What motion.js and sound.js each define. */
interface Watcher {
  begin(): Promise<void>;
  /** Looks at the page, some milliseconds after the last look. */
  sample(elapsed: number): void;
  /** @param incomplete whether some of the page's scripts did not load */
  report(wait: (ms: number) => Promise<void>, incomplete: boolean): Promise<Reported[]>;
}

type MotionWatch = Watcher & { touch(element: Element): void; isLoader(e: Element): boolean }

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

/** moments.js defines it. */
interface PageMoments {
  log: Moment[];
  /** Elements whose number went down step by step. */
  countdowns(): Element[];
  /** Elements whose text kept changing, but too rarely to be seen in the first half minute. */
  slowUpdates(): Element[];
  begin(): void;
  end(): void;
  /** Logs what has changed since the last look. */
  look(): void;
  /** Takes the page as it is now for granted. */
  rebase(): void;
}

/** limits.js defines it. */
interface LimitWatch { LONGEST: number; report(): Promise<Reported[]> }
