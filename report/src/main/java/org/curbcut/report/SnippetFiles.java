package org.curbcut.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.curbcut.core.snippet.Guess;
import org.curbcut.core.snippet.Trial;
import org.curbcut.report.Csv.Column;

/** Writes the files of the snippet benchmark. */
public final class SnippetFiles {
  public static final List<String> NAMES = List.of("results.csv", "score.json");

  private static final List<Column<Trial>> COLUMNS =
      List.of(
          new Column<>("id", t -> t.snippet().id()),
          new Column<>("model", Trial::model),
          new Column<>("repeat", Trial::repeat),
          new Column<>("answer", SnippetFiles::answer),
          new Column<>("strict", Trial::strict),
          new Column<>("lenient", Trial::lenient),
          new Column<>("well_formed", t -> t.guess().wellFormed()),
          new Column<>("false_alarm", Trial::falseAlarm),
          new Column<>("cost_usd", t -> t.spend().usd()),
          new Column<>("seconds", Trial::seconds),
          new Column<>("error", Trial::error),
          new Column<>("reply", Trial::reply));

  private SnippetFiles() {}

  public static void write(List<Trial> trials, JsonNode score, Path out) throws IOException {
    Files.createDirectories(out);
    Drafts.replace(out.resolve(NAMES.get(0)), Csv.of(COLUMNS, trials));
    Drafts.replace(out.resolve(NAMES.get(1)), RunFiles.json(score));
  }

  private static String answer(Trial trial) {
    Guess guess = trial.guess();
    return guess.answered() && guess.criteria().isEmpty()
        ? "NONE"
        : String.join(" ", guess.criteria());
  }
}
