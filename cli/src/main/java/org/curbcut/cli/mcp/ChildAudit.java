package org.curbcut.cli.mcp;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.curbcut.cli.api.Server;
import org.curbcut.cli.node.AuditProcess;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.jspecify.annotations.Nullable;

/** The one-call audit. */
final class ChildAudit {

  private final Settings settings;
  private final @Nullable Server server;
  private final AuditProcess process = new AuditProcess();

  ChildAudit(Settings settings, @Nullable Server server) {
    this.settings = settings;
    this.server = server;
  }

  /**
   * Audits with the probes, and returns the id of the run.
   *
   * @throws InputException with the command's own words, if it made none
   */
  String run(List<String> pages, List<String> criteria, Optional<String> root) {
    if (pages.isEmpty()) {
      throw new InputException("pages is required.");
    }
    List<String> command = new ArrayList<>(List.of("--method=probes"));
    criteria.forEach(criterion -> command.add("--criteria=" + criterion));
    root.ifPresent(folder -> command.add("--root=" + folder));
    if (server != null) {
      command.add("--server=" + server.url());
    }
    command.add("--");
    command.addAll(pages);
    return process.run(command, settings);
  }

  /** Stops an audit that is underway. Its run can be resumed. */
  void stop() {
    process.stop();
  }
}
