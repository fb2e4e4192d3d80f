package org.curbcut.cli.command;

import java.nio.file.Path;
import java.util.List;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.dispatcher.intake.BenchInput;
import org.curbcut.dispatcher.intake.Workload;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "bench", description = "Run the rows of a label file, and score them.")
final class Bench extends NewRun {
  @Parameters(
      paramLabel = "LABELS",
      description = "CSV, xlsx, JSON or JSON Lines with page, criterion and label.")
  private Path labels;

  Bench(Settings settings, Terminal terminal) {
    super(settings, terminal);
  }

  @Override
  Workload workload(List<Criterion> chosen, @Nullable Path root) {
    return BenchInput.read(labels, chosen, root);
  }
}
