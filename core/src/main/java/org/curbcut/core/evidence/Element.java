package org.curbcut.core.evidence;

/**
 * An element of a page. Both fields are page text: escape them wherever they are shown.
 *
 * @param selector finds the element again; {@code >>>} steps into a frame or shadow root
 * @param html the start of the element's markup
 */
public record Element(String selector, String html) {}
