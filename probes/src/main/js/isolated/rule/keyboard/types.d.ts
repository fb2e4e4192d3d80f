/** What the keyboard probes' scripts share; controls.js defines it. */
interface Controls {
  /** CSS for the ARIA roles of widgets that have one Tab stop and arrow keys inside. */
  COMPOSITE: string;
  /** In the flat tree, nearest first. */
  ancestors(element: Element): Element[];
  /** Whether it is the root or the body. */
  isPage(element: Element): boolean;
  /** The selector that the element had when first seen, so that it keeps one name as the DOM changes. */
  name(element: Element): string;
  /** The element of that name; null if it is gone. */
  named(name: string): HTMLElement | null;
  describe(element: Element): Described;
  /** The same for elements that one template made, so that trying one speaks for the rest. */
  kind(element: Element): string;
  /** The modal dialog that is open in this frame. */
  modal(): Element | null;
  /** Where a link leads, unless only a script gives it a meaning. */
  destination(element: Element): string | null;
  /** Runs the timers that input has started, here and in frames, calling back before each. */
  hurry(before?: () => void): Promise<void>;
  /** As `hurry`, and also skips to the end of transitions. */
  finish(before?: () => void): Promise<void>;
  nextFrame(): Promise<void>;
}

