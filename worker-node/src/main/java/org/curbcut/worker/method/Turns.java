package org.curbcut.worker.method;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.row.Trace;
import org.curbcut.worker.model.Conversation;
import org.curbcut.worker.model.ModelException;
import org.curbcut.worker.model.Reply;

/** Asks a model for its next turn. Every request is traced and billed, failed ones too. */
final class Turns {
  private static final RetryPolicy<Reply> PASSING_FAULTS =
      RetryPolicy.<Reply>builder()
          .handleIf(
              thrown ->
                  thrown instanceof ModelException e
                      && (e.kind() == ModelException.Kind.BUSY
                          || e.kind() == ModelException.Kind.LOST))
          .withBackoff(Duration.ofMillis(500), Duration.ofSeconds(8))
          .withJitter(0.25)
          .withMaxRetries(3)
          .build();

  private Turns() {}

  static Reply next(Attempt attempt, Conversation conversation) {
    try {
      return Failsafe.with(PASSING_FAULTS).get(() -> once(attempt, conversation));
    } catch (FailsafeException interrupted) {
      throw new CancellationException("Interrupted while waiting for the model");
    }
  }

  private static Reply once(Attempt attempt, Conversation conversation) {
    int turn = attempt.turns() + 1;
    attempt.announceCall();
    Instant start = attempt.now();
    try {
      Reply reply = conversation.ask();
      attempt.record(
          new Trace.ModelCall(
              turn,
              reply.text(),
              reply.finishReason(),
              conversation.images(),
              reply.spend(),
              null,
              start,
              attempt.now()));
      return reply;
    } catch (ModelException e) {
      Spend spend =
          switch (e.kind()) {
            case BUSY, REFUSED -> new Spend(1, Usage.NONE, BigDecimal.ZERO);
            case LOST -> Spend.UNSETTLED;
            case TIMEOUT, UNREADABLE -> new Spend(1, Usage.NONE, null);
          };
      attempt.record(
          new Trace.ModelCall(
              turn,
              null,
              null,
              conversation.images(),
              spend,
              e.getMessage(),
              start,
              attempt.now()));
      throw e;
    }
  }
}
