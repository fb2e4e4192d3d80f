package org.curbcut.judge.method;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.verdict.Objection;
import org.curbcut.core.verdict.Prose;
import org.curbcut.judge.model.Reply;

/** Reads replies that should hold one answer. */
final class Replies {
  private Replies() {}

  /**
   * The arguments of the one call to {@code tool}, or else the JSON object with {@code field} in
   * the text.
   *
   * @throws Objection if there is neither, or the reply was cut off
   */
  static JsonNode answer(Reply reply, String tool, String field) throws Objection {
    List<Reply.Call> calls =
        reply.calls().stream().filter(call -> call.tool().equals(tool)).toList();
    if (reply.cutOff() || calls.size() > 1) {
      throw new Objection("it holds no single, whole answer.");
    }
    return (calls.isEmpty()
            ? Prose.object(requireNonNullElse(reply.text(), ""), field)
            : calls.get(0).json())
        .orElseThrow(() -> new Objection("it holds no valid call to " + tool + "."));
  }

  static Verdict unusable(Reply reply, String why) {
    return reply.cutOff()
        ? Verdict.error(
            Failure.CUT_OFF,
            "The model's reply was cut off at the output limit (--max-output-tokens): " + why)
        : Verdict.error(Failure.UNREADABLE_REPLY, "The model's reply cannot be read: " + why);
  }
}
