package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswersTest {
  @ParameterizedTest
  @CsvSource({
    "true, true, undetermined",
    "true, undetermined, false",
    "false, false, undetermined",
    "false, undetermined, true",
    "false, undetermined, error"
  })
  void aGainElsewhereHidesNoLoss(boolean label, String better, String worse) {
    Answers held = answers(label, better, worse);
    assertThat(answers(label, worse, better).worseThan(held))
        .singleElement()
        .asString()
        .contains("1.1.1,a.html", "was " + better + " and is " + worse);
    assertThat(answers(label, better, better).worseThan(held)).isEmpty();
  }

  private static Answers answers(boolean label, String first, String second) {
    return new Answers(
        List.of(
            new Answers.Row("1.1.1", "a.html", label, first),
            new Answers.Row("2.1.1", "a.html", label, second)));
  }
}
