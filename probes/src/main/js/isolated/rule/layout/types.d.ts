/** What the rules for the layout at rest share. */
declare namespace Layout {
  /** An item before those that are alike have been merged. */
  interface Finding {
    element: Element;
    check: string;
    /** Whether it is a violation rather than a candidate. */
    sure: boolean;
    message: string;
    facts?: Record<string, unknown>;
  }

  /** Something that a pointer can press, with the areas of its labels. */
  interface Target {
    element: Element;
    areas: Edges[];
    layer: Element;
  }

  /** An unbroken stretch of one block's text, or a form field. */
  interface Block {
    element: Element;
    /** The element that holds its first words. */
    lead: Element;
    text: string;
    box: Edges;
    field: boolean;
  }

}
