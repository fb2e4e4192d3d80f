package org.curbcut.scorer.analysis;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import org.curbcut.core.TextFiles;
import org.curbcut.core.label.Cells;
import org.curbcut.core.label.Tables;

/** Gives each page one spelling, so that files from different hands can be joined. */
final class PageNames {
  private PageNames() {}

  static String of(String written) {
    String name =
        Normalizer.normalize(Cells.unguard(written).replace('\\', '/'), Normalizer.Form.NFC);
    return name.contains("./") && !name.contains("://")
        ? path(name).map(path -> path.normalize().toString()).orElse(name)
        : name;
  }

  /** The name that a path from the working folder has when it starts at {@code folder}. */
  static String from(Path folder, String name) {
    return path(name)
        .map(path -> folder.relativize(path.toAbsolutePath().normalize()).toString())
        .orElse(name);
  }

  /** The pages in a file with one on each line, or in a table with a {@code page} column. */
  static List<String> listedIn(Path file) {
    String what = "the list of pages";
    List<String> written;
    if (file.toString().matches("(?i).*\\.(xlsx|jsonl?)")) {
      written = column(what, file);
    } else {
      written =
          TextFiles.read(what, file)
              .lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty() && !line.startsWith("#"))
              .toList();
      if (written.stream()
          .limit(20)
          .anyMatch(line -> line.matches("(?i)(.*[,;\\t])?[\" ]*page[\" ]*([,;\\t].*)?"))) {
        written = column(what, file);
      }
    }
    return written.stream().map(PageNames::of).distinct().toList();
  }

  private static List<String> column(String what, Path file) {
    return Tables.read(what, file, List.of("page")).stream()
        .map(line -> line.cell("page"))
        .filter(page -> !page.isEmpty())
        .toList();
  }

  static Optional<Path> path(String name) {
    try {
      return Optional.of(Path.of(name));
    } catch (InvalidPathException noPath) {
      return Optional.empty();
    }
  }
}
