package org.curbcut.probes.inspect;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.Tab;
import org.curbcut.core.row.Failure;
import org.curbcut.core.run.Engines;

/** A node's browsers and tools. Safe for use by many threads; one serves the whole process. */
public interface Inspector extends AutoCloseable {
  /** Every tool and probe, in a fixed order. Starts no browser. */
  List<ToolSpec> tools();

  /**
   * The versions in use. Starts a browser if none runs, and waits for it.
   *
   * @throws InspectionException if none can be started
   */
  Engines engines();

  /**
   * Begins one task's look at a page. Nothing is loaded until a call needs it.
   *
   * @param snapshot the blob that holds the page's {@link org.curbcut.core.page.Snapshot}
   * @param scope names one pass of one run. A page that hung or crashed is not loaded again for the
   *     same tool and scope: its other tasks fail at once
   * @param deadline the longest that the page may take to load, or to answer one browser call
   */
  Inspection open(String snapshot, String scope, Duration deadline);

  /**
   * Works on a fresh load of a page. If the browser is lost, the work is begun again.
   *
   * @throws InspectionException if the page or the browser fails
   */
  default <T> T view(String snapshot, String scope, Duration deadline, Function<Tab, T> work) {
    throw new InspectionException(
        Failure.BROWSER, "This inspector gives no access to its tabs.", null);
  }

  /** Ends every browser and driver process at once. Calls in progress fail. */
  @Override
  void close();
}
