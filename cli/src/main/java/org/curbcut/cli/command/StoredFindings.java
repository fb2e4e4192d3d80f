package org.curbcut.cli.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.curbcut.cli.client.ApiClient;
import org.curbcut.core.Settings;
import org.curbcut.core.review.Reviews;
import org.curbcut.core.row.Row;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.report.findings.Baseline;
import org.curbcut.report.findings.ConditionRows;
import org.curbcut.report.findings.RunFindings;
import org.jspecify.annotations.Nullable;

/** Stored runs with their auditor's decisions, here or on a server. */
final class StoredFindings {
  private final Settings settings;
  private final @Nullable ApiClient server;

  StoredFindings(Settings settings, @Nullable ApiClient server) {
    this.settings = settings;
    this.server = server;
  }

  RunStore run(String id) {
    return Runs.find(server == null ? ObjectStore.open(settings) : server.store(), id);
  }

  /** {@code known} holds rows that have been read already. */
  RunFindings findings(RunStore run, @Nullable String condition, Map<String, Row> known) {
    ConditionRows conditionRows = new ConditionRows(run, condition, known);
    return new RunFindings(
        conditionRows,
        server == null
            ? new Reviews(ObjectStore.open(settings), conditionRows.manifest()).all()
            : server.decisions(run.id()));
  }

  /** From a run's id, its folder or its {@code findings.json}. */
  Baseline baseline(String named) {
    Path path = Path.of(named);
    if (!Files.exists(path) && named.matches("\\d{8}-\\d{6}-\\w+")) {
      return findings(run(named), null, Map.of()).baseline();
    }
    return Baseline.read(Files.isDirectory(path) ? path.resolve(Baseline.FILE) : path);
  }
}
