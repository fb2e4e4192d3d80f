package org.curbcut.probes.tool;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.curbcut.browser.Browsers;
import org.curbcut.browser.Tab;
import org.curbcut.core.Settings;
import org.curbcut.core.Version;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.run.Engines;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.probes.inspect.Inspector;
import org.curbcut.probes.inspect.ToolSpec;
import org.curbcut.probes.rule.ComparingProbe;
import org.curbcut.probes.rule.Evidence;
import org.curbcut.probes.rule.Peers;
import org.curbcut.probes.rule.Probe;

/** Inspects pages in Chromium. Starts nothing until a call needs it. */
public final class BrowserInspector implements Inspector {
  private final Blobs blobs;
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
    this.blobs = new Blobs(store);
    this.browsers = new Browsers(settings, blobs, metrics, browsers, notices);
    this.evidence = new Evidence(store);
    this.metrics = metrics;
  }

  /** The node's browsers. */
  public Browsers browsers() {
    return browsers;
  }

  /** Every tool and probe, for callers that have no inspector. */
  public static List<ToolSpec> allTools() {
    return new Toolbox().specs();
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
    return new PageInspection(
        toolbox,
        attempts(snapshot, scope, deadline),
        probe -> run(probe, snapshot, scope, deadline),
        metrics);
  }

  /** The page in each of the forms that a judge can be given, from one load. */
  public Capture capture(String snapshot, Duration deadline) {
    return view(snapshot, UUID.randomUUID().toString(), deadline, Capture::of);
  }

  @Override
  public <T> T view(String snapshot, String scope, Duration deadline, Function<Tab, T> work) {
    Attempts attempts = attempts(snapshot, scope, deadline);
    return attempts.run(
        "view",
        () -> {
          try (Tab tab = attempts.load()) {
            return work.apply(tab);
          }
        });
  }

  private Attempts attempts(String snapshot, String scope, Duration deadline) {
    return new Attempts(browsers, failures, snapshot, scope, deadline);
  }

  private Observation run(Probe probe, String snapshot, String scope, Duration deadline) {
    Supplier<Observation> gather =
        () -> {
          // Before any page is borrowed: two members that each held their own would wait for ever.
          Probe ready =
              probe instanceof ComparingProbe comparing
                  ? comparing.among(
                      Peers.of(
                          blobs, snapshot, peer -> run(comparing.survey(), peer, scope, deadline)))
                  : probe;
          Attempts attempts = attempts(snapshot, scope, deadline);
          Probing probing = new Probing(resting, attempts, scope + "/" + snapshot);
          metrics.counter("curbcut.probe.runs", "probe", probe.name()).increment();
          return attempts.run(probe.name(), () -> probing.run(ready));
        };
    return evidence.get(snapshot, scope, probe, engines(), gather);
  }

  @Override
  public void close() {
    browsers.close();
  }
}
