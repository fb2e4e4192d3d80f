package org.curbcut.probes.rule.focus;

import java.util.List;
import java.util.Map;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;

/** Makes the items of the focus rules. */
final class FocusItems {
  private FocusItems() {}

  static Item of(
      Item.Kind kind,
      Element element,
      String criterion,
      String check,
      String message,
      Map<String, Object> facts) {
    Impact impact = kind == Item.Kind.VIOLATION ? Impact.SERIOUS : null;
    return new Item(kind, element, List.of(criterion), check, message, impact, facts, null);
  }
}
