package org.curbcut.probes.explore.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.FrameCalls;
import org.curbcut.probes.explore.Slices;

/** An explored page that is ready to tell what input changes. It begins as the page loaded. */
public final class InputPage {
  private static final Script SCRIPT = Script.of(InputPage.class, "explore/input/page");

  private final ExploredPage page;
  private Tab tab;

  public InputPage(ExploredPage page) {
    this.page = page;
    this.tab = begin(page.restored());
  }

  /** Whether the resting page has a listener for any of these types. */
  public static boolean hears(Tab resting, Pattern types) {
    return resting.listeners().stream().anyMatch(l -> types.matcher(l.type()).matches());
  }

  /** Lets scripts that glance at the resting page know its listeners. */
  public static void shareListeners(Tab resting) {
    if (!resting.listeners().isEmpty() && !resting.call(SCRIPT, "knowsListeners").asBoolean()) {
      resting.callEverywhere(SCRIPT, "learnListeners", resting.listeners());
    }
  }

  private static Tab begin(Tab tab) {
    Slices.everywhere(tab, JsonNode.class, SCRIPT, "begin");
    return tab;
  }

  public Tab tab() {
    return tab;
  }

  /** Whether a trial has left a change since the last load. */
  public boolean isAltered() {
    return FrameCalls.anywhere(tab, SCRIPT, "isAltered");
  }

  /** Loads the page again only if it no longer looks as it did. */
  public void restore() {
    tab = begin(page.restored());
  }

  public void reload() {
    tab = begin(page.fresh());
  }

  /** Keeps later procedures from the page if a trial has left a change, which may not show. */
  public void finish() {
    if (isAltered()) {
      page.spoil();
    }
  }
}
