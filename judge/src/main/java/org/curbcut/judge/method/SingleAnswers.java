package org.curbcut.judge.method;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Verdict;
import org.curbcut.judge.model.Reply;
import org.curbcut.judge.verdict.ReplyText;
import org.curbcut.judge.verdict.VerdictRefusal;

/** Reads replies that should hold one answer. */
final class SingleAnswers {
  private SingleAnswers() {}

  /**
   * The arguments of the one call to {@code tool}, or else the JSON object with {@code field} in
   * the text.
   *
   * @throws VerdictRefusal if there is neither, or the reply was cut off
   */
  static JsonNode answer(Reply reply, String tool, String field) throws VerdictRefusal {
    List<Reply.Call> calls =
        reply.calls().stream().filter(call -> call.tool().equals(tool)).toList();
    if (reply.cutOff() || calls.size() > 1) {
      throw new VerdictRefusal("it holds no single, whole answer.");
    }
    return (calls.isEmpty()
            ? ReplyText.object(requireNonNullElse(reply.text(), ""), field)
            : calls.get(0).json())
        .orElseThrow(() -> new VerdictRefusal("it holds no valid call to " + tool + "."));
  }

  static Verdict unusable(Reply reply, String why) {
    return reply.cutOff()
        ? Verdict.error(
            Failure.CUT_OFF,
            "The model's reply was cut off at the output limit (--max-output-tokens): " + why)
        : Verdict.error(Failure.UNREADABLE_REPLY, "The model's reply cannot be read: " + why);
  }
}
