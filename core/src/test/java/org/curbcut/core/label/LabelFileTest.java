package org.curbcut.core.label;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Catalog;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabelFileTest {
  @TempDir Path folder;

  private List<Label> read(byte[] content) throws IOException {
    return LabelFile.read(Files.write(folder.resolve("labels.csv"), content));
  }

  private List<Label> read(String content) throws IOException {
    return read(content.getBytes(UTF_8));
  }

  @Test
  void keepsOtherColumnsAndTrueLineNumbers() throws IOException {
    assertThat(
            read(
                "Our audit\n\n"
                    + "Page;Criterion;Label;Note\n"
                    + "a.html;SC 1.1.1;FAIL;\"two\n"
                    + "lines\"\n"
                    + ";;;\n"
                    + "b.html;1.4.3;no;\n"))
        .containsExactly(
            new Label(4, "a.html", "1.1.1", true, Map.of("note", "two\nlines")),
            new Label(7, "b.html", "1.4.3", false, Map.of("note", "")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "page,criterion,label~a.html,1.1.1,true~a.html,9.9.9,true | line 3: Unknown criterion"
            + " '9.9.9'",
        "page,criterion,label~a.html,1.1.1,maybe | line 2: The label 'maybe'",
        "page,criterion,label~a.html,1.1.1 | line 2: The row has no label",
        "page,criterion,label~a,b.html,1.1.1,true | line 2: The row has more cells",
        "page,criterion,label~~\"a.html,1.1.1,true | line 3: A quoted cell",
        "page,criterion,label,label~a.html,1.1.1,true,false | line 1: Two columns",
        "url,rule~a.html,1.1.1 | line 1: No header names the columns page, criterion, label",
        "page,criterion,label | has no rows",
        "[~{\"page\":\"a\",\"criterion\":\"1.1.1\",\"label\":null}] | line 2: The row has no label",
        "[~~{\"page\": oops}] | line 3: Not valid JSON"
      })
  void namesTheCauseAndTheLine(String content, String message) {
    assertThatThrownBy(() -> read(content.replace('~', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("labels.csv", message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "01.04.2003",
        "1.4.2003",
        "1.4.03",
        "01.04.10",
        "4/1/03",
        "2003-04-01 00:00:00",
        "37712",
        "1-Apr-03",
        "Apr 1, 2003"
      })
  void aCriterionThatBecameADateIsRefused(String date) {
    assertThatThrownBy(() -> read("page;criterion;label\na;1.4.10;true\na;" + date + ";true"))
        .hasMessageContaining("line 3: The criterion '" + date + "' is a date");
  }

  private static byte[] workbook(Consumer<Worksheet> more) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (org.dhatim.fastexcel.Workbook book =
        new org.dhatim.fastexcel.Workbook(bytes, "test", "1.0")) {
      book.newWorksheet("Read me").value(0, 0, "Notes");
      Worksheet sheet = book.newWorksheet("Labels");
      sheet.value(0, 0, "Our audit");
      sheet.value(2, 1, "Page");
      sheet.value(2, 2, "CRITERION");
      sheet.value(2, 3, "label");
      sheet.value(3, 1, "é.html");
      sheet.value(3, 2, "WCAG 1.4.3");
      sheet.value(3, 3, true);
      sheet.value(3, 6, "a note beside the table");
      sheet.value(5, 1, "b.html");
      sheet.value(5, 2, "1.4.10 Reflow");
      sheet.value(5, 3, 0);
      more.accept(sheet);
    }
    return bytes.toByteArray();
  }

  @Test
  void readsTheSheetThatHasTheColumns() throws IOException {
    byte[] whole = workbook(sheet -> {});
    assertThat(read(whole))
        .containsExactly(
            new Label(4, "é.html", "1.4.3", true, Map.of()),
            new Label(6, "b.html", "1.4.10", false, Map.of()));
    assertThatThrownBy(() -> read(workbook(sheet -> sheet.value(5, 2, LocalDate.of(2010, 4, 1)))))
        .hasMessageContainingAll("line 6", "is a date");
    assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length / 2)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("damaged");
  }

  @Test
  void guardedTextComesBackAsItWas() {
    Random random = new Random(4);
    for (int round = 0; round < 2000; round++) {
      String text =
          random
              .ints(random.nextInt(6), 0, 9)
              .mapToObj(c -> "=+-@;\t\" a".substring(c, c + 1))
              .collect(Collectors.joining());
      assertThat(Cells.guard(text)).doesNotMatch("(?s)(.*[;\t])?[=+@-].*");
      assertThat(Cells.unguard(Cells.guard(text))).isEqualTo(text);
    }
  }

  @Test
  void everyFormOfTheSameRowsReadsAlike() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      List<List<Object>> rows = new ArrayList<>();
      for (int i = random.nextInt(5); i >= 0; i--) {
        String name =
            random
                .ints(6, 0, 9)
                .mapToObj(c -> "aé ,;\"'=x".substring(c, c + 1))
                .collect(Collectors.joining());
        rows.add(
            List.of(
                "p" + name + ".html",
                Catalog.current().get(random.nextInt(55)).id(),
                random.nextBoolean()));
      }
      Charset charset =
          Charset.forName(
              List.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252").get(random.nextInt(4)));
      String text = write(rows, random);
      assertThat(
              read(text.getBytes(charset)).stream()
                  .map(l -> List.<Object>of(l.page(), l.criterion(), l.violated())))
          .as(text)
          .isEqualTo(rows);
    }
  }

  @Test
  void damagedFilesAreReadOrRefusedButNeverCrash() throws IOException {
    Random random = new Random(2);
    int refused = 0;
    for (int round = 0; round < 500; round++) {
      byte[] content =
          write(
                  List.of(List.of("a.html", "1.1.1", true), List.of("b.html", "1.4.3", false)),
                  random)
              .getBytes(UTF_8);
      content[random.nextInt(content.length)] = (byte) random.nextInt(256);
      try {
        assertThat(read(content)).isNotEmpty();
      } catch (InputException e) {
        assertThat(e).hasMessageContaining("labels.csv");
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  private static String write(List<List<Object>> rows, Random random) throws IOException {
    List<Map<String, Object>> objects =
        rows.stream()
            .map(r -> Map.of("page", r.get(0), "criterion", r.get(1), "label", r.get(2)))
            .toList();
    int form = random.nextInt(5);
    if (form >= 3) {
      return form == 3
          ? Json.pretty(objects)
          : objects.stream().map(Json::compact).collect(Collectors.joining("\n"));
    }
    StringWriter text = new StringWriter();
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(",;\t".charAt(form))
            .setRecordSeparator(random.nextBoolean() ? "\n" : "\r\n")
            .setHeader("page", "criterion", "label")
            .get();
    try (CSVPrinter printer = new CSVPrinter(text, format)) {
      printer.printRecords(rows);
    }
    return text.toString();
  }
}
