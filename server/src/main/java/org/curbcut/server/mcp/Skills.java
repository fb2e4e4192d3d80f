package org.curbcut.server.mcp;

import static java.util.Objects.requireNonNull;

import java.util.stream.Collectors;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.criteria.Definitions;
import org.curbcut.judge.prompt.Prompts;

/** The built-in skills, for an agent that works outside a run. */
final class Skills {
  private Skills() {}

  static String of(Criterion criterion) {
    Definition definition = requireNonNull(Definitions.builtIn().get(criterion.id()));
    return Prompts.system("", criterion, definition)
        + "\nProbes that settle it: "
        + String.join(", ", definition.probes())
        + ".";
  }

  static String index() {
    return Catalog.auditable().stream()
        .map(criterion -> criterion.id() + " " + criterion.name() + " (" + criterion.level() + ")")
        .collect(Collectors.joining("\n"));
  }
}
