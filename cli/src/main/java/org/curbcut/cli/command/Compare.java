package org.curbcut.cli.command;

import java.util.concurrent.Callable;
import org.curbcut.cli.terminal.ChangesText;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.report.findings.Changes;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    description = "List the findings that are new, fixed and unchanged since an earlier run.")
final class Compare implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "EARLIER",
      description = "A run's id, its folder or its findings.json.")
  private String earlier;

  @Parameters(index = "1", paramLabel = "LATER", description = "The same.")
  private String later;

  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      description = "Exit with 1 on a new finding: ${COMPLETION-CANDIDATES}.")
  private Gate.@Nullable Level level;

  @Option(names = "--json", description = "Print every finding as JSON.")
  private boolean json;

  @Mixin private ServerOption server;

  private final Settings settings;
  private final Terminal terminal;

  Compare(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    StoredFindings stored = new StoredFindings(settings, server.connect(settings).orElse(null));
    Changes changes = Changes.between(stored.baseline(earlier), stored.baseline(later));
    if (json) {
      terminal.json(changes);
    } else {
      terminal.result(ChangesText.of(changes));
    }
    return level != null && level.isMetBy(changes.fresh()) ? Curbcut.VIOLATED : Curbcut.FINISHED;
  }
}
