package org.curbcut.core.label;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.curbcut.core.InputException;
import org.curbcut.core.TextFiles;
import org.curbcut.core.UserFile;

/** Reads CSV, xlsx, JSON and JSON Lines into rows of named cells that know their line. */
public final class Tables {
  /** Cells by lower-case column name. */
  public record Line(long number, Map<String, String> cells) {
    /** Empty if there is no such column. */
    public String cell(String column) {
      return cells.getOrDefault(column, "");
    }

    /** As {@link #cell}, and refuses an empty one. */
    public String required(String column) {
      String value = cell(column);
      if (value.isEmpty()) {
        throw new InputException("The row has no " + column + ".");
      }
      return value;
    }
  }

  private Tables() {}

  /**
   * The rows of a file in any of these forms. There is at least one.
   *
   * @param what the kind of file, for error messages
   * @param required the columns by which a header is known
   */
  public static List<Line> read(String what, Path file, List<String> required) {
    List<Line> lines = new ArrayList<>();
    each(what, file, required, TextFiles.MAX_MEGABYTES, lines::add);
    return lines;
  }

  /**
   * As {@link #read}, a row at a time. An {@link InputException} from {@code action} gains the
   * row's place.
   */
  public static void each(
      String what, Path file, List<String> required, int maxMegabytes, Consumer<Line> action) {
    AtomicBoolean any = new AtomicBoolean();
    Consumer<Line> placed =
        line -> {
          any.setPlain(true);
          try {
            action.accept(line);
          } catch (InputException e) {
            throw at(file, line.number(), String.valueOf(e.getMessage()));
          }
        };
    try {
      UserFile source = new UserFile(what, file, maxMegabytes);
      if (Workbook.holds(source)) {
        Workbook.read(source, required, placed);
      } else if (startsAsJson(source)) {
        JsonRows.read(source, placed);
      } else {
        Delimited.read(source, required, placed);
      }
    } catch (IOException e) {
      throw InputException.unreadable(what, file, e);
    }
    if (!any.get()) {
      throw new InputException("T" + what.substring(1) + " " + file + " has no rows.");
    }
  }

  public static InputException at(Path file, long line, String problem) {
    return new InputException(file + ", line " + line + ": " + problem);
  }

  /** A title row can start with a bracket too, but not with one of these. */
  private static boolean startsAsJson(UserFile file) throws IOException {
    try (BufferedReader text = file.text()) {
      int first = nextMark(text);
      return first == '{' || (first == '[' && "{[]\"".indexOf(nextMark(text)) >= 0);
    }
  }

  private static int nextMark(BufferedReader text) throws IOException {
    int next;
    do {
      next = text.read();
    } while (Character.isWhitespace(next));
    return next;
  }
}
