package org.curbcut.dispatcher;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.curbcut.core.message.Event;
import org.curbcut.core.message.MessageReceiver;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Feeds the dispatcher from the runs and verdicts topics. */
@ApplicationScoped
class DispatcherChannel {
  private final MessageReceiver receiver;
  private final Dispatcher dispatcher;

  DispatcherChannel(MessageReceiver receiver, Dispatcher dispatcher) {
    this.receiver = receiver;
    this.dispatcher = dispatcher;
  }

  @Incoming("dispatcher")
  @Blocking("dispatcher")
  public void receive(byte[] message) {
    receiver.receive(message, Event.class, dispatcher::handle);
  }
}
