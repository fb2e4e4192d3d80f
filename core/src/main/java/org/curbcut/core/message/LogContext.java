package org.curbcut.core.message;

import org.slf4j.MDC;

/** Puts the run and the task of a message on every line that is logged while it is handled. */
final class LogContext {
  private LogContext() {}

  static void enter(Object message) {
    if (message instanceof Task task) {
      MDC.put("run", task.run());
      MDC.put("task", task.id());
    } else if (message instanceof Event event) {
      MDC.put("run", event.run());
    }
  }

  static void leave() {
    MDC.remove("run");
    MDC.remove("task");
  }
}
