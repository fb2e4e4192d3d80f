package org.curbcut.worker.tool;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.curbcut.core.Settings;
import org.curbcut.core.Version;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.run.Engines;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.worker.browser.Browsers;
import org.curbcut.worker.browser.Tab;
import org.curbcut.worker.inspect.Inspection;
import org.curbcut.worker.inspect.Inspector;
import org.curbcut.worker.inspect.ToolSpec;
import org.curbcut.worker.probe.Evidence;
import org.curbcut.worker.probe.Probe;
import org.curbcut.worker.probe.Probes;

/** Inspects pages in Chromium. Starts nothing until a call needs it. */
public final class BrowserInspector implements Inspector {
  private final Browsers browsers;
  private final Evidence evidence;
  private final MeterRegistry metrics;
  private final RestingPages resting = new RestingPages();
  private final Toolbox toolbox = new Toolbox();
  private final Attempts.Memory failures = new Attempts.Memory();

  /**
   * Prepares an inspector.
   *
   * @param browsers the most browser processes to run at once
   * @param notices told what the user should know, such as that a browser is being installed
   */
  public BrowserInspector(
      Settings settings,
      ObjectStore store,
      MeterRegistry metrics,
      int browsers,
      Consumer<String> notices) {
    this.browsers = new Browsers(settings, new Blobs(store), metrics, browsers, notices);
    this.evidence = new Evidence(store);
    this.metrics = metrics;
  }

  @Override
  public List<ToolSpec> tools() {
    return toolbox.specs();
  }

  @Override
  public Engines engines() {
    return new Engines(Version.CURRENT, browsers.version(), Probes.axeVersion());
  }

  @Override
  public Inspection open(String snapshot, String scope, Duration deadline) {
    Attempts attempts = new Attempts(browsers, failures, snapshot, scope, deadline);
    return new PageInspection(
        toolbox, attempts, probe -> run(probe, snapshot, scope, attempts), metrics);
  }

  private Observation run(Probe probe, String snapshot, String scope, Attempts attempts) {
    Supplier<Observation> once =
        () ->
            resting
                .glance(scope + "/" + snapshot, probe, attempts::load)
                .orElseGet(
                    () -> {
                      try (Tab tab = attempts.load(probe.prelude())) {
                        return Evidence.gather(probe, tab);
                      }
                    });
    return evidence.get(snapshot, scope, probe, engines(), () -> attempts.run(probe.name(), once));
  }

  @Override
  public void close() {
    browsers.close();
  }
}
