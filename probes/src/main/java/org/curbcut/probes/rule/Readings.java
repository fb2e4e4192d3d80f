package org.curbcut.probes.rule;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;

/** Calls scripts that only read the page. */
public final class Readings {
  private static final Script SCRIPT = Script.of(Readings.class, "rule/reading");

  private Readings() {}

  /** As {@link Tab#callEverywhere}, within {@code curbcut.whileStill}. */
  public static List<JsonNode> everywhere(
      Tab tab, Script script, String function, Object... arguments) {
    return tab.callEverywhere(SCRIPT, "read", script.module(), function, List.of(arguments));
  }
}
