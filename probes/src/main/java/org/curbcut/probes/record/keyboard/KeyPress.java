package org.curbcut.probes.record.keyboard;

/**
 * What a key did.
 *
 * @param stop where focus was; empty for a key that the page names, which is pressed anywhere
 * @param description the key and its place, in words
 */
public record KeyPress(String stop, String description, Effect effect) {}
