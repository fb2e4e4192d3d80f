package org.curbcut.core.message;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.store.StoreException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How every role takes a message. While the store or the broker is down, the handler is tried
 * again. A message that cannot be handled becomes a dead letter, so it neither stalls nor stops the
 * node.
 */
public final class Inbox {
  private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

  private static final RetryPolicy<Object> OUTAGES =
      RetryPolicy.builder()
          .handle(List.of(StoreException.class, KafkaException.class))
          .withBackoff(Duration.ofMillis(200), Duration.ofSeconds(10))
          .withMaxRetries(-1)
          .onRetry(attempt -> LOG.warn("Trying again: {}", attempt.getLastException().getMessage()))
          .build();

  private final Publisher publisher;
  private final Consumer<String> trouble;

  /** {@code trouble} hears of each outage and each dead letter. */
  public Inbox(Publisher publisher, Consumer<String> trouble) {
    this.publisher = publisher;
    this.trouble = trouble;
  }

  /** Returns when the message may be acknowledged. The handler must be safe to repeat. */
  public <T> void receive(byte @Nullable [] message, Class<T> type, Consumer<T> handler) {
    byte[] bytes = message == null ? new byte[0] : message;
    Failsafe.with(OUTAGES).run(() -> handle(bytes, type, handler));
  }

  private <T> void handle(byte[] message, Class<T> type, Consumer<T> handler) {
    try {
      handler.accept(Json.decode(message, type, "The message"));
    } catch (StoreException | KafkaException outage) {
      trouble.accept(String.valueOf(outage.getMessage()));
      throw outage;
    } catch (CancellationException stopping) {
      throw stopping;
    } catch (RuntimeException | LinkageError e) {
      LOG.debug("Cannot handle a message", e);
      String reason = e instanceof InputException ? String.valueOf(e.getMessage()) : e.toString();
      publisher.deadLetter(message, reason);
      trouble.accept(reason);
    }
  }
}
