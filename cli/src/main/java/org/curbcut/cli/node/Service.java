package org.curbcut.cli.node;

import java.time.Duration;
import org.curbcut.dispatcher.sweep.ModelOffer;
import org.jspecify.annotations.Nullable;

/**
 * What the operator of a serving node has chosen.
 *
 * @param offer null if no model was listed: the API then offers none, and a worker calls any
 * @param grace how long tasks in flight may take once the node is told to stop
 */
public record Service(@Nullable ModelOffer offer, Duration grace, boolean jsonLogs) {
  public static final Service USUAL = new Service(null, Duration.ofSeconds(20), false);
}
