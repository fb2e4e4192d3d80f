package org.curbcut.probes.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.curbcut.browser.BrowserLostException;
import org.curbcut.browser.Browsers;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.Opening;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.Hashes;
import org.curbcut.core.row.Failure;

/**
 * Decides who pays when work on a page goes wrong. Work that lost its browser is done again. Work
 * that the page itself broke is not tried twice in one scope.
 */
public final class Attempts {
  /** One crash during a page's call may be chance, or another page's doing. */
  private static final int MAX_CRASHES = 3;

  private static final int MAX_LOSSES = 25;
  private static final String LOADING = "(loading)";

  private final Browsers browsers;
  private final Memory memory;
  private final String snapshot;
  private final String scope;
  private final Duration deadline;
  private final List<Set<String>> unstored = new ArrayList<>();

  /** The page failures that a node has seen. */
  static final class Memory {
    private final Cache<String, String> messages =
        Caffeine.newBuilder().maximumSize(10_000).build();
  }

  Attempts(Browsers browsers, Memory memory, String snapshot, String scope, Duration deadline) {
    this.browsers = browsers;
    this.memory = memory;
    this.snapshot = snapshot;
    this.scope = scope;
    this.deadline = deadline;
  }

  /** A fresh tab. A page that fails here fails for every tool. */
  public Tab load() {
    return load(Opening.PLAIN);
  }

  public Tab load(Opening opening) {
    Tab tab = remembering(LOADING + opening, () -> browsers.open(snapshot, deadline, opening));
    unstored.add(tab.unstored());
    return tab;
  }

  /** The files that were not stored, of those that any of the tabs has asked for. */
  List<String> unstored() {
    return unstored.stream().flatMap(Set::stream).toList();
  }

  /**
   * Does the work, from its start, until it has had a browser throughout.
   *
   * @param name equal for work that would fail in the same way
   */
  public <T> T run(String name, Supplier<T> work) {
    return remembering(name, () -> retrying(name, work));
  }

  private <T> T retrying(String name, Supplier<T> work) {
    int crashes = 0;
    for (int losses = 0; ; losses++) {
      try {
        if (losses > 0) {
          // By the time a browser is back, the task that hung the last one has said so.
          browsers.awaitOne();
          recall(name);
        }
        return work.get();
      } catch (InspectionException | ScriptException e) {
        if (!browsers.lacksSpace() || Thread.currentThread().isInterrupted()) {
          throw e;
        }
      } catch (BrowserLostException e) {
        if (e.suspect() && !browsers.lacksSpace() && ++crashes == MAX_CRASHES) {
          throw new InspectionException(Failure.PAGE, "The page crashed the browser.", e);
        }
        if (losses >= MAX_LOSSES) {
          throw new InspectionException(Failure.BROWSER, "The browser keeps ending.", e);
        }
      }
    }
  }

  <T> T remembering(String name, Supplier<T> work) {
    recall(name);
    try {
      return work.get();
    } catch (InspectionException e) {
      remember(name, e);
      throw e;
    }
  }

  /** Keeps a failure if it is the page's own. */
  void remember(String name, RuntimeException e) {
    if (e instanceof InspectionException failed
        && failed.failure() == Failure.PAGE
        && !browsers.lacksSpace()) {
      memory.messages.put(key(name), String.valueOf(e.getMessage()));
    }
  }

  private void recall(String name) {
    String message = memory.messages.getIfPresent(key(name));
    if (message != null) {
      throw new InspectionException(Failure.PAGE, message, null);
    }
  }

  private String key(String name) {
    return Hashes.of(scope, snapshot, name);
  }
}
