package org.curbcut.cli.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.criteria.Definition;

/** Writes {@code docs/criteria.md}. */
final class CriteriaPage {
  private static final String HEAD =
      """
      # Criteria

      What the probes measure for each criterion, and what they leave to judgement. A page that a
      criterion does not apply to is `false`, and under `tiered` costs no model call. A page with
      something to judge is `undetermined` under `probes`.

      This page is generated: `./curbcut criteria --markdown > docs/criteria.md`.

      | Criterion | Level, since | Applies to | Measured | Needs judgement | Probes |
      |---|---|---|---|---|---|
      """;

  private CriteriaPage() {}

  static String of(List<Criterion> criteria, Map<String, Definition> definitions) {
    return criteria.stream()
        .map(criterion -> row(criterion, requireNonNull(definitions.get(criterion.id()))))
        .collect(Collectors.joining("\n", HEAD, ""));
  }

  private static String row(Criterion criterion, Definition definition) {
    String removed = criterion.removedIn() == null ? "" : ", removed in " + criterion.removedIn();
    return Stream.of(
            "[%s %s](%s)".formatted(criterion.id(), criterion.name(), criterion.url()),
            criterion.level() + ", " + criterion.since() + removed,
            cell(requireNonNullElse(definition.applies(), "")),
            cell(definition.measured()),
            cell(definition.judged()),
            definition.probes().stream()
                .map(name -> "`" + name + "`")
                .collect(Collectors.joining(", ")))
        .collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String cell(String phrase) {
    String text = phrase.replaceAll("[|<\\[*]", "\\\\$0").replaceAll("\\s+", " ");
    return text.isEmpty() ? "" : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
