package org.curbcut.core.label;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.UserFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Reads the one visible sheet of an xlsx file that has the required columns. */
final class Workbook {
  private static final int SIGNATURE_BYTES = 8;

  private Workbook() {}

  /** Also true of the older format and of OpenDocument, so that they are refused by name. */
  static boolean holds(UserFile file) throws IOException {
    byte[] start = file.start(SIGNATURE_BYTES);
    return start.length == SIGNATURE_BYTES
        && (ReadableWorkbook.isOOXMLZipHeader(start) || ReadableWorkbook.isOLE2Header(start));
  }

  static void read(UserFile file, List<String> required, Consumer<Tables.Line> action) {
    Path path = file.path();
    try (InputStream bytes = file.bytes();
        ReadableWorkbook book =
            Files.isRegularFile(path)
                ? new ReadableWorkbook(path.toFile())
                : new ReadableWorkbook(bytes)) {
      Sheet found = null;
      for (Sheet sheet : book.getSheets().toList()) {
        if (sheet.getVisibility() == SheetVisibility.VISIBLE && hasHeader(sheet, required)) {
          if (found != null) {
            throw new InputException(
                "%s: The sheets '%s' and '%s' both have the columns %s. Hide or remove one."
                    .formatted(
                        path, found.getName(), sheet.getName(), String.join(", ", required)));
          }
          found = sheet;
        }
      }
      if (found == null) {
        throw Header.missing(path, required);
      }
      rows(path, found, required, action);
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The library has no exception of its own for most kinds of damage.
      throw new InputException(
          "Cannot read "
              + path
              + ": it is damaged, has a password, or is no xlsx workbook. Save it as xlsx or CSV.",
          e);
    }
  }

  private static boolean hasHeader(Sheet sheet, List<String> required) throws IOException {
    try (Stream<Row> rows = sheet.openStream()) {
      return rows.limit(Header.WITHIN_LINES).anyMatch(row -> Header.has(required, cells(row)));
    }
  }

  private static void rows(
      Path path, Sheet sheet, List<String> required, Consumer<Tables.Line> action)
      throws IOException {
    try (Stream<Row> rows = sheet.openStream()) {
      Header header = null;
      for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
        Row row = each.next();
        List<String> cells = cells(row);
        if (header != null) {
          // A cell cannot have slipped, as in CSV, so one beside the table is only a note.
          header.pass(
              row.getRowNum(),
              cells.subList(0, Math.min(cells.size(), header.names().size())),
              action);
        } else if (Header.has(required, cells)) {
          header = Header.of(path, row.getRowNum(), cells);
        }
      }
    }
  }

  private static List<String> cells(Row row) {
    return row.stream().map(Workbook::text).toList();
  }

  private static String text(@Nullable Cell cell) {
    return cell == null ? "" : cell.getText();
  }
}
