package org.curbcut.core.row;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a method concluded. Impact (in the findings), uncertainty (the evidence gap) and execution
 * status (the failure) are separate.
 *
 * @param applicable false when the page has nothing that the criterion is about; null if not known
 * @param evidenceGap the missing evidence; always set when the result is undetermined
 * @param failure set exactly when the result is an error
 * @param findings the violations; empty unless the result is true
 */
public record Verdict(
    Result result,
    Source source,
    String summary,
    @Nullable Boolean applicable,
    @Nullable String evidenceGap,
    @Nullable Failure failure,
    List<Finding> findings) {

  /** Whose words the summary is. */
  public enum Source {
    /** Tools and probes, or the runtime itself. */
    MEASUREMENT,
    MODEL
  }

  public static Verdict violated(Source source, String summary, List<Finding> findings) {
    return new Verdict(Result.TRUE, source, summary, true, null, null, findings);
  }

  public static Verdict passed(Source source, String summary, @Nullable Boolean applicable) {
    return new Verdict(Result.FALSE, source, summary, applicable, null, null, List.of());
  }

  public static Verdict undetermined(Source source, String summary, String evidenceGap) {
    return new Verdict(Result.UNDETERMINED, source, summary, null, evidenceGap, null, List.of());
  }

  /** This verdict on a page of which nothing was seen: no pass, and the cause comes first. */
  public Verdict despite(String cause) {
    if (result == Result.FALSE) {
      return undetermined(Source.MEASUREMENT, "The page's content was never seen.", cause);
    }
    return evidenceGap == null || evidenceGap.contains(cause)
        ? this
        : undetermined(source, summary, cause + " " + evidenceGap);
  }

  public static Verdict error(Failure failure, String summary) {
    return new Verdict(Result.ERROR, Source.MEASUREMENT, summary, null, null, failure, List.of());
  }
}
