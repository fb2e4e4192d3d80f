package org.curbcut.dispatcher.prune;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * What a prune removed or, in a dry run, would remove.
 *
 * @param runs those that were old enough to be deleted
 * @param running those that were old enough, and stay because they are running
 * @param records the runs' own records, and their submission keys
 * @param reports the files of default reports
 */
public record Pruned(
    boolean dryRun,
    List<String> runs,
    List<String> running,
    Amount records,
    Amount evidence,
    Amount blobs,
    Amount reports) {

  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  public Amount total() {
    return records.plus(evidence).plus(blobs).plus(reports);
  }

  public Pruned plusReports(Amount more) {
    return new Pruned(dryRun, runs, running, records, evidence, blobs, reports.plus(more));
  }
}
