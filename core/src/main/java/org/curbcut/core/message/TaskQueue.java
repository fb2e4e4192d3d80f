package org.curbcut.core.message;

import java.util.List;

/** The tasks topic, as the dispatcher writes to it. */
public interface TaskQueue {
  /** A task, and the partition that it is to wait in. */
  record Placed(Task task, int partition) {}

  int partitions();

  /** Returns once the tasks are safely queued. */
  void send(List<Placed> tasks);
}
