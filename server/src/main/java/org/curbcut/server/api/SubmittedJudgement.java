package org.curbcut.server.api;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.curbcut.core.Hashes;
import org.curbcut.core.InputException;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Verdict;
import org.curbcut.dispatcher.sweep.StrictJson;
import org.curbcut.judge.verdict.Judgement;
import org.jspecify.annotations.Nullable;

/**
 * Checks the form of a judgement from a caller, so that a run's files can still be made after it.
 */
final class SubmittedJudgement {
  private SubmittedJudgement() {}

  static Judgement read(byte[] body) {
    Judgement judgement = StrictJson.read(body, Judgement.class, "The judgement");
    checkWhole(judgement, "");
    Judgement.checkedName(judgement.judge());
    Verdict verdict = judgement.verdict();
    require(judgement.row().matches("[0-9a-f]{20}"), "row must be the id of a row");
    require(judgement.follows() > 0, "follows must be a revision, from 1");
    require(!judgement.steps().isEmpty(), "steps must end with the verdict's");
    require(verdict.result() != Result.ERROR, "a verdict cannot be an error");
    require(
        (verdict.result() == Result.UNDETERMINED) == (verdict.evidenceGap() != null),
        "an undetermined verdict needs an evidence_gap, and no other has one");
    require(
        (verdict.result() == Result.TRUE) != verdict.findings().isEmpty(),
        "a true verdict needs findings, and no other has any");
    require(
        verdict.source() == Verdict.Source.MODEL || verdict.result() == Result.UNDETERMINED,
        "a judge's verdict is no measurement");
    return judgement;
  }

  /** Only what is marked as nullable may be missing, and images are named by hash. */
  private static void checkWhole(Object value, String place) {
    if (value instanceof List<?> list) {
      list.forEach(each -> checkWhole(each, place));
    } else if (value instanceof String blob && place.matches(".*\\.(screenshot|images)")) {
      require(Hashes.isHash(blob), place + " must name blobs by their hash");
    } else if (value.getClass().isRecord()) {
      for (RecordComponent part : value.getClass().getRecordComponents()) {
        String name = PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(part.getName());
        String inner = place.isEmpty() ? name : place + "." + name;
        Object content = valueOf(part, value);
        if (content != null) {
          checkWhole(content, inner);
        } else {
          require(
              part.getAnnotatedType().isAnnotationPresent(Nullable.class), inner + " is required");
        }
      }
    }
  }

  private static @Nullable Object valueOf(RecordComponent part, Object record) {
    try {
      return part.getAccessor().invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The records of a judgement are public", e);
    }
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new InputException("The judgement: " + rule + ".");
    }
  }
}
