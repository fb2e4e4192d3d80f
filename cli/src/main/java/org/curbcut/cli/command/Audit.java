package org.curbcut.cli.command;

import java.nio.file.Path;
import java.util.List;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Settings;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.dispatcher.intake.AuditInput;
import org.curbcut.dispatcher.intake.Workload;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "audit", description = "Audit HTML files and folders against WCAG 2.2 A and AA.")
final class Audit extends NewRun {
  @Parameters(
      paramLabel = "PAGE",
      arity = "1..*",
      description = "An HTML file, or a folder of them.")
  private List<String> pages;

  Audit(Settings settings, Terminal terminal) {
    super(settings, terminal);
  }

  @Override
  Workload workload(List<Criterion> chosen, @Nullable Path root) {
    return AuditInput.read(pages, chosen.isEmpty() ? Catalog.current() : chosen, root);
  }
}
