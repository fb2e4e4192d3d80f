package org.curbcut.browser;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The modal dialog of a tab's top document, which hides the rest of the page from every probe. */
public final class Modal {
  private static final Script SCRIPT = Script.of(Modal.class, "modal");
  private static final int MAX_BUTTONS = 4;

  private Modal() {}

  /** The selector of the one that is open. */
  public static Optional<String> open(Tab tab) {
    return Optional.ofNullable(tab.call(SCRIPT, "openModal").textValue());
  }

  /** Those of the exact selectors whose elements are known to lie outside the dialog. */
  public static Set<String> outside(Tab tab, String modal, List<String> selectors) {
    return tab.call(SCRIPT, "outside", modal, selectors)
        .valueStream()
        .map(JsonNode::asText)
        .collect(Collectors.toSet());
  }

  /** Closes it as a visitor would, with Escape or one of its buttons, if that can be done. */
  static void dismiss(Tab tab) {
    tab.input().press("Escape");
    tab.settle();
    Set<String> tried = new HashSet<>();
    while (tried.size() < MAX_BUTTONS) {
      Optional<String> next =
          tab.call(SCRIPT, "closers")
              .valueStream()
              .map(JsonNode::asText)
              .filter(tried::add)
              .findFirst();
      if (next.isEmpty()) {
        break;
      }
      tab.input().click(next.get());
      Arrival.hurry(tab);
      tab.settle();
    }
    tab.input().movePointer(-1, -1);
    tab.call(World.SUPPORT, "forgetFocus");
    tab.takeIncidents();
  }
}
