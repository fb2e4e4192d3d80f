package org.curbcut.cli.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.curbcut.cli.node.AuditProcess;
import org.curbcut.cli.sweep.Offer;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.Threads;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.core.store.RunStore;
import org.curbcut.probes.rule.Visit;
import org.curbcut.web.Desk;

/** Gives the web interface this server's runs, and visits sites for it. */
final class WebDesk implements Desk {
  private static final int VISITS_AT_ONCE = 2;

  private final RunDesk runs;
  private final Offer offer;
  private final Settings settings;
  private final Set<AuditProcess> underway = ConcurrentHashMap.newKeySet();
  private final Cache<String, Visit> visits = Caffeine.newBuilder().maximumSize(1000).build();
  private volatile String address = "";

  WebDesk(RunDesk runs, Offer offer, Settings settings) {
    this.runs = runs;
    this.offer = offer;
    this.settings = settings;
  }

  /** Notes where this server's API is, from this machine. */
  void listensAt(String url) {
    address = url;
  }

  @Override
  public List<ObjectNode> runs() {
    return runs.all();
  }

  @Override
  public JsonNode status(RunStore run) {
    return runs.status(run);
  }

  @Override
  public List<String> models() {
    return offer.models().stream().map(ModelSpec::id).toList();
  }

  @Override
  public synchronized String start(Order order) {
    if (underway.size() >= VISITS_AT_ONCE) {
      throw new InputException(
          VISITS_AT_ONCE + " sites are being visited already. Try again when one is done.");
    }
    String name = UUID.randomUUID().toString();
    AuditProcess process = new AuditProcess();
    underway.add(process);
    visits.put(name, new Visit(order.url(), null, null));
    // The operator's own credentials are not for a site that a user names.
    Settings given = settings.with("CURBCUT_COOKIES", order.cookies()).with("CURBCUT_HEADERS", "");
    Threads.daemons("visit")
        .newThread(
            () -> {
              try {
                visits.put(
                    name, new Visit(order.url(), process.run(arguments(order), given), null));
              } catch (InputException e) {
                visits.put(
                    name,
                    new Visit(order.url(), null, "The audit could not begin.\n" + e.getMessage()));
              } finally {
                underway.remove(process);
              }
            })
        .start();
    return name;
  }

  private List<String> arguments(Order order) {
    List<String> words =
        new ArrayList<>(
            List.of(
                "--public-only",
                "--detach",
                "--server=" + address,
                "--max-pages=" + order.maxPages()));
    if (order.crawl()) {
      words.add("--crawl");
    }
    if (order.sample()) {
      words.add("--sample");
    }
    if (!order.model().isEmpty()) {
      words.addAll(List.of("--model=" + order.model(), "--budget=" + order.budget()));
    }
    words.addAll(List.of("--", order.url()));
    return words;
  }

  @Override
  public Optional<Visit> visit(String name) {
    return Optional.ofNullable(visits.getIfPresent(name));
  }

  @Override
  public String repair(Manifest.Page page) {
    return runs.repair(page).id();
  }

  void stop() {
    underway.forEach(AuditProcess::stop);
  }
}
