package org.curbcut.cli.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.curbcut.cli.api.Server;
import org.curbcut.core.Settings;
import org.curbcut.core.review.Reviews;
import org.curbcut.core.row.Row;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.report.findings.Baseline;
import org.curbcut.report.findings.Findings;
import org.curbcut.report.findings.Sheet;
import org.jspecify.annotations.Nullable;

/** Stored runs with their auditor's decisions, here or on a server. */
final class Archive {
  private final Settings settings;
  private final @Nullable Server server;

  Archive(Settings settings, @Nullable Server server) {
    this.settings = settings;
    this.server = server;
  }

  RunStore run(String id) {
    return Runs.find(server == null ? ObjectStore.open(settings) : server.store(), id);
  }

  /** {@code known} holds rows that have been read already. */
  Findings findings(RunStore run, @Nullable String condition, Map<String, Row> known) {
    Sheet sheet = new Sheet(run, condition, known);
    return new Findings(
        sheet,
        server == null
            ? new Reviews(ObjectStore.open(settings), sheet.manifest()).all()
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
