package org.curbcut.core.snippet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnippetTest {
  @TempDir Path folder;

  private Snippet labelled(String expected, Numbering numbering) throws IOException {
    Path file =
        Files.writeString(folder.resolve("cases.csv"), "html,expected\n<p>,\"" + expected + "\"");
    return SnippetFile.read(file, numbering).get(0);
  }

  @ParameterizedTest
  @CsvSource({
    "1.4.33, WCAG, '1.4.33'",
    "'', WCAG, Write NONE",
    "2.5.8, RGAA, RGAA 4.1 has no criterion for 2.5.8"
  })
  void aBadLabelIsRefusedWithItsLine(String expected, Numbering numbering, String cause) {
    assertThatThrownBy(() -> labelled(expected, numbering))
        .hasMessageContaining("line 2")
        .hasMessageContaining(cause);
  }

  @Test
  void theShippedCasesAgreeInBothNumberings() {
    Path file = Prerequisites.checkout().resolve("examples/snippets.jsonl");
    List<Snippet> wcag = SnippetFile.read(file, Numbering.WCAG);
    assertThat(wcag)
        .hasSizeGreaterThanOrEqualTo(30)
        .zipSatisfy(
            SnippetFile.read(file, Numbering.RGAA),
            (ours, french) ->
                assertThat(ours.defects())
                    .zipSatisfy(
                        french.defects(),
                        (defect, same) ->
                            assertThat(Rgaa.testing(defect.primary()))
                                .as(ours.id())
                                .containsAll(same.primary())));
  }
}
