/** Text that is read in one go: the inline content of a block, up to the next block. */
interface Run {
  element: Element;
  text: string;
}

/** Helpers for reading a page's words; prose.js defines them. */
interface Prose {
  /** The words of a text, in lower case and without accents. */
  words(text: string): string[];
  /** Whether `part` occurs in `whole`, unbroken and in order. */
  holds(whole: string[], part: string[]): boolean;
  /** The rendered text of this frame, less code. An element that `apart` accepts has its own runs. */
  runs(apart?: (element: Element) => boolean): Run[];
  /** The primary code of this frame's language: as declared, unless the text shows otherwise. */
  language(): string;
  /** The element beside a field that looks like its label, though nothing ties the two. */
  labelBeside(field: Element): Run | null;
  /** The last heading before an element, within that many of its ancestors. */
  headingBefore(element: Element, levels: number): Element | null;
}

/** Text that assistive technology can reach from a link without leaving it. */
interface LinkContext {
  source: "description" | "sentence" | "paragraph" | "list item" | "row header" | "column header";
  text: string;
}

/** What link-facts.js finds out about a link. */
interface LinkFacts {
  /** `empty` names say nothing anywhere; `thin` ones give an action or format but no subject. */
  vagueness(link: Element): "empty" | "thin" | null;
  /** Whether the lists of vague words cover a language. */
  covers(language: string): boolean;
  /** Empty where script decides. */
  destination(link: Element): string;
  /** Only what says more than the link's name. */
  context(link: Element): LinkContext[];
}

/** A kind of personal data that a field may ask for. */
interface Purpose {
  /** The autocomplete token to suggest. */
  token: string;
  /** The tokens that will do. */
  accepts: RegExp;
  /** Matches a label that asks for this and nothing else. */
  exactly: RegExp;
  /** Matches a label that mentions it. */
  loosely: RegExp;
  /** Whether it is about a person even in a form that asks nothing else. */
  personal: boolean;
}

