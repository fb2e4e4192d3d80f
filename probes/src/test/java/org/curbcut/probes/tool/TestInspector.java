package org.curbcut.probes.tool;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.UUID;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.probes.inspect.Inspector;

/** Inspects the pages that {@link TestPages} has saved. All tests of a JVM share one browser. */
public final class TestInspector {
  private static final Inspector INSPECTOR =
      new BrowserInspector(
          Settings.fromEnvironment(),
          TestPages.store(),
          new SimpleMeterRegistry(),
          1,
          System.err::println);

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(INSPECTOR::close));
  }

  private TestInspector() {}

  /** Shared: do not close it. */
  public static Inspector inspector() {
    return INSPECTOR;
  }

  /** What a registered probe observes on a page. */
  public static Observation probe(String name, String html) {
    try (Inspection inspection = inspect(TestPages.save(html))) {
      return inspection.call(name, Json.MAPPER.createObjectNode());
    }
  }

  /** An inspection of a saved page, in a scope of its own. */
  public static Inspection inspect(String snapshot) {
    return INSPECTOR.open(snapshot, UUID.randomUUID().toString(), TestPages.DEADLINE);
  }
}
