package org.curbcut.core.row;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.curbcut.core.Hashes;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.evidence.Rendering;
import org.curbcut.core.evidence.Unseen;
import org.jspecify.annotations.Nullable;

/**
 * One revision of the answer for a page, criterion and condition. Revisions are only ever added,
 * and the newest stands.
 *
 * @param page the page's id in the manifest
 * @param condition the condition's name
 * @param attempt names the trace
 * @param spend of all attempts at this row so far, those that died or were retried included
 * @param node the worker that answered
 * @param judge the outside judge that answered; null if the condition's own method did
 * @param rendering what the page came to as it loaded; null if that is not known
 */
public record Row(
    String id,
    int revision,
    String page,
    String criterion,
    String condition,
    String attempt,
    Verdict verdict,
    Spend spend,
    String node,
    Instant startedAt,
    Instant finishedAt,
    List<Caveat> caveats,
    @Nullable String judge,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Rendering rendering) {

  public Row(
      String id,
      int revision,
      String page,
      String criterion,
      String condition,
      String attempt,
      Verdict verdict,
      Spend spend,
      String node,
      Instant startedAt,
      Instant finishedAt) {
    this(
        id,
        revision,
        page,
        criterion,
        condition,
        attempt,
        verdict,
        spend,
        node,
        startedAt,
        finishedAt,
        List.of());
  }

  public Row(
      String id,
      int revision,
      String page,
      String criterion,
      String condition,
      String attempt,
      Verdict verdict,
      Spend spend,
      String node,
      Instant startedAt,
      Instant finishedAt,
      List<Caveat> caveats) {
    this(
        id,
        revision,
        page,
        criterion,
        condition,
        attempt,
        verdict,
        spend,
        node,
        startedAt,
        finishedAt,
        caveats,
        null,
        null);
  }

  /** Why the page was not seen as its visitors see it; empty if it was. */
  public Optional<Unseen> unseen() {
    return Optional.ofNullable(rendering).map(Rendering::unseen);
  }

  /** The id of a row, which is also that of the task that answers it. */
  public static String idOf(String run, String page, String criterion, String condition) {
    return Hashes.of(run, page, criterion, condition).substring(0, 20);
  }
}
