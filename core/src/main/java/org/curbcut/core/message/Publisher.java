package org.curbcut.core.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.curbcut.core.Causes;
import org.curbcut.core.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends messages to Kafka. Each call returns once the brokers hold them. Safe for many threads. */
public final class Publisher implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

  private final Producer<String, byte[]> producer;
  private final Topics topics;

  public Publisher(String bootstrapServers, Topics topics) {
    // Every consumer tolerates duplicates, so the idempotent producer's handshake buys nothing.
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            bootstrapServers,
            "acks",
            "all",
            "linger.ms",
            0,
            "enable.idempotence",
            false,
            "enable.metrics.push",
            false);
    this.producer = new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
    this.topics = topics;
  }

  /** Tasks are keyed by page, so that one node gathers a page's evidence. */
  public void publish(List<Task> tasks) {
    send(
        tasks.stream()
            .map(task -> new ProducerRecord<>(topics.tasks(), task.snapshot(), Json.encode(task)))
            .toList());
  }

  /** Events are keyed by run, so that one dispatcher and one scorer see all of a run. */
  public void publish(Event event) {
    String topic = event instanceof Event.StateChanged ? topics.runs() : topics.verdicts();
    send(List.of(new ProducerRecord<>(topic, event.run(), Json.encode(event))));
  }

  /** Keeps a message that cannot be handled, with the reason as a header. */
  public void deadLetter(byte[] message, String reason) {
    LOG.error("Moving a message to {}: {}", topics.deadLetters(), reason);
    ProducerRecord<String, byte[]> letter = new ProducerRecord<>(topics.deadLetters(), message);
    letter.headers().add("reason", reason.getBytes(UTF_8));
    send(List.of(letter));
  }

  private void send(List<ProducerRecord<String, byte[]>> records) {
    try {
      for (Future<?> sent : records.stream().map(producer::send).toList()) {
        sent.get();
      }
    } catch (ExecutionException e) {
      throw new KafkaException("Cannot publish to Kafka: " + Causes.root(e), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KafkaException("Interrupted while publishing", e);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(2));
  }
}
