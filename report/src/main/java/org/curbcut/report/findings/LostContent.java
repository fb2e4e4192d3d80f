package org.curbcut.report.findings;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.Optional;
import org.curbcut.core.evidence.Rendering;
import org.curbcut.core.evidence.Unseen;
import org.jspecify.annotations.Nullable;

/**
 * Tells a page that has stopped rendering from one that was edited, by how much an earlier run saw
 * of it.
 */
final class LostContent {
  /** Less than a few lines or pictures is an edit, however small the page. */
  private static final int LEAST_LOSS = 100;

  /**
   * The share that is left of a page that has lost its content: in silence, and beside a new
   * failure.
   */
  private static final double SILENT = 0.2;

  private static final double AFTER_FAILURE = 0.7;

  private LostContent() {}

  /** Whether a new failure may have kept some part away that a script makes. */
  static boolean mayLackPart(Baseline.@Nullable Page before, Baseline.@Nullable Page after) {
    if (before == null || after == null || before.failures().containsAll(after.failures())) {
      return false;
    }
    int is = requireNonNullElse(after.content(), 0);
    return is >= Rendering.PLENTY || is < requireNonNullElse(before.content(), Rendering.PLENTY);
  }

  static Optional<UnseenPage> of(Baseline.@Nullable Page before, Baseline.Page after) {
    Integer was = before == null ? null : before.content();
    Integer is = after.content();
    if (before == null
        || was == null
        || is == null
        || was - is < LEAST_LOSS
        || !Objects.equals(before.display(), after.display())) {
      return Optional.empty();
    }
    boolean fails = !before.failures().containsAll(after.failures());
    if (is >= was * (fails ? AFTER_FAILURE : SILENT)) {
      return Optional.empty();
    }
    return Optional.of(
        new UnseenPage(
            after.name(),
            Unseen.Kind.CONTENT,
            "The page shows %d%% of the content that the baseline saw%s."
                .formatted(
                    100L * is / Math.max(1, was),
                    after.failures().isEmpty() ? "" : ": " + String.join("; ", after.failures())),
            "Open the page in a browser, and mend what keeps its content away. If it is meant to be"
                + " this short, save a new baseline."));
  }
}
