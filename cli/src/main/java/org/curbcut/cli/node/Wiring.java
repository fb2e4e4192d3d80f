package org.curbcut.cli.node;

import io.quarkus.runtime.StartupEvent;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.kafka.KafkaConsumerRebalanceListener;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.curbcut.core.message.Inbox;
import org.curbcut.core.message.Outages;
import org.curbcut.core.message.Topics;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.Dispatcher;
import org.curbcut.scorer.Scorer;
import org.curbcut.worker.Worker;

/**
 * Hands the node's parts to the channel beans. They are built outside Quarkus, so that the broker,
 * the browser and Quarkus can start at the same time.
 */
@Singleton
class Wiring {
  record Parts(
      String kafka,
      Topics topics,
      ObjectStore store,
      Inbox inbox,
      Dispatcher dispatcher,
      Worker worker,
      Scorer scorer) {}

  private static final CompletableFuture<Parts> PARTS = new CompletableFuture<>();

  static void supply(Parts parts) {
    PARTS.complete(parts);
  }

  void holdChannelsUntilTheBrokerRuns(@Observes @Priority(1) StartupEvent event) {
    PARTS.join();
  }

  @Produces
  @Singleton
  @Identifier("curbcut")
  Map<String, Object> kafka() {
    return Map.of("bootstrap.servers", PARTS.join().kafka());
  }

  /** Another node may have had these runs meanwhile, so what this one remembers is void. */
  @Produces
  @Singleton
  @Identifier("curbcut.dispatcher")
  KafkaConsumerRebalanceListener dispatcherTakesOver() {
    Parts parts = PARTS.join();
    return onAssignment(
        () -> {
          if (parts.topics().equals(Topics.CLUSTER)) {
            parts.dispatcher().recover();
          }
        });
  }

  @Produces
  @Singleton
  @Identifier("curbcut.scorer")
  KafkaConsumerRebalanceListener scorerTakesOver() {
    return onAssignment(PARTS.join().scorer()::forget);
  }

  private static KafkaConsumerRebalanceListener onAssignment(Runnable action) {
    return new KafkaConsumerRebalanceListener() {
      @Override
      public void onPartitionsAssigned(
          Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
        if (!partitions.isEmpty()) {
          new Outages(cause -> {}).run(action);
        }
      }
    };
  }

  @Produces
  @Singleton
  ObjectStore store() {
    return PARTS.join().store();
  }

  @Produces
  @Singleton
  Inbox inbox() {
    return PARTS.join().inbox();
  }

  @Produces
  @Singleton
  Dispatcher dispatcher() {
    return PARTS.join().dispatcher();
  }

  @Produces
  @Singleton
  Worker worker() {
    return PARTS.join().worker();
  }

  @Produces
  @Singleton
  Scorer scorer() {
    return PARTS.join().scorer();
  }
}
