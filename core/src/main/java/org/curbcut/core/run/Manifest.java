package org.curbcut.core.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.curbcut.core.page.Display;
import org.jspecify.annotations.Nullable;

/**
 * The pages of a run and the criteria asked of each. With the {@link Brief}, it fixes every row.
 *
 * @param curbcut the version that made the run
 * @param command {@code audit} or {@code bench}
 * @param source what the user named: the pages or the label file
 * @param out where the user asked for the run's files; null for the default
 * @param failOnViolation whether a violation sets the exit status
 * @param project tells its files from others that were named alike; null if nothing does
 */
public record Manifest(
    String id,
    Instant createdAt,
    String curbcut,
    String command,
    String source,
    @Nullable String out,
    boolean failOnViolation,
    List<Page> pages,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String project) {

  /** A run of no particular project. */
  public Manifest(
      String id,
      Instant createdAt,
      String curbcut,
      String command,
      String source,
      @Nullable String out,
      boolean failOnViolation,
      List<Page> pages) {
    this(id, createdAt, curbcut, command, source, out, failOnViolation, pages, null);
  }

  /**
   * One page of a run.
   *
   * @param id what workers and rows call it
   * @param name as the user wrote it
   * @param sha256 the hash of the page's own bytes
   * @param snapshot the blob that holds its {@link org.curbcut.core.page.Snapshot}
   * @param site the set of pages that it belongs to; null if it stands alone
   * @param display the window that it is loaded in; null for the usual one
   */
  public record Page(
      String id,
      String name,
      String sha256,
      String snapshot,
      @Nullable String site,
      List<String> criteria,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Display display) {

    /** A page in the usual window. */
    public Page(
        String id,
        String name,
        String sha256,
        String snapshot,
        @Nullable String site,
        List<String> criteria) {
      this(id, name, sha256, snapshot, site, criteria, null);
    }
  }

  /** Each window that a page is loaded in, once. Only a caller of the API can have several. */
  public List<Display> displays() {
    return pages.stream()
        .map(page -> Objects.requireNonNullElse(page.display(), Display.USUAL))
        .distinct()
        .toList();
  }

  /** The number of rows for each condition. */
  public int questions() {
    return pages.stream().mapToInt(page -> page.criteria().size()).sum();
  }
}
