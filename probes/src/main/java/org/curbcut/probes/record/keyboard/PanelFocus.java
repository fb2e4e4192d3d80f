package org.curbcut.probes.record.keyboard;

import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * Where focus went as a button opened a dialog or menu, and as that closed again.
 *
 * @param next where focus was on opening if that is in the panel, else after one Tab
 * @param entered whether focus was in the panel within a few stops
 * @param leak the key that took focus behind a modal panel, and where to
 * @param closedBy the key or control that closed it; empty if nothing did, or it was not tried
 * @param afterClosing where focus then was
 */
public record PanelFocus(
    Panel panel,
    Place next,
    boolean entered,
    @Nullable Leak leak,
    String closedBy,
    @Nullable Place afterClosing) {

  /** Whether focus went straight in, stayed off the page behind, and came back to the opener. */
  public boolean isOrderly() {
    return next.zone() == Zone.PANEL
        && leak == null
        && (afterClosing == null || afterClosing.zone() == Zone.OPENER);
  }

  /**
   * What a button brought up.
   *
   * @param modal it blocks the rest of the page
   * @param popup it is a dialog or a floating menu, and not merely more of the page
   * @param menu arrow keys may be the way into it
   * @param adjacent no stop lies between it and its opener in the markup
   */
  public record Panel(
      Element opener,
      String selector,
      boolean modal,
      boolean popup,
      boolean menu,
      boolean adjacent,
      int stops) {}

  public enum Zone {
    PANEL,
    OPENER,
    /** A stop that was there before the panel opened. */
    PAGE,
    OTHER,
    NOWHERE
  }

  /**
   * Where focus is.
   *
   * @param distance in stops from the opener, for the zone {@code PAGE}
   */
  public record Place(Zone zone, String label, int distance) {}

  public record Leak(String key, Place place) {}
}
