package org.curbcut.core.message;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.curbcut.core.store.StoreException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Waits out a store or a broker that is down. */
public final class Outages {
  private static final Logger LOG = LoggerFactory.getLogger(Outages.class);

  private final RetryPolicy<Object> untilBack;

  /** {@code listener} hears of each failed try. */
  public Outages(Consumer<String> listener) {
    this.untilBack =
        RetryPolicy.builder()
            .handle(List.of(StoreException.class, KafkaException.class))
            .withBackoff(Duration.ofMillis(200), Duration.ofSeconds(10))
            .withMaxRetries(-1)
            .onRetry(
                attempt -> {
                  String cause = String.valueOf(attempt.getLastException().getMessage());
                  LOG.warn("Trying again: {}", cause);
                  listener.accept(cause);
                })
            .build();
  }

  /**
   * Repeats the work until neither fails it.
   *
   * @throws CancellationException if the thread is interrupted
   */
  public <T> T get(Supplier<T> work) {
    try {
      return Failsafe.with(untilBack).get(work::get);
    } catch (FailsafeException interrupted) {
      throw new CancellationException("Interrupted during an outage");
    }
  }

  /** As {@link #get}, for work with no result. */
  public void run(Runnable work) {
    var unused =
        get(
            () -> {
              work.run();
              return true;
            });
  }
}
