package org.curbcut.cli.node;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.Inbox;
import org.curbcut.core.message.Outages;
import org.curbcut.core.message.Publisher;
import org.curbcut.core.message.Topics;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.Dispatcher;
import org.curbcut.scorer.Scorer;
import org.curbcut.worker.Worker;
import org.curbcut.worker.agent.Agents;
import org.curbcut.worker.inspect.Inspector;
import org.curbcut.worker.model.Models;
import org.curbcut.worker.tool.BrowserInspector;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The roles that this process runs. A process starts one node at most, and ends after it. */
public final class Node implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);
  private static final int MAX_BROWSERS = 4;

  private final NodeSpec spec;
  private final Inspector inspector;
  private final CompletableFuture<?> browser;
  private final @Nullable EmbeddedBroker broker;
  private final Publisher publisher;
  private final Wiring.Parts parts;

  /**
   * Starts the node, and returns once its channels run.
   *
   * @throws InputException if Kafka cannot be reached or the node cannot start
   */
  public Node(NodeSpec spec, Settings settings, ObjectStore store) {
    this.spec = spec;
    int cores = Runtime.getRuntime().availableProcessors();
    int browsers = Math.min(MAX_BROWSERS, Math.min(cores, spec.concurrency()));
    this.inspector =
        new BrowserInspector(settings, store, metrics(spec, Role.WORKER), browsers, spec.notices());
    this.browser =
        spec.roles().contains(Role.WORKER)
            ? CompletableFuture.supplyAsync(
                inspector::engines, task -> new Thread(task, "browser-start").start())
            : CompletableFuture.completedFuture(null);
    CompletableFuture<Void> framework = Framework.start(spec, settings);
    try {
      this.broker = settings.kafka().isPresent() ? null : EmbeddedBroker.start(settings);
      String kafka = broker == null ? settings.kafka().orElseThrow() : broker.address();
      Cluster.createTopics(kafka, spec.topics());
      this.publisher = new Publisher(kafka, spec.topics());
      Outages outages = new Outages(spec.outages());
      this.parts =
          new Wiring.Parts(
              kafka,
              spec.topics(),
              store,
              new Inbox(publisher, outages, spec.deadLetters()),
              new Dispatcher(store, publisher::publish, metrics(spec, Role.DISPATCHER)),
              new Worker(
                  store,
                  inspector,
                  new Models(settings),
                  new Agents(settings),
                  publisher::publish,
                  outages,
                  Clock.systemUTC(),
                  metrics(spec, Role.WORKER)),
              new Scorer(store, metrics(spec, Role.SCORER)));
      Wiring.supply(parts);
      await(framework);
    } catch (RuntimeException e) {
      inspector.close();
      throw e;
    }
  }

  /** A role that this node does not run reports nothing. */
  private static MeterRegistry metrics(NodeSpec spec, Role role) {
    return spec.roles().contains(role) ? Metrics.globalRegistry : new SimpleMeterRegistry();
  }

  /**
   * Waits for the worker's browser.
   *
   * @throws InputException if it cannot start
   */
  public void awaitBrowser() {
    await(browser);
  }

  private static void await(CompletableFuture<?> start) {
    try {
      start.join();
    } catch (CompletionException e) {
      throw new InputException(String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()), e);
    }
  }

  public String kafka() {
    return parts.kafka();
  }

  public void publish(Event event) {
    publisher.publish(event);
  }

  /** Takes no more tasks, and gives those in flight time to finish. */
  public void drain() {
    stopTakingTasks();
    Framework.stop();
  }

  private void stopTakingTasks() {
    // The connector reports each task that is handed back as a failure, with a stack trace.
    Framework.silence("io.smallrye.reactive.messaging");
    parts.worker().stop();
  }

  /** Abandons tasks in flight, which stay pending, and removes what was private to this node. */
  @Override
  public void close() {
    stopTakingTasks();
    inspector.close();
    parts.scorer().close();
    publisher.close();
    if (broker != null) {
      broker.discard();
    } else if (!spec.topics().equals(Topics.CLUSTER)) {
      try {
        Cluster.deleteTopics(kafka(), spec.topics());
      } catch (InputException e) {
        LOG.warn("Leaving the topics {}.*: {}", spec.topics().prefix(), e.getMessage());
      }
    }
  }
}
