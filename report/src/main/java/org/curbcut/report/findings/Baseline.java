package org.curbcut.report.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.TextFiles;
import org.curbcut.core.page.Display;
import org.curbcut.core.page.Survey;
import org.jspecify.annotations.Nullable;

/** A run's findings and what it checked, which is all that a later run is compared with. */
public record Baseline(
    String run,
    Instant createdAt,
    String condition,
    String scope,
    List<Problem> findings,
    List<Page> pages,
    @Nullable Survey survey) {

  public static final String FILE = "findings.json";

  /**
   * An audited page.
   *
   * @param measured the criteria whose probes inspected all of it
   * @param judged those of them that were also settled by judgement, or needed none
   * @param display null for the usual one
   */
  public record Page(
      String name,
      String key,
      List<String> measured,
      List<String> judged,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Display display) {}

  /**
   * Reads a {@code findings.json}.
   *
   * @throws InputException if the file is none
   */
  public static Baseline read(Path file) {
    byte[] bytes = TextFiles.read("the findings", file).getBytes(UTF_8);
    Baseline read = Json.decode(bytes, Baseline.class, file.toString());
    if (read.findings == null
        || read.pages == null
        || read.pages.stream()
            .anyMatch(
                page ->
                    page == null
                        || page.key == null
                        || page.measured == null
                        || page.judged == null)
        || !read.findings.stream().allMatch(Baseline::isWhole)) {
      throw new InputException(file + " is not a run's " + FILE + ", or a part of it is missing.");
    }
    return read;
  }

  private static boolean isWhole(@Nullable Problem problem) {
    return problem != null
        && Stream.of(
                problem.fingerprint(),
                problem.criterion(),
                problem.impact(),
                problem.review(),
                problem.element(),
                problem.places())
            .allMatch(Objects::nonNull)
        && problem.places().stream().allMatch(place -> place != null && place.key() != null);
  }

  public String json() {
    return Json.pretty(Json.versioned(this)) + "\n";
  }
}
