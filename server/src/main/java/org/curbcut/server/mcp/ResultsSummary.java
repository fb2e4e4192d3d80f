package org.curbcut.server.mcp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.curbcut.core.Json;
import org.curbcut.core.Texts;
import org.curbcut.core.row.Result;
import org.curbcut.core.row.Row;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.score.Conformance;
import org.curbcut.core.score.Progress;
import org.curbcut.core.score.RollUp;
import org.curbcut.report.findings.UnseenPages;
import org.curbcut.server.bundle.JudgedRun;

/**
 * What a run came to, in few enough words for an agent's context. It holds nothing of the labels.
 */
final class ResultsSummary {
  private static final int MOST_ROWS = 60;
  private static final int MOST_ELEMENTS = 3;
  private static final int LONGEST_TEXT = 300;

  private ResultsSummary() {}

  /** Lists the violations and errors among the {@code wanted} rows, and counts all. */
  static ObjectNode of(JudgedRun judged, Progress progress, Predicate<Row> wanted) {
    RunStore run = judged.run();
    Manifest manifest = run.manifest();
    Map<String, String> names =
        manifest.pages().stream()
            .collect(
                Collectors.toMap(
                    Manifest.Page::id,
                    judged.isLabelled() ? Manifest.Page::id : Manifest.Page::name));
    ObjectNode json = Json.MAPPER.createObjectNode().put("run", run.id());
    progress.addCountsTo(json);
    ArrayNode violations = json.putArray("violations");
    ArrayNode failures = json.putArray("failures");
    RollUp rollUp = new RollUp(manifest, run.brief());
    UnseenPages unseen = new UnseenPages(manifest);
    run.rows()
        .forEach(
            row -> {
              rollUp.accept(row);
              unseen.accept(row);
              Result result = row.verdict().result();
              if ((result == Result.TRUE || result == Result.ERROR)
                  && wanted.test(row)
                  && violations.size() + failures.size() < MOST_ROWS) {
                (result == Result.TRUE ? violations : failures)
                    .add(row(row, names.getOrDefault(row.page(), "")));
              }
            });
    json.put(
        "not_listed",
        progress.violated() + progress.errors() - violations.size() - failures.size());
    if (!judged.isLabelled()) {
      json.putPOJO("unseen", unseen.list().stream().limit(MOST_ROWS).toList());
    }
    ObjectNode terms = json.putObject("conformance");
    for (Conformance line : rollUp.lines()) {
      ObjectNode condition = terms.withObjectProperty(line.condition());
      if (line.conformance() == Conformance.Term.NOT_EVALUATED) {
        condition
            .withObjectProperty(line.conformance().toString())
            .put(line.criterion(), Texts.cut(line.evidenceNeeded().get(0), LONGEST_TEXT));
      } else {
        condition.withArrayProperty(line.conformance().toString()).add(line.criterion());
      }
    }
    return json;
  }

  private static ObjectNode row(Row row, String page) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("row", row.id())
            .put("page", page)
            .put("criterion", row.criterion())
            .put("condition", row.condition())
            .put("summary", Texts.cut(row.verdict().summary(), LONGEST_TEXT));
    row.verdict().findings().stream()
        .limit(MOST_ELEMENTS)
        .forEach(
            finding ->
                json.withArrayProperty("selectors")
                    .add(Texts.cut(finding.element().selector(), LONGEST_TEXT)));
    return json;
  }
}
