package org.curbcut.repair;

import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.repair.fixer.MarkedPage;
import org.curbcut.repair.source.Edit;

/** What a page's Content Security Policy, from its header or its markup, lets a fix use. */
record ContentPolicy(boolean allowsStyles, boolean allowsHandlers) {
  /** This changes the page for a moment. */
  static ContentPolicy of(Tab tab) {
    return Json.MAPPER.convertValue(
        tab.call(MarkedPage.MARKS, "contentPolicy"), ContentPolicy.class);
  }

  /** Why the browser would ignore one of these edits, and what to do instead. */
  Optional<String> objection(List<Edit> edits) {
    for (Edit edit : edits) {
      if (!allowsStyles && edit instanceof Edit.Addition added && added.tag().equals("style")) {
        return Optional.of(
            "The page's Content Security Policy blocks a style element. Make this change in a"
                + " style sheet of the site: "
                + added.text());
      }
      if (!allowsHandlers
          && edit instanceof Edit.Attribute set
          && set.name().startsWith("on")
          && set.value() != null) {
        return Optional.of(
            "The page's Content Security Policy blocks code in an attribute. Put this code in a"
                + " listener, in a script of the site.");
      }
    }
    return Optional.empty();
  }
}
