package org.curbcut.cli.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.curbcut.cli.terminal.Table;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.criteria.Definitions;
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

  private final Terminal terminal;

  Criteria(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Map<String, Definition> definitions = Definitions.load(criteriaDir);
    ArrayNode array = Json.MAPPER.createArrayNode();
    Table table = new Table().row("Criterion", "Level", "Since", "Name", "Methods");
    for (Criterion criterion : Catalog.auditable()) {
      Definition definition = definitions.get(criterion.id());
      List<String> methods =
          (definition == null ? Stream.of(Method.AXE) : Stream.of(Method.values()))
              .map(Method::toString)
              .toList();
      String removed =
          criterion.removedIn() == null ? "" : " (removed in " + criterion.removedIn() + ")";
      table.row(
          criterion.id(),
          criterion.level(),
          criterion.since(),
          criterion.name() + removed,
          String.join(", ", methods));
      ObjectNode entry = Json.MAPPER.valueToTree(criterion);
      methods.forEach(entry.putArray("methods")::add);
      array.add(
          entry
              .put("measured", definition == null ? null : definition.measured())
              .put("judged", definition == null ? null : definition.judged()));
    }
    if (json) {
      terminal.json(array);
    } else {
      terminal.result(
          table
              + "\n\n"
              + "Where only axe is listed, the other methods answer undetermined. axe-core has no"
              + " rule for many\n"
              + "criteria, and the method axe answers false for those.");
    }
    return Curbcut.FINISHED;
  }
}
