/** Text that is read in one go: the inline content of a block, up to the next block. */
interface Run {
  element: Element;
  text: string;
}


/** Text that assistive technology can reach from a link without leaving it. */
interface LinkContext {
  source: "description" | "sentence" | "paragraph" | "list item" | "row header" | "column header";
  text: string;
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

