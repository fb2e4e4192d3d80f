package org.curbcut.scorer.analysis;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.curbcut.core.score.Analysis;

/** A label file, prediction files and options. */
final class ScoringFolder {
  private static final Map<Character, String> WORDS =
      Map.of(
          '+', "true", '-', "false", 't', "true", 'f', "false", 'u', "undetermined", 'e', "error");

  final Path path;
  final List<Path> predictions = new ArrayList<>();
  List<String> conditions = List.of();
  List<String> where = List.of();
  List<Path> excluded = List.of();
  List<String> columns = List.of();
  List<String> repeats = List.of();
  Path rulings;
  long seed = 42;

  ScoringFolder(Path path) {
    this.path = path;
  }

  Path write(String name, String text) {
    try {
      Files.createDirectories(path.resolve(name).getParent());
      return Files.writeString(path.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  ScoringFolder labels(String text) {
    write("labels.csv", text);
    return this;
  }

  ScoringFolder predict(String name, String text) {
    predictions.add(write(name, text));
    return this;
  }

  /** A page for each letter: + is violated. */
  ScoringFolder labelled(String letters) {
    return labels(table("label", letters));
  }

  /** A row for each of t, f, u and e. A dot is a row that did not run. */
  ScoringFolder answered(String name, String letters) {
    return predict(name + ".csv", table("result", letters));
  }

  private static String table(String column, String letters) {
    StringBuilder text = new StringBuilder("page,criterion," + column + "\n");
    for (int i = 0; i < letters.length(); i++) {
      if (letters.charAt(i) != '.') {
        text.append("p")
            .append(i)
            .append(",1.1.1,")
            .append(WORDS.get(letters.charAt(i)))
            .append('\n');
      }
    }
    return text.toString();
  }

  Evaluation evaluation() {
    return new Evaluation(
        new ScoreRequest(
            path.resolve("labels.csv"),
            predictions,
            conditions,
            where,
            excluded,
            columns,
            columns,
            repeats,
            rulings,
            400,
            seed,
            true));
  }

  Analysis analysis() {
    return evaluation().analysis();
  }
}
