package org.curbcut.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.review.Reviews;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.report.findings.Findings;
import org.curbcut.report.findings.Sheet;

/** Keeps the rows of the runs that were looked at lately. Decisions are read afresh each time. */
final class Shelf {
  private final ObjectStore store;
  private final Cache<List<Object>, Sheet> sheets =
      Caffeine.newBuilder()
          .softValues()
          .maximumWeight(Sheet.MAX_ROWS)
          .<List<Object>, Sheet>weigher((key, sheet) -> sheet.size())
          .build();

  Shelf(ObjectStore store) {
    this.store = store;
  }

  Optional<RunStore> run(String id) {
    return Optional.of(id)
        .filter(RunStore::isId)
        .map(known -> new RunStore(store, known))
        .filter(RunStore::exists);
  }

  Reviews reviews(Manifest manifest) {
    return new Reviews(store, manifest);
  }

  /** {@code condition} is empty for the first. */
  Sheet sheet(RunStore run, String condition) {
    // A resume or an outside judge changes the progress.
    return sheets.get(
        List.of(run.id(), condition, run.progress()),
        key -> new Sheet(run, condition.isEmpty() ? null : condition, Map.of()));
  }

  Findings findings(RunStore run, String condition) {
    Sheet sheet = sheet(run, condition);
    return new Findings(sheet, reviews(sheet.manifest()).all());
  }
}
