package org.curbcut.repair.source;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change to the source. A {@code mark} names an element, as {@link PageSource} numbers them. */
public sealed interface Edit {
  /** The attribute by which a style rule gives an element a new colour. */
  String COLOUR = "data-colour";

  /** Edits with the same slot are either equal or in conflict. */
  Object slot();

  /** The element that it needs to find in the source. */
  default int mark() {
    return PageSource.ROOT;
  }

  /** Sets an attribute to plain text, or removes it if {@code value} is null. */
  record Attribute(int mark, String name, @Nullable String value) implements Edit {
    @Override
    public Object slot() {
      return List.of(mark, name);
    }
  }

  /** Replaces an element's content with plain text. */
  record Text(int mark, String text) implements Edit {
    @Override
    public Object slot() {
      return List.of(mark, "#content");
    }
  }

  /** Puts an element's content inside a span, for a role that the element itself cannot take. */
  record Heading(int mark, int level) implements Edit {
    @Override
    public Object slot() {
      return List.of(mark, "#content");
    }
  }

  /** Adds an element with plain text at the end of the head, or else at the start of the body. */
  record Addition(boolean inHead, String tag, Map<String, String> attributes, String text)
      implements Edit {
    /** A style sheet. It must be our own text, in ASCII and with no character to escape. */
    public static Addition style(String css) {
      return new Addition(true, "style", Map.of(), css);
    }

    @Override
    public Object slot() {
      return this;
    }
  }
}
