package org.curbcut.browser;

import com.fasterxml.jackson.databind.JsonNode;

/** One document of a tab, as {@link Tab#frames} last saw it. */
public final class Frame {
  private final Tab tab;
  private final World world;

  Frame(Tab tab, World world) {
    this.tab = tab;
    this.world = world;
  }

  /** The selector of the element that holds this frame; empty for the top document. */
  public String owner() {
    return world.owner();
  }

  /** As {@link Tab#call}, in this frame. */
  public JsonNode call(Script script, String function, Object... arguments) {
    return tab.drive(page -> world.call(script, function, arguments));
  }

  /** Whether the frame has been removed, or holds another document now. */
  public boolean isGone() {
    return !tab.drive(page -> page.worlds().all()).contains(world);
  }
}
