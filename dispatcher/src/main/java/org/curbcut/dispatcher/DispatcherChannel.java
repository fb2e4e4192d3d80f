package org.curbcut.dispatcher;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.Inbox;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Feeds the dispatcher from the runs and verdicts topics. */
@ApplicationScoped
class DispatcherChannel {
  private final Inbox inbox;
  private final Dispatcher dispatcher;

  DispatcherChannel(Inbox inbox, Dispatcher dispatcher) {
    this.inbox = inbox;
    this.dispatcher = dispatcher;
  }

  @Incoming("dispatcher")
  @Blocking("dispatcher")
  public void receive(byte[] message) {
    inbox.receive(message, Event.class, dispatcher::handle);
  }
}
