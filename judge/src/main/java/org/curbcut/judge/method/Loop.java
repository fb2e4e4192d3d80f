package org.curbcut.judge.method;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Verdict;
import org.curbcut.judge.call.ModelCaller;
import org.curbcut.judge.model.Conversation;
import org.curbcut.judge.model.Reply;
import org.curbcut.judge.prompt.Prompts;
import org.curbcut.judge.verdict.Grounding;
import org.curbcut.judge.verdict.SubmittedVerdict;
import org.curbcut.judge.verdict.VerdictRefusal;

/** A model and the tools take turns on one task, until a verdict is grounded or a limit is met. */
final class Loop {
  /** Unreadable replies in a row before the loop gives up. */
  private static final int CHANCES = 3;

  private final Attempt attempt;
  private final ToolCallHandler handler;
  private final Conversation conversation;
  private final OutputPager pager;
  private final ModelCaller caller;
  private final int maxSteps;
  private int emptyTurns;

  Loop(
      Attempt attempt,
      ToolCallHandler handler,
      Conversation conversation,
      OutputPager pager,
      ModelCaller caller,
      int maxSteps) {
    this.attempt = attempt;
    this.handler = handler;
    this.conversation = conversation;
    this.pager = pager;
    this.caller = caller;
    this.maxSteps = maxSteps;
  }

  Verdict run() {
    ToolResult opening = handler.opening();
    conversation.say(opening.text(), pager.images(opening));
    int unreadable = 0;
    while (hasStepsLeft()) {
      Reply reply = attempt.ask(caller, conversation);
      Optional<Verdict> verdict = act(reply);
      if (verdict.isPresent()) {
        return verdict.get();
      }
      unreadable = reply.calls().stream().anyMatch(Loop::readable) ? 0 : unreadable + 1;
      if (unreadable == CHANCES) {
        return SingleAnswers.unusable(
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
    Grounding grounding = handler.grounding();
    for (Reply.Call call : reply.calls()) {
      if (!hasStepsLeft()) {
        break;
      }
      ToolResult shown = handler.take(call, grounding, reply.calls().size() == 1);
      if (shown.verdict() != null) {
        return Optional.of(shown.verdict());
      }
      conversation.answer(call, shown.text(), pager.images(shown));
    }
    return Optional.empty();
  }

  private static boolean readable(Reply.Call call) {
    Optional<JsonNode> arguments = call.json();
    try {
      if (arguments.isPresent() && call.tool().equals(SubmittedVerdict.TOOL)) {
        SubmittedVerdict.parse(arguments.get());
      }
      return arguments.isPresent();
    } catch (VerdictRefusal malformed) {
      return false;
    }
  }
}
