package org.curbcut.browser;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.curbcut.core.Threads;

/** The threads that watch browsers and answer their requests. */
final class Daemons {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(1, Threads.daemons("watchdog"));
  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(Threads.daemons("browser-io"));

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private Daemons() {}

  static void run(Runnable work) {
    POOL.execute(work);
  }

  /** Runs work on a thread of its own after a delay, unless it is cancelled first. */
  static Future<?> after(Duration delay, Runnable work) {
    return TIMER.schedule(() -> run(work), delay.toMillis(), TimeUnit.MILLISECONDS);
  }
}
