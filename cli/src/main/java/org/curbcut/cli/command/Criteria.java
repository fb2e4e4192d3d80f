package org.curbcut.cli.command;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.curbcut.cli.terminal.Table;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.criteria.Definitions;
import org.curbcut.core.criteria.Standard;
import org.curbcut.core.evidence.Checks;
import org.curbcut.core.run.Method;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "criteria", description = "List the criteria, and how far each is covered.")
final class Criteria implements Callable<Integer> {
  @Option(
      names = "--criteria-dir",
      paramLabel = "DIR",
      description = "Include your own criterion folders.")
  private @Nullable Path criteriaDir;

  @Option(names = "--json", description = "Print an array of objects.")
  private boolean json;

  @Option(names = "--markdown", description = "Print a page of documentation.")
  private boolean markdown;

  @Option(
      names = "--standard",
      paramLabel = "VERSION[-LEVEL]",
      description = "Only those of WCAG 2.0, 2.1 or 2.2, such as 2.1 or 2.2-A.")
  private @Nullable String standard;

  private final Terminal terminal;

  Criteria(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Map<String, Definition> definitions = Definitions.load(criteriaDir);
    List<Criterion> listed =
        standard == null ? Catalog.auditable() : Standard.parse(standard).criteria();
    if (json) {
      ArrayNode array = Json.MAPPER.createArrayNode();
      listed.forEach(c -> array.add(entry(c, requireNonNull(definitions.get(c.id())))));
      terminal.json(array);
    } else if (markdown) {
      terminal.result(CriteriaPage.of(listed, definitions));
    } else {
      Table table = new Table().row("Criterion", "Level", "Since", "Name", "Probes");
      for (Criterion criterion : listed) {
        String removed =
            criterion.removedIn() == null ? "" : " (removed in " + criterion.removedIn() + ")";
        table.row(
            criterion.id(),
            criterion.level(),
            criterion.since(),
            criterion.name() + removed,
            String.join(", ", requireNonNull(definitions.get(criterion.id())).probes()));
      }
      terminal.result(
          table
              + "\n\n"
              + "With --json or --markdown: each check, what is measured, and what needs"
              + " judgement.");
    }
    return Curbcut.FINISHED;
  }

  private static ObjectNode entry(Criterion criterion, Definition definition) {
    ObjectNode entry = Json.MAPPER.valueToTree(criterion);
    Method.auditing().map(Method::toString).forEach(entry.putArray("methods")::add);
    definition.probes().forEach(entry.putArray("probes")::add);
    ArrayNode checks = entry.putArray("checks");
    Checks.of(criterion.id())
        .forEach(
            (name, check) ->
                checks
                    .addObject()
                    .put("name", name)
                    .putPOJO("basis", check.basis())
                    .put("about", check.about()));
    return entry
        .put("applies", definition.applies())
        .put("measured", definition.measured())
        .put("judged", definition.judged());
  }
}
