package org.curbcut.probes.explore.keyboard;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamedKeysTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          To leave, use Ctrl + Shift + E.     | Control+Shift+e
          Mit Strg-Q verlassen Sie das Feld.  | Control+q
          Hit the X key to close the game.    | x
          F6 moves to the next pane.          | F6
          Alt+Down opens the list.            | Alt+ArrowDown
          """)
  void readsAKeyFromProse(String text, String key) {
    assertThat(NamedKeys.in(text)).containsExactly(key);
  }

  @Test
  void aLetterThatStandsAloneMayBeAKeyInAnyLanguage() {
    assertThat(NamedKeys.lettersIn("Drücken Sie Q. Appuyez sur « m ». 終了はXキー。Ein Stift."))
        .containsExactly("q", "m", "x");
  }

  @Test
  void ordinaryProseNamesNoKey() {
    assertThat(NamedKeys.in("Use a pen. The night shift controls the press office.")).isEmpty();
  }
}
