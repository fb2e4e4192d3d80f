package org.curbcut.probes.rule;

import java.util.List;
import org.curbcut.core.evidence.Observation;

/**
 * The other members of a page's site.
 *
 * @param surveys one for each member that was read
 * @param unread how many failed to load, or lay beyond the limit
 */
public record Peers(List<Observation> surveys, int unread) {
  public static final Peers NONE = new Peers(List.of(), 0);
}
