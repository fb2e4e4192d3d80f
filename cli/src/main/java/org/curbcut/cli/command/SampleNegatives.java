package org.curbcut.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Json;
import org.curbcut.core.label.Label;
import org.curbcut.dispatcher.sweep.Ranges;
import org.curbcut.report.LabelsCsv;
import org.curbcut.scorer.analysis.Negatives;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "negatives",
    description = "Print a label file: findings, and a sample of inferred negatives.")
final class SampleNegatives implements Callable<Integer> {
  @Parameters(
      paramLabel = "FINDINGS",
      description = "A table of violations, with page and criterion.")
  private Path findings;

  @Option(
      names = "--per-criterion",
      paramLabel = "N",
      description = "Negatives for each criterion that has a finding (default: ${DEFAULT-VALUE}).")
  private int count = 5;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Of the sample (default: ${DEFAULT-VALUE}).")
  private long seed = 42;

  @Option(
      names = "--pages",
      paramLabel = "FILE",
      description = "Audited pages that may have no finding, one on each line.")
  private @Nullable Path pages;

  @Option(
      names = "--keep",
      paramLabel = "COLUMN",
      split = ",",
      description =
          "Columns that a negative takes from its page. Default: those that never vary within a"
              + " page.")
  private @Nullable List<String> keep;

  @Option(names = "--json", description = "Print JSON instead of CSV.")
  private boolean json;

  private final Terminal terminal;

  SampleNegatives(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Ranges.within("--per-criterion", count, 1, 1_000_000);
    List<Label> labels = new Negatives(findings, pages, terminal::notice).sample(count, seed, keep);
    if (json) {
      terminal.json(labels.stream().map(SampleNegatives::object).toList());
    } else {
      terminal.result(LabelsCsv.of(labels).stripTrailing());
    }
    return Curbcut.FINISHED;
  }

  private static ObjectNode object(Label label) {
    ObjectNode row =
        Json.MAPPER
            .createObjectNode()
            .put("page", label.page())
            .put("criterion", label.criterion())
            .put("label", label.violated());
    label.columns().forEach(row::put);
    return row;
  }
}
