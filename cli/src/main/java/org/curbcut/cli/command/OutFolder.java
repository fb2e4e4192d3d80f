package org.curbcut.cli.command;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.report.comparison.ComparisonFiles;

/** Guards the folder that a run's files go to. */
final class OutFolder {
  private static final List<String> FILES =
      List.of("manifest.json", "results.csv", "report.html", "score.json");

  private OutFolder() {}

  /**
   * Refuses a folder that cannot be written, or where a file that is not ours would be replaced.
   */
  static void check(Path out) {
    checkUnused(
        out, Json.isRecordWith(out.resolve("manifest.json"), "curbcut") ? List.of() : FILES);
  }

  /** As {@link #check}. A run's own folder is refused, since its score would be replaced. */
  static void checkForComparison(Path out) {
    checkUnused(
        out,
        Json.isRecordWith(out.resolve("score.json"), "population")
            ? List.of()
            : ComparisonFiles.NAMES);
  }

  /** Refuses a folder that cannot be written, or that holds one of these files. */
  static void checkUnused(Path out, List<String> names) {
    Path existing = out.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new InputException(
          "Cannot write to --out " + out + ": " + existing + " is not a writable folder.");
    }
    for (String name : names) {
      if (Files.exists(out.resolve(name))) {
        throw new InputException(
            "--out would replace "
                + out.resolve(name)
                + (names.equals(FILES) ? ", which Curbcut did not write" : "")
                + ". Name another folder.");
      }
    }
  }

  static boolean isUnused(Path out) {
    return FILES.stream().noneMatch(name -> Files.exists(out.resolve(name)));
  }
}
