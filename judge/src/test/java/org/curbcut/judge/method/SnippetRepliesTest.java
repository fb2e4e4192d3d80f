package org.curbcut.judge.method;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.snippet.Numbering;
import org.curbcut.core.snippet.Snippet;
import org.curbcut.core.snippet.SnippetAnswer;
import org.curbcut.core.snippet.SnippetFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnippetRepliesTest {
  @TempDir Path folder;

  private Snippet labelled(String expected, Numbering numbering) throws IOException {
    Path file =
        Files.writeString(folder.resolve("cases.csv"), "html,expected\n<p>,\"" + expected + "\"");
    return SnippetFile.read(file, numbering).get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "1.4.1 # 1.4.1 # true # true # true",
        "1.4.1 # 1.4.10 # false # false # true",
        "1.4.10 # 1.4.1 # false # false # true",
        "1.4.1 # 11.4.1 # false # false # false",
        "1.4.1 # WCAG 2.2 SC 1.4.1 Use of Color. # true # true # false",
        "1.3.1|3.3.2 # 3.3.2 # false # true # true",
        "1.3.1|3.3.2 # 1.3.1, 3.3.2, 4.1.2 # false # true # true",
        "3.1.1 # 3 # false # false # false",
        "3.1.1 # <think>Maybe 3.1.1</think>2.4.2 # false # false # false",
        "3.1.1 # Or 2.4.2?</think>3.1.1 # true # true # false",
        "3.1.1 # <think>It is 3.1.1 # false # false # false",
        "1.1.1; 1.4.3 # 1.4.3, 1.1.1 # true # true # true",
        "1.1.1; 1.4.3 # 1.1.1 # false # false # true",
        "1.1.1 # None of the images has an alt: 1.1.1 # true # true # false",
        "NONE # NONE # true # true # true",
        "NONE # **None.** It meets 2.4.4. # true # true # false",
        "NONE # The fragment is compliant. # true # true # false",
        "NONE # It is not compliant. # false # false # false",
        "NONE # It isn't fully compliant. # false # false # false",
        "NONE # NONE, 1.1.1 # false # false # false",
        "NONE # None. Correction: 1.4.3 # false # false # false",
        "NONE # None. 2.4.4 is met. # true # true # false",
        "NONE # 2.4.4 # false # false # true"
      })
  void grades(String expected, String reply, boolean strict, boolean lenient, boolean wellFormed)
      throws IOException {
    Snippet snippet = labelled(expected, Numbering.WCAG);
    SnippetAnswer guess = SnippetReplies.read(reply, Numbering.WCAG);
    assertThat(
            List.of(
                snippet.isStrictlyMetBy(guess),
                snippet.isLenientlyMetBy(guess),
                guess.wellFormed()))
        .containsExactly(strict, lenient, wellFormed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "1.4.3 # 3.2 # true",
        "1.4.3 # Under RGAA 4.1: 3.2, as it is below 4.5:1 # true",
        "1.4.3 # 1.4.3 # false",
        "1.4.3 # 3.2, 10.5 # false",
        "3.3.3 # 11.1 # false",
        "3.3.3 # 11.11 # true",
        "1.2.1 # 4.1 # true"
      })
  void gradesRgaaNumbersDerivedFromWcags(String expected, String reply, boolean strict)
      throws IOException {
    assertThat(
            labelled(expected, Numbering.RGAA)
                .isStrictlyMetBy(SnippetReplies.read(reply, Numbering.RGAA)))
        .isEqualTo(strict);
  }

  @Test
  void anyListOfCriteriaReadsBackWhateverSurroundsIt() {
    Random random = new Random(2);
    List<String> all = new ArrayList<>(Catalog.auditable().stream().map(Criterion::id).toList());
    List<String> between = List.of(", ", " and ", ".\n- ", "/", " (AA); SC ", "**, **");
    for (int i = 0; i < 500; i++) {
      Collections.shuffle(all, random);
      List<String> named = all.subList(1, 2 + random.nextInt(4));
      String reply =
          "<think>"
              + all.get(0)
              + "</think>"
              + String.join(between.get(random.nextInt(between.size())), named)
              + ".";
      assertThat(SnippetReplies.read(reply, Numbering.WCAG).criteria()).isEqualTo(named);
    }
  }
}
