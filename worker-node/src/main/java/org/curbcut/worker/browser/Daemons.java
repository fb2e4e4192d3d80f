package org.curbcut.worker.browser;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Background threads that never keep the JVM alive. */
final class Daemons {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, named("watchdog"));
  private static final ExecutorService POOL = Executors.newCachedThreadPool(named("browser-io"));

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private Daemons() {}

  static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(work, "curbcut-" + name);
      thread.setDaemon(true);
      return thread;
    };
  }

  static void run(Runnable work) {
    POOL.execute(work);
  }

  /** Runs work on a thread of its own after a delay, unless it is cancelled first. */
  static Future<?> after(Duration delay, Runnable work) {
    return TIMER.schedule(() -> run(work), delay.toMillis(), TimeUnit.MILLISECONDS);
  }
}
