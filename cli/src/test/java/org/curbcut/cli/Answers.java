package org.curbcut.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The answers to a labelled set. */
record Answers(List<Row> rows) {
  /** The counts that may not fall. Together they hold precision, recall and false passes. */
  private static final Map<String, Predicate<Row>> COUNTS =
      new TreeMap<>(
          Map.of(
              "violations found", row -> row.violated() && row.is("true"),
              "violations not passed", row -> row.violated() && !row.is("false"),
              "sound rows passed", row -> !row.violated() && row.is("false"),
              "sound rows without an alarm", row -> !row.violated() && !row.is("true"),
              "rows without an error", row -> !row.is("error")));

  record Row(String criterion, String page, boolean violated, String result) {
    boolean is(String answer) {
      return result.equals(answer);
    }

    String key() {
      return criterion + "," + page;
    }
  }

  static Answers read(Path file) throws IOException {
    return new Answers(
        Files.readAllLines(file).stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .map(cells -> new Row(cells[0], cells[1], Boolean.parseBoolean(cells[2]), cells[3]))
            .toList());
  }

  void write(Path file) throws IOException {
    Stream<String> lines =
        rows.stream().map(row -> row.key() + "," + row.violated() + "," + row.result()).sorted();
    Files.write(file, Stream.concat(Stream.of("criterion,page,label,result"), lines).toList());
  }

  /** For each count of a criterion that has fallen, a line that names the rows that changed. */
  List<String> worseThan(Answers held) {
    List<String> worse = new ArrayList<>();
    for (String criterion : held.rows.stream().map(Row::criterion).distinct().toList()) {
      Answers before = held.of(criterion);
      Answers now = of(criterion);
      COUNTS.forEach(
          (name, counted) -> {
            long was = before.rows.stream().filter(counted).count();
            long is = now.rows.stream().filter(counted).count();
            if (is < was) {
              worse.add(
                  "%s: %s fell from %d to %d. %s"
                      .formatted(criterion, name, was, is, now.changesFrom(before)));
            }
          });
    }
    return worse;
  }

  List<String> changesFrom(Answers held) {
    Map<String, String> results = rows.stream().collect(Collectors.toMap(Row::key, Row::result));
    return held.rows.stream()
        .filter(row -> !row.result().equals(results.get(row.key())))
        .map(
            row ->
                "%s (label %s) was %s and is %s"
                    .formatted(
                        row.key(),
                        row.violated(),
                        row.result(),
                        results.getOrDefault(row.key(), "missing")))
        .toList();
  }

  private Answers of(String criterion) {
    return new Answers(rows.stream().filter(row -> row.criterion().equals(criterion)).toList());
  }
}
