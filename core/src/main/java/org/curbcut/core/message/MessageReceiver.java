package org.curbcut.core.message;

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
public final class MessageReceiver {
  private static final Logger LOG = LoggerFactory.getLogger(MessageReceiver.class);

  private final Publisher publisher;
  private final Outages outages;
  private final Consumer<String> deadLetters;

  /** {@code deadLetters} hears why each message was given up. */
  public MessageReceiver(Publisher publisher, Outages outages, Consumer<String> deadLetters) {
    this.publisher = publisher;
    this.outages = outages;
    this.deadLetters = deadLetters;
  }

  /** Returns when the message may be acknowledged. The handler must be safe to repeat. */
  public <T> void receive(byte @Nullable [] message, Class<T> type, Consumer<T> handler) {
    byte[] bytes = message == null ? new byte[0] : message;
    try {
      outages.run(() -> handle(bytes, type, handler));
    } finally {
      LogContext.leave();
    }
  }

  private <T> void handle(byte[] message, Class<T> type, Consumer<T> handler) {
    try {
      T content = Json.decode(message, type, "The message");
      LogContext.enter(content);
      handler.accept(content);
    } catch (StoreException | KafkaException | CancellationException notTheMessagesFault) {
      throw notTheMessagesFault;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      LOG.debug("Cannot handle a message", e);
      String reason = e instanceof InputException ? String.valueOf(e.getMessage()) : e.toString();
      publisher.deadLetter(message, reason);
      deadLetters.accept(reason);
    }
  }
}
