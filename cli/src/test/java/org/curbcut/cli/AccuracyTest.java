package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.curbcut.core.label.LabelFile;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the probes to the answers in benchmarks/accuracy. With {@code -Daccuracy.update}, it
 * rewrites the answers of each set on which no criterion has become worse.
 */
class AccuracyTest extends AsAUser {
  private static final Path BENCHMARKS = Prerequisites.checkout().resolve("benchmarks");

  @ParameterizedTest
  @ValueSource(strings = {"act", "bad"})
  void noCriterionIsWorseOnAPublicSet(String set) throws IOException {
    hold(set, Prerequisites.corpus(set).resolve("labels.csv"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"whole", "everyday", "rare-visual", "rare-process", "blind"})
  void noCriterionIsWorseOnAModelLabelledSet(String set) throws IOException {
    hold(set, BENCHMARKS.resolve("pages/" + set + "/labels.csv"));
  }

  @Test
  void noCriterionIsWorseOnThePagesWithoutFaults() throws IOException {
    try (Stream<Path> files = Files.list(BENCHMARKS.resolve("pages/correct"))) {
      Object[] pages = files.filter(file -> file.toString().endsWith(".html")).sorted().toArray();
      user.start("audit --out out", pages).endsWith(0);
    }
    List<Answers.Row> rows = new ArrayList<>();
    for (Map<String, String> row : user.results("out")) {
      String page = Path.of(row.get("page")).getFileName().toString();
      rows.add(new Answers.Row(row.get("criterion"), page, false, row.get("result")));
    }
    hold("correct", new Answers(rows));
  }

  private void hold(String set, Path labelFile) throws IOException {
    user.start("bench --method probes --out out", labelFile).endsWith(0);
    Map<String, Boolean> labels = new TreeMap<>();
    LabelFile.read(labelFile)
        .forEach(label -> labels.put(label.criterion() + label.page(), label.violated()));
    List<Answers.Row> rows = new ArrayList<>();
    for (Map<String, String> row : user.results("out")) {
      String criterion = row.get("criterion");
      String page = row.get("page");
      rows.add(new Answers.Row(criterion, page, labels.get(criterion + page), row.get("result")));
    }
    hold(set, new Answers(rows));
  }

  private static void hold(String set, Answers now) throws IOException {
    Path file = BENCHMARKS.resolve("accuracy/" + set + ".csv");
    Answers held = Answers.read(file);
    assertThat(now.worseThan(held)).as("Criteria that are worse on %s", set).isEmpty();
    if (Boolean.getBoolean("accuracy.update")) {
      now.write(file);
    } else {
      now.changesFrom(held).forEach(change -> System.out.println(set + ": " + change));
    }
  }
}
