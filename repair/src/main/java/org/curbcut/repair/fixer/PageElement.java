package org.curbcut.repair.fixer;

import java.util.Map;
import org.curbcut.repair.source.Edit;
import org.jspecify.annotations.Nullable;

/** An element of the loaded page. */
public record PageElement(String selector, int mark, String tag, Map<String, String> attributes) {
  /** Empty if it has none. */
  String attribute(String name) {
    return attributes.getOrDefault(name, "");
  }

  Edit setting(String name, @Nullable String value) {
    return new Edit.Attribute(mark, name, value);
  }
}
