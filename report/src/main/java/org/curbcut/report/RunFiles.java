package org.curbcut.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.row.Trace;
import org.curbcut.core.score.Score;
import org.curbcut.core.store.RunStore;
import org.jspecify.annotations.Nullable;

/** Writes a run's output folder. */
public final class RunFiles {
  private static final Pattern TRACE_NAME = Pattern.compile("[\\d.]+-[0-9a-f]{20}\\.json");

  private RunFiles() {}

  /**
   * Writes {@code results.csv}, {@code manifest.json}, {@code traces/}, {@code report.html} and,
   * once a labelled run has been scored, {@code score.json}. The run need not be finished. Earlier
   * output is replaced file by file, each in one step, and other files are left alone.
   *
   * @throws InputException if the folder cannot be written or the store lacks a record
   */
  public static void write(RunStore run, Path out) {
    StoredRun stored = StoredRun.read(run);
    try {
      Files.createDirectories(out.resolve("traces"));
      Drafts.replace(out.resolve("manifest.json"), json(manifest(stored)));
      writeScore(stored.score(), out.resolve("score.json"));
      writeRows(run, stored.answers(), out);
      Drafts.replace(
          out.resolve("report.html"), new Report(run, stored, Report.Room.DEFAULT).html());
    } catch (IOException e) {
      throw new InputException("Cannot write the run's files to " + out + ": " + reason(e), e);
    }
  }

  private static ObjectNode manifest(StoredRun run) {
    return Json.versioned(run.manifest())
        .putPOJO("brief", run.brief())
        .putPOJO("engines", run.engines());
  }

  private static void writeScore(@Nullable Score score, Path file) throws IOException {
    if (score != null) {
      Drafts.replace(file, json(Json.versioned(score)));
    } else {
      // Another run's score would pass for this one's.
      removeIfOurs(file, "conditions");
    }
  }

  /** Writes the traces and {@code results.csv}, fetching each trace once for both. */
  private static void writeRows(RunStore run, List<Answer> answers, Path out) throws IOException {
    Set<Path> written = new HashSet<>();
    ResultsCsv results = new ResultsCsv(answers);
    for (Answer answer : answers) {
      Trace trace = run.trace(answer.row());
      results.add(answer, trace);
      Path file = out.resolve(answer.question().traceFile());
      Drafts.replace(file, json(Json.versioned(TraceFile.of(answer, trace))));
      written.add(file);
    }
    Drafts.replace(out.resolve("results.csv"), results.text());
    try (Stream<Path> files = Files.list(out.resolve("traces"))) {
      for (Path file : files.toList()) {
        if (!written.contains(file)
            && TRACE_NAME.matcher(file.getFileName().toString()).matches()) {
          removeIfOurs(file, "model_calls");
        }
      }
    }
  }

  private static void removeIfOurs(Path file, String telltale) throws IOException {
    if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Json.isRecordWith(file, telltale)) {
      Files.deleteIfExists(file);
    }
  }

  static String json(JsonNode tree) {
    return Json.pretty(tree) + "\n";
  }

  private static String reason(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "permission denied.";
    }
    return e.getMessage() + (e instanceof FileAlreadyExistsException ? " is not a folder." : ".");
  }
}
