package org.curbcut.probes.engine;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.curbcut.browser.Tab;
import org.curbcut.probes.explore.ExploredPage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs the processor time of each step, browser included, if the logger {@code org.curbcut.parts}
 * is at debug.
 */
final class PartTimes {
  private static final Logger LOG = LoggerFactory.getLogger("org.curbcut.parts");

  private PartTimes() {}

  /** The figure holds while a browser runs one page, as it does under {@code --method probes}. */
  static <T> T measure(String step, ExploredPage page, Supplier<T> work) {
    if (!LOG.isDebugEnabled()) {
      return work.get();
    }
    long start = System.nanoTime();
    long thread = threadTime();
    Optional<Duration> before = page.open().map(Tab::browserTime);
    T result = work.get();
    Duration browser =
        page.open()
            .map(tab -> tab.browserTime().minus(before.orElse(tab.browserTime())))
            .orElse(Duration.ZERO);
    LOG.debug(
        "part={} elapsed={} browser={} thread={}",
        step,
        Duration.ofNanos(System.nanoTime() - start).toMillis(),
        browser.toMillis(),
        Duration.ofNanos(threadTime() - thread).toMillis());
    return result;
  }

  private static long threadTime() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}
