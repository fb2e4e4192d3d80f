/** Text in one colour and size. */
interface StyledText {
  element: Element;
  part: string;
  text: string;
  style: CSSStyleDeclaration;
  rects: () => DOMRect[];
}

/** The colours of text where its contrast is least. */
interface TextPaint {
  foreground: Rgba;
  background: Rgba;
  ratio: number;
  /** Whether they are the same throughout. */
  even: boolean;
}

