package org.curbcut.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.PlaywrightException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Resources;
import org.curbcut.core.Settings;
import org.curbcut.core.Threads;
import org.curbcut.core.row.Failure;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One driver, its browser, and the only thread that may talk to them. It is never restarted. */
final class Chromium {
  /** The deadline of work in which no page has a say. */
  static final Duration HOUSEKEEPING = Duration.ofMinutes(1);

  private static final Logger LOG = LoggerFactory.getLogger(Chromium.class);
  private static final AtomicBoolean WARNED = new AtomicBoolean();
  private static final Duration START = Duration.ofMinutes(2);
  private static final List<String> FLAGS =
      Resources.text(Chromium.class, "chromium-flags.txt")
          .lines()
          .filter(line -> line.startsWith("--"))
          .toList();

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Threads.daemons("browser"));
  private final CompletableFuture<Browser> started = new CompletableFuture<>();
  private final Map<Object, CompletableFuture<?>> calls = new ConcurrentHashMap<>();
  private final AtomicInteger tabs = new AtomicInteger();
  private final Map<Long, Duration> processorTimes = new HashMap<>();
  private final Windows windows = new Windows();
  private final Scratch scratch = new Scratch();
  private volatile @Nullable Process driver;
  private volatile @Nullable CompletableFuture<?> current;
  private volatile boolean ended;

  /** Starts in the background, where an interrupted caller cannot leave a process half made. */
  Chromium(Settings settings, Consumer<String> notices) {
    thread.execute(
        () -> {
          try {
            Browser browser = launch(settings, notices);
            // A protocol call never returns once the browser is dead, but this event still arrives.
            browser.onDisconnected(unused -> crashed());
            started.complete(browser);
          } catch (RuntimeException | LinkageError e) {
            started.completeExceptionally(e);
            end();
          }
        });
  }

  private Browser launch(Settings settings, Consumer<String> notices) {
    Path executable = BrowserLocator.ensure(settings, notices);
    Playwright playwright = CachedDriver.start(DriverFiles.unpack(settings), scratch.create());
    driver = CachedDriver.process(playwright);
    if (ended) {
      throw new BrowserLostException(false);
    }
    BrowserType.LaunchOptions options =
        new BrowserType.LaunchOptions()
            .setExecutablePath(executable)
            .setArgs(FLAGS)
            .setTimeout((double) START.toMillis());
    if (BrowserLocator.isRoot()) {
      warnOnce("Chromium's sandbox cannot run as root, so pages run without it.");
    } else {
      try {
        return playwright.chromium().launch(options.setChromiumSandbox(true));
      } catch (PlaywrightException e) {
        warnOnce(
            "Chromium's sandbox cannot start here, so pages run without it: "
                + DriverErrors.describe(e));
      }
    }
    try {
      return playwright.chromium().launch(options.setChromiumSandbox(false));
    } catch (PlaywrightException e) {
      throw new InputException(
          "%s did not start (%s). Set CURBCUT_BROWSER to a working Chromium or Chrome."
              .formatted(executable, DriverErrors.describe(e)),
          e);
    }
  }

  private static void warnOnce(String message) {
    if (!WARNED.getAndSet(true)) {
      LOG.warn("{}", message);
    }
  }

  /** Waits for the start. */
  String version() {
    return await(started).version();
  }

  /**
   * Runs work on the browser's thread. The deadline counts from when the work begins, so waiting
   * behind another page is never held against this one.
   */
  <T> T call(Duration deadline, Function<Browser, T> work) {
    Browser browser = await(started);
    return await(submit(browser, deadline, work));
  }

  /** Runs work after the calls that are waiting, without waiting for it. */
  void later(Runnable work) {
    if (started.isDone() && !started.isCompletedExceptionally()) {
      var unused =
          submit(
              started.join(),
              HOUSEKEEPING,
              browser -> {
                work.run();
                return true;
              });
    }
  }

  private <T> CompletableFuture<T> submit(
      Browser browser, Duration deadline, Function<Browser, T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Object ticket = new Object();
    calls.put(ticket, result);
    var unused = result.whenComplete((value, failure) -> calls.remove(ticket));
    try {
      thread.execute(() -> perform(browser, deadline, work, result));
    } catch (RejectedExecutionException e) {
      result.completeExceptionally(new BrowserLostException(false));
    }
    return result;
  }

  private <T> void perform(
      Browser browser, Duration deadline, Function<Browser, T> work, CompletableFuture<T> result) {
    if (ended) {
      result.completeExceptionally(new BrowserLostException(false));
      return;
    }
    current = result;
    Future<?> watchdog = Daemons.after(deadline, () -> expire(result, deadline));
    try {
      result.complete(work.apply(browser));
    } catch (RuntimeException | Error e) {
      if (ended || isAlive(browser)) {
        result.completeExceptionally(ended ? new BrowserLostException(false) : e);
      } else {
        crashed();
      }
    } finally {
      watchdog.cancel(false);
    }
  }

  private void crashed() {
    if (!ended) {
      ended = true;
      CompletableFuture<?> suspect = current;
      if (suspect != null) {
        suspect.completeExceptionally(new BrowserLostException(true));
      }
      Daemons.run(this::end);
    }
  }

  /** Asks the browser itself: news of its death can arrive after the error that it caused. */
  private static boolean isAlive(Browser browser) {
    try {
      browser.newBrowserCDPSession().detach();
      return true;
    } catch (RuntimeException e) {
      return false;
    }
  }

  private void expire(CompletableFuture<?> result, Duration deadline) {
    if (!result.isDone()) {
      ended = true;
      result.completeExceptionally(
          new InspectionException(
              Failure.PAGE,
              "The page did not answer within %d s (--page-timeout)."
                  .formatted(deadline.toSeconds()),
              null));
      end();
    }
  }

  private static <T> T await(CompletableFuture<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InspectionException(Failure.BROWSER, "Interrupted while using the browser.", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof InputException setUp) {
        throw new InspectionException(Failure.BROWSER, String.valueOf(setUp.getMessage()), setUp);
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  Windows windows() {
    return windows;
  }

  AtomicInteger tabs() {
    return tabs;
  }

  /** Of the driver and the browser's processes. One that has ended counts as it was last seen. */
  synchronized Duration processorTime() {
    Process process = driver;
    if (process != null) {
      Stream.concat(Stream.of(process.toHandle()), process.descendants())
          .forEach(
              p ->
                  p.info().totalCpuDuration().ifPresent(time -> processorTimes.put(p.pid(), time)));
    }
    return processorTimes.values().stream().reduce(Duration.ZERO, Duration::plus);
  }

  boolean hasEnded() {
    return ended;
  }

  /** Kills the processes and fails every call that has not finished. */
  void end() {
    ended = true;
    // No interrupt: a driver that is just starting would be left with nobody to end it.
    thread.shutdown();
    started.completeExceptionally(new BrowserLostException(false));
    calls.values().forEach(call -> call.completeExceptionally(new BrowserLostException(false)));
    Process process = driver;
    if (process != null) {
      List<ProcessHandle> browser = process.descendants().toList();
      process.toHandle().destroyForcibly();
      browser.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
    windows.abandon();
    scratch.delete();
  }
}
