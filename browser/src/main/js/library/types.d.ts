/** A rectangle in CSS pixels, from the top left corner of the top document. Java: `Box.of`. */
interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** An element as evidence names it. Java: `Tab.element`. */
interface Described {
  selector: string;
  html: string;
  /** The origin of its frame, if that is not the page's. */
  third_party?: string;
}

/** Where a frame is in the top document, as of the last Java call that listed the frames. */
interface Placement {
  /** The selector of the element that holds the frame; empty for the top document. */
  owner: string;
  /** The frame's viewport. */
  box: Box;
  /** The part of it that is on screen. */
  seen: Box;
  /** Whether the frame's element, and those of the frames around it, are rendered. */
  rendered: boolean;
  /** Whether one of those elements is inert, or inside `aria-hidden="true"`. */
  concealed: boolean;
}

/** What Chromium tells assistive technology about an element. Java: `AxNode`. */
interface Exposed {
  role: string;
  name: string;
  name_source: string;
  description: string;
  value: string;
  ignored: boolean;
  states: Record<string, string>;
}

/** An item of evidence. Java: `Items.of`. */
interface Reported extends Described {
  kind: "VIOLATION" | "CANDIDATE" | "NOTE" | "PASS";
  criteria: string[];
  check: string;
  message: string;
  facts: Record<string, unknown>;
  impact: "critical" | "serious" | "moderate" | "minor" | null;
}

/** Makes an item. A violation's impact is serious unless given. */
type Reporter = (
  element: Element,
  criteria: string | string[],
  check: string,
  message: string,
  facts?: Record<string, unknown>,
  impact?: Reported["impact"],
) => Reported;

/** Navigations that guard.js has cancelled. */
declare var heldNavigations: { url: string; download: boolean }[] | undefined;
