package org.curbcut.scorer;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.MessageReceiver;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Feeds the scorer from the runs and verdicts topics. */
@ApplicationScoped
class ScorerChannel {
  private final MessageReceiver receiver;
  private final Scorer scorer;

  ScorerChannel(MessageReceiver receiver, Scorer scorer) {
    this.receiver = receiver;
    this.scorer = scorer;
  }

  @Incoming("scorer")
  @Blocking("scorer")
  public void receive(byte[] message) {
    receiver.receive(message, Event.class, scorer::handle);
  }
}
