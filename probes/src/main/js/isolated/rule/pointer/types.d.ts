/** One thing that input changed. Java passes these back unread. */
interface Change {
  /** The element's name; empty for an outcome that belongs to no element. */
  name: string;
  /**
   * `fewer`, `more`, `order` or `text` of its content; `value`, `scroll`, `pixels` or `focus`;
   * `@attribute`; `style property`; or `navigation`, `message`, `request` or `sound`.
   */
  aspect: string;
}

/** Records what input changes; recorder.js defines it. */
interface Recorder {
  /** Stops the page's slow clocks, and learns what still changes with no input. */
  calibrate(): Promise<void>;
  /** Disregards these changes from now on. */
  ignore(changes: Change[]): void;
  start(): void;
  /** How things differ from the start, once the page has answered. The recording goes on. */
  read(): Promise<Change[]>;
  /** Starts, acts and reads. */
  of(action: () => unknown): Promise<Change[]>;
  /** Whether the page has begun to listen for pointer movement since the start. */
  isTracking(): boolean;
  /** Whether the second effect does what the first does. */
  same(wanted: Change[], got: Change[]): boolean;
  /** As the end of a sentence that begins "It". */
  describe(changes: Change[]): string;
}

/** Finds and works controls as a pointer does; hand.js defines it. */
interface Hand {
  /** The event types that each element of this frame handles; the root stands for the window. */
  heard: Map<Element, Set<string>>;
  hears(element: Element, types: RegExp): boolean;
  /** The first few of each group of elements that are built and handled alike. */
  fewOfEach(elements: Element[], most: number): Element[];
  /** What a control is called. */
  label(element: Element): string;
  /** Its name and classes, and the text of the block that it is in. */
  context(element: Element): string;
  /** Everything that may answer a click, shown or not. */
  clickables(): Element[];
  /** Scrolls to the element, and finds where a pointer meets it; null if hidden or covered. */
  aim(element: Element): { x: number; y: number; hit: Element } | null;
  /** Sends pointer and mouse events, by default at the middle of the element. */
  send(element: Element, types: string, at?: { x: number; y: number }): void;
  /** Clicks, or gives a list or a number field another value. */
  operate(element: Element, at?: { x: number; y: number }): void;
  /** Whether the word lists can be trusted here. */
  isEnglish(): boolean;
  /** Looks for the same effect among the controls, nearest first, and in what they open. */
  findEqual(wanted: Change[], near: Element | null): Promise<Equal | null>;
}

/** A control that may do what a gesture or a movement did. */
interface Equal {
  how: string;
  /** False if it was hidden, or led to another page. */
  certain: boolean;
}

