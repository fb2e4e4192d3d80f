package org.curbcut.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
  @TempDir Path folder;

  private String read(byte[] bytes) throws IOException {
    return TextFiles.read("the file", Files.write(folder.resolve("file"), bytes));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, false",
    "UTF-8, true",
    "UTF-16LE, true",
    "UTF-16BE, true",
    "windows-1252, false"
  })
  void everyDocumentedEncodingIsReadWhereverItsAccentsAre(String encoding, boolean marked)
      throws IOException {
    for (String text : List.of("", "été", "señor, 10€", "a,b\n".repeat(20_000) + "città")) {
      assertThat(read(((marked ? "\uFEFF" : "") + text).getBytes(Charset.forName(encoding))))
          .isEqualTo(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aMarkNamesItsEncodingAndIsNoPartOfTheText(String encoding) {
    byte[] page = "\uFEFF<p>é".getBytes(Charset.forName(encoding));

    assertThat(TextFiles.markedEncoding(page)).contains(Charset.forName(encoding));
    assertThat(TextFiles.decode(page)).isEqualTo("<p>é");
  }

  @Test
  void aBinaryFileIsRefusedWithItsLine() {
    assertThatThrownBy(() -> read("a\nb\0".getBytes(UTF_8)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("line 2: it is not text");
  }
}
