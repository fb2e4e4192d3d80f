package org.curbcut.browser;

/**
 * How a tab opens its page, each time that it loads it.
 *
 * @param prelude script for the page's own world, to run in each frame before the page's
 * @param pastModal whether to close a modal dialog that the page opens as it loads
 */
public record Opening(String prelude, boolean pastModal) {
  /** As a visitor meets the page. */
  public static final Opening PLAIN = new Opening("", false);
}
