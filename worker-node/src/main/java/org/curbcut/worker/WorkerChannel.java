package org.curbcut.worker;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.curbcut.core.message.MessageReceiver;
import org.curbcut.core.message.Task;
import org.eclipse.microprofile.reactive.messaging.Incoming;

/** Feeds the worker from the tasks topic, on as many threads as the node's concurrency. */
@ApplicationScoped
class WorkerChannel {
  private final MessageReceiver receiver;
  private final Worker worker;

  WorkerChannel(MessageReceiver receiver, Worker worker) {
    this.receiver = receiver;
    this.worker = worker;
  }

  @Incoming("worker")
  @Blocking(value = "worker", ordered = false)
  public void receive(byte[] message) {
    receiver.receive(message, Task.class, worker::handle);
  }
}
