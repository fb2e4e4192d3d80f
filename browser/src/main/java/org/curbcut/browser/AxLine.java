package org.curbcut.browser;

/**
 * A node of the accessibility tree, in reading order.
 *
 * @param selector the exact selector of its element; for text, of the nearest element above it
 */
public record AxLine(int depth, String selector, AxNode node) {}
