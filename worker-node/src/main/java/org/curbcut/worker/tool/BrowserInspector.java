package org.curbcut.worker.tool;

import com.fasterxml.jackson.databind.JsonNode;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.Version;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Location;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.run.Engines;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.worker.browser.Browsers;
import org.curbcut.worker.browser.Tab;
import org.curbcut.worker.inspect.Inspection;
import org.curbcut.worker.inspect.Inspector;
import org.curbcut.worker.inspect.ToolRefusal;
import org.curbcut.worker.inspect.ToolSpec;
import org.curbcut.worker.probe.Evidence;
import org.curbcut.worker.probe.Probe;
import org.curbcut.worker.probe.Probes;

/** Inspects pages in Chromium. Starts nothing until a call needs it. */
public final class BrowserInspector implements Inspector {
  private final Browsers browsers;
  private final Evidence evidence;
  private final List<Probe> probes = Probes.all();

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
  }

  @Override
  public List<ToolSpec> tools() {
    return probes.stream()
        .map(
            p ->
                new ToolSpec(
                    p.name(),
                    p.description(),
                    Json.MAPPER.createObjectNode().put("type", "object"),
                    true))
        .toList();
  }

  @Override
  public Engines engines() {
    return new Engines(Version.CURRENT, browsers.version(), Probes.axeVersion());
  }

  @Override
  public Inspection open(String snapshot, String scope, Duration deadline) {
    return new Inspection() {
      @Override
      public Observation call(String tool, JsonNode arguments) {
        Probe probe =
            probes.stream()
                .filter(p -> p.name().equals(tool))
                .findFirst()
                .orElseThrow(() -> new ToolRefusal("There is no tool " + tool + "."));
        return evidence.get(
            snapshot,
            probe,
            engines(),
            () -> {
              try (Tab tab = browsers.open(snapshot, deadline)) {
                return Evidence.gather(probe, tab);
              }
            });
      }

      @Override
      public Location locate(String selector, Observation observation) {
        return observation.items().stream()
            .filter(i -> i.element().selector().equals(selector))
            .min(Comparator.comparing(Item::kind))
            .<Location>map(i -> new Location.Covered(i.element(), i))
            .orElseGet(Location.Uncovered::new);
      }

      @Override
      public Optional<String> crop(Element element) {
        try (Tab tab = browsers.open(snapshot, deadline)) {
          return tab.camera().crop(element.selector());
        }
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void close() {
    browsers.close();
  }
}
