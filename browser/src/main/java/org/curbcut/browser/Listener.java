package org.curbcut.browser;

/**
 * An event listener that the page has added, by script or by attribute.
 *
 * @param target the element's selector; or {@code window} or {@code document}, after the frame's
 *     selector and {@code >>>} if it is in a frame. A shadow root's listeners count as its host's
 * @param source the start of the handler's code; page text
 */
public record Listener(String target, String type, boolean capture, String source) {}
