package org.curbcut.probes.explore.state;

import java.util.Set;
import org.curbcut.probes.record.Content;

/**
 * Something that a visitor may be able to reveal, and that was not inspected.
 *
 * @param what a noun phrase
 * @param content what it holds, or may hold
 */
public record Unopened(String what, Set<Content> content) {}
