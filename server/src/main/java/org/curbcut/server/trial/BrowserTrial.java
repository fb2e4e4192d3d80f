package org.curbcut.server.trial;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.curbcut.browser.BrowserLocator;
import org.curbcut.browser.BrowserLostException;
import org.curbcut.browser.Browsers;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.InputException;
import org.curbcut.core.Prefetch;
import org.curbcut.core.Settings;
import org.curbcut.core.page.DiskPage;
import org.curbcut.core.row.Failure;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.intake.ScriptTrial;
import org.curbcut.probes.explore.loading.FileSearch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries pages in this machine's browser, which starts only if there is a page to try. */
public final class BrowserTrial implements ScriptTrial, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BrowserTrial.class);
  private static final int AT_ONCE = Math.min(4, Runtime.getRuntime().availableProcessors());

  private final Settings settings;
  private final Duration deadline;
  private final Consumer<String> notices;
  private final Consumer<String> status;
  private final Supplier<ObjectStore> store;
  private final Semaphore turns = new Semaphore(AT_ONCE);
  private @Nullable Browsers started;

  /** {@code store} is where the pages will go. The trial writes nothing to it. */
  public BrowserTrial(
      Settings settings,
      Supplier<ObjectStore> store,
      int pageSeconds,
      Consumer<String> notices,
      Consumer<String> status) {
    this.settings = settings;
    this.deadline = Duration.ofSeconds(pageSeconds);
    this.notices = notices;
    this.status = status;
    this.store = store;
  }

  /** Gives its browsers to the audit that follows, which then need not start its own. */
  public void handOver(Browsers next) {
    if (started != null) {
      next.adopt(started);
    }
    close();
  }

  @Override
  public void run(List<DiskPage> pages) {
    if (pages.isEmpty()) {
      return;
    }
    try {
      var unused = BrowserLocator.ensure(settings, notices);
    } catch (InputException e) {
      throw noBrowser(pages.get(0), e);
    }
    close();
    Browsers browsers =
        new Browsers(settings, new Blobs(store.get()), new SimpleMeterRegistry(), AT_ONCE, notices);
    started = browsers;
    AtomicInteger done = new AtomicInteger();
    status.accept("Finding the files that scripts load…");
    Prefetch.map(pages, page -> tryOut(browsers, page))
        .forEach(
            page ->
                status.accept(
                    "Finding the files that scripts load: %d of %d pages…"
                        .formatted(done.incrementAndGet(), pages.size())));
  }

  private DiskPage tryOut(Browsers browsers, DiskPage page) {
    turns.acquireUninterruptibly();
    try (Tab tab = browsers.open(page, deadline)) {
      Duration limit = deadline.multipliedBy(2);
      if (!FileSearch.run(tab, limit)) {
        notices.accept(
            ("The search for the files that %s loads was stopped after %d s. If the page lacks one,"
                    + " name its folder with --root, or raise --page-timeout.")
                .formatted(page.file(), limit.toSeconds()));
      }
    } catch (InspectionException e) {
      if (e.failure() != Failure.PAGE) {
        throw noBrowser(page, e);
      }
      LOG.debug("The run will report what is wrong with {}", page.file(), e);
    } catch (BrowserLostException | ScriptException e) {
      LOG.debug("The run will report any file that {} lacks", page.file(), e);
    } finally {
      turns.release();
    }
    return page;
  }

  private static InputException noBrowser(DiskPage page, RuntimeException cause) {
    return new InputException(
        ("%s has scripts, so a browser on this machine must find out which files it uses. %s To do"
                + " without one, name its folder with --root, which stores every web file there.")
            .formatted(page.file(), cause.getMessage()),
        cause);
  }

  @Override
  public void close() {
    if (started != null) {
      started.close();
    }
  }
}
