package org.curbcut.cli.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lines up columns of text. */
public final class Table {
  private final List<List<String>> rows = new ArrayList<>();

  private IntPredicate right = column -> false;

  public Table alignRight(IntPredicate columns) {
    right = columns;
    return this;
  }

  public Table row(Object... cells) {
    rows.add(Stream.of(cells).map(String::valueOf).toList());
    return this;
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> pad(row.get(i), widths[i], right.test(i)))
                    .collect(Collectors.joining("  "))
                    .stripTrailing())
        .collect(Collectors.joining("\n"));
  }

  private static String pad(String cell, int width, boolean before) {
    String space = " ".repeat(width - cell.length());
    return before ? space + cell : cell + space;
  }
}
