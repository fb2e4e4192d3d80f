package org.curbcut.core.label;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.curbcut.core.InputException;

/** The row of a CSV file or a sheet that names its columns. */
record Header(Path file, List<String> names) {
  /** How far down a header is looked for. */
  static final int WITHIN_LINES = 20;

  static boolean has(List<String> required, List<String> cells) {
    return cells.stream().map(Header::name).toList().containsAll(required);
  }

  static Header of(Path file, long number, List<String> cells) {
    List<String> names = cells.stream().map(Header::name).toList();
    for (String name : names) {
      if (!name.isEmpty() && names.indexOf(name) != names.lastIndexOf(name)) {
        throw Tables.at(file, number, "Two columns are named '" + name + "'.");
      }
    }
    return new Header(file, names);
  }

  static InputException missing(Path file, List<String> required) {
    return Tables.at(file, 1, "No header names the columns " + String.join(", ", required) + ".");
  }

  static String name(String column) {
    return Cells.trim(column).toLowerCase(Locale.ROOT);
  }

  /** Passes on a row, unless it is empty or repeats this header, as joined files do. */
  void pass(long number, List<String> values, Consumer<Tables.Line> action) {
    Map<String, String> cells = new LinkedHashMap<>(2 * names.size());
    boolean empty = true;
    boolean repeated = values.size() >= names.size();
    for (int i = 0; i < values.size(); i++) {
      String cell = Cells.trim(values.get(i));
      empty &= cell.isEmpty();
      if (i < names.size()) {
        repeated = repeated && cell.equalsIgnoreCase(names.get(i));
        if (!names.get(i).isEmpty()) {
          cells.put(names.get(i), cell.indexOf('\r') < 0 ? cell : cell.replaceAll("\r\n?", "\n"));
        }
      } else if (!cell.isEmpty()) {
        throw Tables.at(
            file, number, "The row has more cells than the header's " + names.size() + ".");
      }
    }
    if (!empty && !repeated) {
      action.accept(new Tables.Line(number, cells));
    }
  }
}
