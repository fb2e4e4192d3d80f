/** Text that is read in one go: the inline content of a block, up to the next block. */
interface Run {
  element: Element;
  text: string;
  /** The element whose style most of it is seen in. */
  styled?: Element;
}

/** One line of a question's list. */
interface Listed extends Run {
  /** Whether its selector is given. By default it is where that and the list are short. */
  cited?: boolean;
}

interface Link {
  element: Element;
  name: string;
  /** Empty where a script decides. */
  destination: string;
}

/** Text that assistive technology can reach from a link without leaving it. */
interface LinkContext {
  source: "description" | "paragraph" | "list item" | "cell" | "row header" | "column header";
  /** The part to show to a judge. */
  text: string;
  /** All the words that it adds to the link's name. */
  words: string[];
}

/** A kind of personal data that a field may ask for. */
interface Purpose {
  /** The autocomplete token to suggest. */
  token: string;
  /** The tokens that will do. */
  accepts: RegExp;
  /** Matches a label that asks for this and nothing else. */
  label: RegExp;
}
