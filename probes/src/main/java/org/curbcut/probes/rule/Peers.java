package org.curbcut.probes.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.curbcut.browser.InspectionException;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.page.Site;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.row.Failure;
import org.curbcut.core.store.Blobs;

/**
 * The other members of a page's site.
 *
 * @param surveys one for each member that was read
 * @param unread how many failed to load, or lay beyond the limit
 */
public record Peers(List<Observation> surveys, int unread) {
  public static final Peers NONE = new Peers(List.of(), 0);

  private static final int MAX_PEERS = 500;

  /** Surveys the site of a snapshot. {@code survey} is given the snapshot of each other member. */
  public static Peers of(Blobs blobs, String snapshot, Function<String, Observation> survey) {
    Snapshot page = blobs.getRecord(snapshot, Snapshot.class);
    String site = page.site();
    if (site == null) {
      return NONE;
    }
    List<Snapshot> members =
        blobs.getRecord(site, Site.class).members().stream()
            .map(m -> m.in(site))
            .distinct()
            .toList();
    int own = members.indexOf(page);
    List<Observation> surveys = new ArrayList<>();
    // Each starts with the member after its own, so that tasks of one site share the work.
    for (int i = 1; i < members.size() && i <= MAX_PEERS; i++) {
      try {
        surveys.add(survey.apply(blobs.putRecord(members.get((own + i) % members.size()))));
      } catch (InspectionException e) {
        if (e.failure() != Failure.PAGE) {
          throw e;
        }
      }
    }
    return new Peers(surveys, members.size() - 1 - surveys.size());
  }
}
