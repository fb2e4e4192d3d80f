/** Content that hover or focus reveals; reveals.js defines it. */
interface Reveals {
  /** Notes what is shown now. */
  mark(trigger: Element): void;
  /** What has appeared since `mark` beside or within the trigger. */
  find(trigger: Element): Popup | null;
  /** The text, picture or control, shown at `mark`, that the popup lies over. */
  covered(popup: Popup, trigger: Element): Element | null;
}

interface Popup {
  /** The element that is the popup, or whose pseudo-element is. */
  element: Element;
  text: string;
  /** Whether it is out of the flow of the page. */
  floats: boolean;
  isShown(): boolean;
  rect(): DOMRect;
}

/** An element that may reveal something. */
interface Trigger {
  element: HTMLElement;
  by: "hover" | "focus";
  /** A style rule says so; otherwise a script might. */
  styled: boolean;
}

/** One trigger of each kind; triggers.js defines it. */
type FindTriggers = (
  listeners: { target: string; type: string; source: string }[],
) => Trigger[];
