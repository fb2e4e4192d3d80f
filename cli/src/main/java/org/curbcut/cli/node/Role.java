package org.curbcut.cli.node;

import java.util.List;
import java.util.Locale;
import org.curbcut.core.message.Topics;

/**
 * A job that a node can do. Its name is also that of its channel, thread pool and consumer group.
 */
public enum Role {
  DISPATCHER,
  WORKER,
  SCORER;

  List<String> topics(Topics topics) {
    return this == WORKER ? List.of(topics.tasks()) : List.of(topics.runs(), topics.verdicts());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
