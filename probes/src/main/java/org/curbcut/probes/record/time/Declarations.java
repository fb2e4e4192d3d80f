package org.curbcut.probes.record.time;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What a document's markup announces, with no time passing.
 *
 * @param selfStarting carousels and the like that are marked to move by themselves
 * @param blinks what asks the browser to blink it, which Chromium does not do
 * @param unloadedPictures images that may be animated, and did not load
 */
public record Declarations(
    Element body,
    String text,
    @Nullable Refresh refresh,
    List<Element> selfStarting,
    List<Element> blinks,
    List<Element> unloadedPictures,
    List<EmbeddedPlayer> embeddedPlayers,
    List<DormantRule> dormantRules) {

  /** The {@code meta} refresh that a browser obeys. */
  public record Refresh(Element element, long seconds, boolean redirects) {}

  /** A player from elsewhere that is set to start by itself. */
  public record EmbeddedPlayer(Element element, boolean muted) {}

  /** A style rule that changes colours over three times a second, and animates nothing at rest. */
  public record DormantRule(Element element, String selector) {}
}
