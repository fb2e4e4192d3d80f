package org.curbcut.cli.node;

import static java.util.stream.Collectors.toMap;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.curbcut.core.Causes;
import org.curbcut.core.Threads;
import org.curbcut.core.message.Brokers;
import org.curbcut.core.message.Topics;
import org.jspecify.annotations.Nullable;

/**
 * Asks Kafka at intervals whether it answers, and how far each role is behind. A consumer's own
 * figure would count the tasks that it has fetched, and not begun, as done.
 */
final class KafkaWatch {
  private static final Duration PAUSE = Duration.ofSeconds(5);

  private final Admin admin;
  private final Topics topics;
  private final List<Role> measured;
  private final Map<Role, Double> lag = new ConcurrentHashMap<>();
  private volatile @Nullable String trouble;

  /** Reports the lag of the {@code measured} roles. */
  KafkaWatch(Brokers brokers, Topics topics, List<Role> measured, MeterRegistry metrics) {
    this.admin = TopicAdmin.admin(brokers);
    this.topics = topics;
    this.measured = measured;
    for (Role role : measured) {
      Gauge.builder("curbcut.consumer.lag", () -> lag.getOrDefault(role, Double.NaN))
          .tag("role", role.toString())
          .register(metrics);
    }
    var unused = Threads.every(PAUSE, "Kafka check", this::look);
  }

  /** Why Kafka did not answer when it was last asked. */
  Optional<String> trouble() {
    return Optional.ofNullable(trouble);
  }

  private void look() {
    try {
      var unused = await(admin.describeTopics(topics.all()).allTopicNames());
      measured.forEach(role -> lag.put(role, (double) lagOf(role)));
      trouble = null;
    } catch (KafkaException | CompletionException e) {
      lag.clear();
      trouble = Causes.root(e);
    }
  }

  private long lagOf(Role role) {
    List<TopicPartition> partitions =
        await(admin.describeTopics(role.topics(topics)).allTopicNames()).values().stream()
            .flatMap(
                topic ->
                    topic.partitions().stream()
                        .map(each -> new TopicPartition(topic.name(), each.partition())))
            .toList();
    Map<TopicPartition, OffsetAndMetadata> committed =
        await(
            admin
                .listConsumerGroupOffsets(topics.group(role.toString()))
                .partitionsToOffsetAndMetadata());
    Map<TopicPartition, ListOffsetsResultInfo> first = offsets(partitions, OffsetSpec.earliest());
    long sum = 0;
    for (var end : offsets(partitions, OffsetSpec.latest()).entrySet()) {
      OffsetAndMetadata done = committed.get(end.getKey());
      long start = first.getOrDefault(end.getKey(), end.getValue()).offset();
      sum +=
          Math.max(0, end.getValue().offset() - Math.max(start, done == null ? 0 : done.offset()));
    }
    return sum;
  }

  private Map<TopicPartition, ListOffsetsResultInfo> offsets(
      List<TopicPartition> partitions, OffsetSpec which) {
    return await(
        admin.listOffsets(partitions.stream().collect(toMap(each -> each, each -> which))).all());
  }

  private static <T> T await(KafkaFuture<T> future) {
    return future.toCompletionStage().toCompletableFuture().join();
  }
}
