package org.curbcut.judge.method;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.prompt.Prompts;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Variant;
import org.curbcut.core.verdict.Grounding;
import org.curbcut.core.verdict.Objection;
import org.curbcut.core.verdict.Submission;
import org.curbcut.judge.call.Line;
import org.curbcut.judge.model.Conversation;
import org.curbcut.judge.model.Reply;

/** A model and the tools take turns on one task, until a verdict is grounded or a limit is met. */
final class Loop {
  /** Unreadable replies in a row before the loop gives up. */
  private static final int CHANCES = 3;

  private final Attempt attempt;
  private final Hearing hearing;
  private final Conversation conversation;
  private final Reading reading;
  private final Line line;
  private final int maxSteps;
  private int emptyTurns;

  Loop(
      Attempt attempt,
      Definition definition,
      Conversation conversation,
      Reading reading,
      Line line,
      Variant variant,
      int maxSteps) {
    this.attempt = attempt;
    this.hearing = new Hearing(attempt, definition, reading, variant);
    this.conversation = conversation;
    this.reading = reading;
    this.line = line;
    this.maxSteps = maxSteps;
  }

  Verdict run() {
    Shown opening = hearing.opening();
    conversation.say(opening.text(), reading.images(opening));
    int unreadable = 0;
    while (hasStepsLeft()) {
      Reply reply = attempt.ask(line, conversation);
      Optional<Verdict> verdict = act(reply);
      if (verdict.isPresent()) {
        return verdict.get();
      }
      unreadable = reply.calls().stream().anyMatch(Loop::readable) ? 0 : unreadable + 1;
      if (unreadable == CHANCES) {
        return Replies.unusable(
            reply, "it was the last of " + CHANCES + " in a row with no valid tool call.");
      }
    }
    return Verdict.error(
        Failure.STEP_LIMIT, "The model gave no verdict within " + maxSteps + " steps.");
  }

  private boolean hasStepsLeft() {
    return attempt.steps().size() + emptyTurns < maxSteps;
  }

  private Optional<Verdict> act(Reply reply) {
    if (reply.calls().isEmpty()) {
      emptyTurns++;
      conversation.say(Prompts.reminder(reply.cutOff()), List.of());
    }
    // A verdict may rest only on what the model had seen when it wrote this reply.
    Grounding grounding = hearing.grounding();
    for (Reply.Call call : reply.calls()) {
      if (!hasStepsLeft()) {
        break;
      }
      Shown shown = hearing.take(call, grounding, reply.calls().size() == 1);
      if (shown.verdict() != null) {
        return Optional.of(shown.verdict());
      }
      conversation.answer(call, shown.text(), reading.images(shown));
    }
    return Optional.empty();
  }

  private static boolean readable(Reply.Call call) {
    Optional<JsonNode> arguments = call.json();
    try {
      if (arguments.isPresent() && call.tool().equals(Submission.TOOL)) {
        Submission.parse(arguments.get());
      }
      return arguments.isPresent();
    } catch (Objection malformed) {
      return false;
    }
  }
}
