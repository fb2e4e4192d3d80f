package org.curbcut.probes.explore.state;

import java.util.Set;
import org.curbcut.probes.record.Content;

/**
 * A hidden part of the page that its markup says can be opened.
 *
 * @param likeness equal for copies
 */
record HiddenPanel(String name, String likeness, Set<Content> content) {}
