/** Content that hover or focus has revealed. */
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
  /** Equal for triggers of which one speaks for the rest. */
  kind: string;
  /** Some others of its kind. */
  alike: HTMLElement[];
}
