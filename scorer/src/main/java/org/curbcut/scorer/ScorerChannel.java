package org.curbcut.scorer;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.Inbox;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Feeds the scorer from the runs and verdicts topics. */
@ApplicationScoped
class ScorerChannel {
  private final Inbox inbox;
  private final Scorer scorer;

  ScorerChannel(Inbox inbox, Scorer scorer) {
    this.inbox = inbox;
    this.scorer = scorer;
  }

  @Incoming("scorer")
  @Blocking("scorer")
  public void receive(byte[] message) {
    inbox.receive(message, Event.class, scorer::handle);
  }
}
