package org.curbcut.browser;

/**
 * How a tab loads its page. Once the page has arrived, its clock is held.
 *
 * @param prelude script for the page's own world, to run in each frame before the page's
 * @param pastModal whether to close a modal dialog that the page opens as it loads
 * @param clockHeld whether the clock is held from the start, so that none of the page's time passes
 * @param dark whether the visitor prefers the dark colour scheme
 * @param width of the window; 0 for that of the page's display
 */
public record Opening(
    String prelude, boolean pastModal, boolean clockHeld, boolean dark, int width) {
  /** As a visitor meets the page. */
  public static final Opening PLAIN = new Opening("", false, false);

  public Opening(String prelude, boolean pastModal, boolean clockHeld) {
    this(prelude, pastModal, clockHeld, false, 0);
  }

  public Opening withPastModal(boolean past) {
    return new Opening(prelude, past, clockHeld, dark, width);
  }

  public Opening inDarkScheme() {
    return new Opening(prelude, pastModal, clockHeld, true, width);
  }

  public Opening atWidth(int other) {
    return new Opening(prelude, pastModal, clockHeld, dark, other);
  }
}
